#include "analysis/summarize.h"
#include "cli/call.h"
#include "render/human.h"
#include "store/decisions.h"

typedef struct {
    const char *check;
    int64_t run_id;
    const char *message;
} Problem;
typedef LIST(Problem) Problems;

static DEFINE_SHAPE(PROBLEM, Problem, FIELD(Problem, check), FIELD(Problem, run_id),
                    FIELD(Problem, message));

static const Column LAYOUT[] = {{"check", "check", SHOW_PLAIN},
                                {"run_id", "run", SHOW_PLAIN},
                                {"message", "problem", SHOW_PROSE},
                                {0}};

static bool original_is_whole(Store *store, KeptFile *file) {
    Spool spool = {0};
    load_original(store, &spool, file);
    bool whole = packed_is_whole(file->packed);
    spool_free(&spool);
    return whole;
}

static int64_t check_originals(Call *call, Problems *problems) {
    int64_t count = 0;
    for (Query q = store_query(&call->store, SQL_ALL_ORIGINALS, NULL); query_next(&q); count++) {
        KeptFile file = {0};
        query_record(&q, &KEPT_FILE, &file, &call->arena);
        if (!original_is_whole(&call->store, &file))
            LIST_ADD(&call->arena, *problems,
                     (Problem){"original", query_integer(&q, 0),
                               format_text(&call->arena, "the kept '%s' does not match its hash",
                                           slice(file.name).data)});
    }
    return count;
}

static void check_run(Call *call, int64_t run_id, const RangeDefinitions *definitions,
                      Problems *problems) {
    Arena arena = {0};
    Run *stored = load_run(&call->store, &arena, run_id, LOAD_FACTS | LOAD_SUMMARY | LOAD_FILES);
    if (store_ok(&call->store) && !stored->pruned) {
        Run fresh = *stored;
        summarize_run(&fresh, definitions);
        const char *part = summaries_differ(&call->arena, stored, &fresh);
        if (!stored->kept.count)
            LIST_ADD(&call->arena, *problems,
                     (Problem){"original", run_id, "its originals are gone"});
        if (stored->damaged)
            LIST_ADD(&call->arena, *problems,
                     (Problem){
                         "facts", run_id,
                         "some of its rows are gone or altered: 'rebuild --reparse' repairs that"});
        else if (part)
            LIST_ADD(
                &call->arena, *problems,
                (Problem){"summary", run_id,
                          format_text(
                              &call->arena,
                              "%s does not follow from the facts: 'rebuild --reparse' repairs that",
                              part)});
    }
    arena_free(&arena);
}

static bool run(Call *call) {
    Problems problems = {0};
    for (Query q = store_query(&call->store, SQL_CHECK_FILE, NULL); query_next(&q);)
        LIST_ADD(&call->arena, problems,
                 (Problem){"file", NO_INTEGER, copy_text(&call->arena, query_text(&q, 0))});
    Ids ids = {0};
    int64_t originals = 0;
    // In a damaged file, what the other checks read cannot be trusted.
    if (!problems.count) {
        originals = check_originals(call, &problems);
        RangeDefinitions definitions = load_range_definitions(&call->store, &call->arena);
        ids = store_ids(&call->store, &call->arena, SQL_ALL_RUNS, NULL);
        FOR_EACH (const int64_t, id, ids)
            check_run(call, *id, &definitions, &problems);
    }
    if (store_is_corrupt(&call->store)) {
        LIST_ADD(&call->arena, problems,
                 (Problem){"file", NO_INTEGER, copy_text(&call->arena, call->error.message)});
        call->error = (Error){0};
    }
    if (failed(&call->error))
        return false;
    write_records(call->output, RECORDS(PROBLEM, problems), LAYOUT);
    if (!problems.count && is_for_people(call->output))
        say("ok: the file, %s and the summaries of %s are sound",
            counted(&call->arena, originals, "original"),
            counted(&call->arena, (int64_t)ids.count, "run"));
    return !problems.count;
}

const Command VERIFY_COMMAND = {
    "verify",
    "",
    0,
    0,
    READS | PRINTS_ROWS,
    .summary = "check the database for damage",
    .details = "Checks the file's structure, each kept original against its hash, and each run's "
               "summaries against its facts. Exits with 1 if anything is wrong.",
    .example = "profdb verify",
    .run = run,
};
