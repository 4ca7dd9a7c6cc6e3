#include "model/commit_order.h"

#include "base/index.h"
#include "base/utf8.h"

DEFINE_SHAPE(LOGGED_COMMIT, LoggedCommit, FIELD(LoggedCommit, commit_id),
             FIELD(LoggedCommit, chain), FIELD(LoggedCommit, position),
             FIELD(LoggedCommit, subject));

// Git's are hexadecimal, but a history brought from elsewhere may have r1234 or v2.1.
static bool is_commit_id(const char *text) {
    return utf8_valid(slice(text)) && !strchr(text, ':') &&
           (strpbrk(text, "0123456789") || (*text && !text[strspn(text, "abcdef")]));
}

bool parse_git_log(Arena *arena, Slice text, CommitLog *log, Error *error) {
    bool full_form = slice_starts(slice_trim(text), "commit ");
    Index seen = {0};
    *log = (CommitLog){0};
    for (int64_t number = 1; text.length; number++) {
        Slice line = slice_take_line(&text);
        if (full_form && log->count && !LIST_LAST(*log).subject && slice_starts(line, "    "))
            LIST_LAST(*log).subject = utf8_repaired(arena, slice_trim(line));
        if (!slice_trim(line).length || (full_form && !slice_take(&line, "commit ")))
            continue;
        char *id = copy_slice(arena, slice_trim(line));
        size_t length = strcspn(id, " \t,");
        Slice subject = slice_trim(slice(id + length + (id[length] != '\0')));
        id[length] = '\0';
        if (!is_commit_id(id))
            return FAIL_AT(error, number,
                           "'%.60s' is not a commit: give the output of git log --first-parent",
                           id);
        if (!index_add_new(arena, &seen, slice(id)))
            return FAIL_AT(error, number, "the commit '%.60s' is listed twice", id);
        LIST_ADD(arena, *log,
                 (LoggedCommit){id, .subject = !full_form && subject.length
                                                   ? utf8_repaired(arena, subject)
                                                   : NULL});
    }
    for (size_t i = 0; i < log->count / 2; i++) {
        LoggedCommit newer = log->items[i];
        log->items[i] = log->items[log->count - 1 - i];
        log->items[log->count - 1 - i] = newer;
    }
    return log->count || FAIL(error, "the log lists no commit");
}

typedef struct {
    Index prefixes;         // every abbreviation of every commit of the new chain
    LIST(size_t) positions; // of the commit that each abbreviates
    CommitLog chain;
} Lookup;

enum { SHORTEST_ABBREVIATION = 7 };

static void index_chain(Arena *arena, Lookup *lookup) {
    for (size_t i = 0; i < lookup->chain.count; i++)
        for (Slice id = slice(lookup->chain.items[i].commit_id); id.length;
             id.length = id.length > SHORTEST_ABBREVIATION ? id.length - 1 : 0)
            if (index_add_new(arena, &lookup->prefixes, id))
                LIST_ADD(arena, lookup->positions, i);
}

// Where the new chain has this commit, under a longer or a shorter spelling; or NOT_FOUND.
static size_t position_of(const Lookup *lookup, const char *commit_id) {
    for (Slice id = slice(commit_id); id.length;
         id.length = id.length > SHORTEST_ABBREVIATION ? id.length - 1 : 0) {
        size_t found = index_find(&lookup->prefixes, id);
        if (found >= lookup->positions.count)
            continue;
        size_t position = lookup->positions.items[found];
        const char *listed = lookup->chain.items[position].commit_id;
        bool abbreviates = strspn(commit_id, "0123456789abcdef") >= id.length &&
                           (id.length == strlen(commit_id) || slice_is(id, listed));
        if (abbreviates || same_text(commit_id, listed))
            return position;
    }
    return NOT_FOUND;
}

static void append(Arena *arena, CommitLog *log, const LoggedCommit *commits, size_t start,
                   size_t end) {
    for (size_t i = start; i < end; i++)
        LIST_ADD(arena, *log, commits[i]);
}

const char *add_commit_chain(Arena *arena, CommitLog *known_commits, CommitLog chain) {
    Lookup lookup = {.chain = chain};
    index_chain(arena, &lookup);
    const LoggedCommit *old = known_commits->items;
    CommitLog others = {0}, joined = {0}, after = {0};
    const char *contradicted = NULL;
    int64_t number = 0;
    for (size_t start = 0, end = 0; start < known_commits->count; start = end) {
        size_t first = NOT_FOUND, last = 0, reached = 0;
        for (; end < known_commits->count && old[end].chain == old[start].chain; end++) {
            size_t position = position_of(&lookup, old[end].commit_id);
            if (position == NOT_FOUND)
                continue;
            contradicted = position < reached ? old[end].commit_id : contradicted;
            first = first == NOT_FOUND ? end : first;
            last = end;
            reached = position;
        }
        number = old[start].chain + 1;
        if (first == NOT_FOUND) {
            append(arena, &others, old, start, end);
            continue;
        }
        // What the stored chain has before and after the stretch that the new one covers.
        append(arena, &joined, old, start, first);
        if (reached + 1 == chain.count)
            append(arena, &after, old, last + 1, end);
        if (!others.count && end == known_commits->count)
            number = old[start].chain;
    }
    append(arena, &joined, chain.items, 0, chain.count);
    append(arena, &joined, after.items, 0, after.count);
    for (size_t i = 0; i < joined.count; i++)
        LIST_ADD(
            arena, others,
            (LoggedCommit){joined.items[i].commit_id, number, (int64_t)i, joined.items[i].subject});
    *known_commits = others;
    return contradicted;
}
