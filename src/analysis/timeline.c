#include "analysis/timeline.h"

#include "analysis/statistics.h"

DEFINE_SHAPE(TIMELINE_RUN, TimelineRun, FIELD(TimelineRun, run_id), FIELD(TimelineRun, suite),
             FIELD(TimelineRun, machine), FIELD(TimelineRun, branch), FIELD(TimelineRun, commit_id),
             FIELD(TimelineRun, commit_key), FIELD(TimelineRun, time),
             FIELD(TimelineRun, first_run_time), FIELD(TimelineRun, first_run_id),
             FIELD(TimelineRun, chain), FIELD(TimelineRun, position), FIELD(TimelineRun, subject));

static int by_git_order(const void *left, const void *right) {
    const TimelineRun *a = left;
    const TimelineRun *b = right;
    return a->chain != b->chain ? COMPARE(a->chain, b->chain) : COMPARE(a->position, b->position);
}

static int by_history(const void *left, const void *right) {
    const TimelineRun *a = left;
    const TimelineRun *b = right;
    const int order[] = {COMPARE(a->time, b->time), by_git_order(a, b),
                         COMPARE(a->first_run_time, b->first_run_time),
                         COMPARE(a->first_run_id, b->first_run_id), COMPARE(a->run_id, b->run_id)};
    for (size_t i = 0; i < COUNT_OF(order); i++)
        if (order[i])
            return order[i];
    return 0;
}

// Git's order overrules times: a commit is taken to be no later than any that follows it. That
// also puts an old commit that was only run today into its place.
static void follow_git(Timeline *runs) {
    LIST_SORT(*runs, by_git_order);
    for (size_t end = runs->count; end && known(runs->items[end - 1].chain);) {
        TimelineRun *last = &runs->items[end - 1];
        int64_t time = end < runs->count && last[1].chain == last->chain ? last[1].time : INT64_MAX;
        size_t start = end;
        for (; start && by_git_order(&runs->items[start - 1], last) == 0; start--)
            time = runs->items[start - 1].time < time ? runs->items[start - 1].time : time;
        while (end > start)
            runs->items[--end].time = time;
    }
}

void order_runs(Timeline *runs) {
    follow_git(runs);
    LIST_SORT(*runs, by_history);
    for (size_t i = 0; i < runs->count; i++) {
        TimelineRun *run = &runs->items[i];
        bool retry = i && run->commit_key && same_text(run->commit_key, run[-1].commit_key);
        run->step = i ? run[-1].step + !retry : 0;
    }
}

static size_t number_of(Arena *arena, Index *index, const TimelineRun *run, const char *branch) {
    return index_add(arena, index,
                     slice(format_text(arena, "%s\n%s\n%s", run->suite, run->machine, branch)));
}

static bool is_trunk(const char *branch) {
    return same_text(branch, "main") || same_text(branch, "master");
}

size_t keep_main_branches(Timeline *runs) {
    typedef struct {
        const char *branch;
        size_t commits, last_step;
    } Tally;
    Arena scratch = {0};
    Index branches = {0}, places = {0};
    Tally *tallies = NEW(&scratch, Tally, runs->count);
    Tally *leaders = NEW(&scratch, Tally, runs->count);
    FOR_EACH (const TimelineRun, run, *runs) {
        if (!run->branch)
            continue;
        Tally *tally = &tallies[number_of(&scratch, &branches, run, run->branch)];
        *tally =
            (Tally){run->branch,
                    tally->commits + (!tally->commits || tally->last_step != run->step), run->step};
        Tally *leader = &leaders[number_of(&scratch, &places, run, "")];
        if (is_trunk(tally->branch) != is_trunk(leader->branch) ? is_trunk(tally->branch)
                                                                : tally->commits > leader->commits)
            *leader = *tally;
    }
    size_t kept = 0;
    FOR_EACH (const TimelineRun, run, *runs)
        if (!run->branch ||
            same_text(run->branch, leaders[number_of(&scratch, &places, run, "")].branch))
            runs->items[kept++] = *run;
    size_t dropped = runs->count - kept;
    runs->count = kept;
    arena_free(&scratch);
    return dropped;
}

bool same_commit(const char *a, const char *b) {
    enum { SHORTEST_ABBREVIATION = 7 };
    if (!a || !b)
        return false;
    size_t shorter = strlen(a) < strlen(b) ? strlen(a) : strlen(b);
    return same_text(a, b) ||
           (shorter >= SHORTEST_ABBREVIATION && strspn(a, "0123456789abcdef") >= shorter &&
            strncmp(a, b, shorter) == 0);
}

const TimelineRun *sample_run(const History *history, const Sample *sample) {
    return &history->runs.items[sample->run];
}

void merge_retries(Arena *arena, History *history) {
    Doubles retries = {0};
    FOR_EACH (Line, line, history->lines) {
        Sample *samples = line->samples.items;
        size_t kept = 0;
        for (size_t next = 0; next < line->samples.count;) {
            Sample merged = samples[next];
            size_t step = sample_run(history, &merged)->step;
            for (retries.count = 0;
                 next < line->samples.count && sample_run(history, &samples[next])->step == step;
                 next++)
                LIST_ADD(arena, retries, samples[next].value);
            samples[kept++] =
                (Sample){median(retries.items, retries.count), merged.run, (uint32_t)retries.count};
        }
        line->samples.count = kept;
    }
}

double *line_values(Arena *arena, const Line *line) {
    double *values = NEW(arena, double, line->samples.count);
    for (size_t i = 0; i < line->samples.count; i++)
        values[i] = line->samples.items[i].value;
    return values;
}

bool is_accepted(const Line *line, const TimelineRun *run) {
    FOR_EACH (const char *const, commit, line->accepted)
        if (same_commit(*commit, run->commit_key))
            return true;
    return false;
}

int compare_lines(const void *left, const void *right) {
    const Line *a = left;
    const Line *b = right;
    int order = compare_text(a->suite, b->suite);
    order = order ? order : compare_text(a->machine, b->machine);
    order = order ? order : compare_text(a->name, b->name);
    return order ? order : compare_text(a->unit, b->unit);
}
