#include <unistd.h>

#include "cli/call.h"
#include "importers/opticks/opticks.h"

typedef struct {
    Arena *arena;
    int64_t rows, steady_time_ns;
    Index names;
} Checker;

static bool check_mark(void *context, Slice name, const Mark *mark, int64_t line, Error *error) {
    Checker *checker = context;
    if (!known(mark->wall_time_us) || !known(mark->steady_time_ns) || !known(mark->vm_kb) ||
        !known(mark->rss_kb))
        return FAIL_AT(error, line,
                       "'%.*s' has an empty or missing number: wall_time_us, steady_time_ns, vm_kb "
                       "and rss_kb are all required",
                       QUOTED(name));
    if (mark->steady_time_ns < checker->steady_time_ns)
        return FAIL_AT(error, line, "'%.*s' has a decreasing steady_time_ns", QUOTED(name));
    if (mark->vm_kb < 0 || mark->rss_kb < 0)
        return FAIL_AT(error, line, "'%.*s' has negative memory", QUOTED(name));
    checker->steady_time_ns = mark->steady_time_ns;
    checker->rows++;
    index_add(checker->arena, &checker->names, name);
    return true;
}

static bool has_prefix(const Checker *checker, const char *prefix) {
    FOR_EACH (const Slice, name, checker->names.keys)
        if (slice_starts(*name, prefix))
            return true;
    return false;
}

// The script counts names, so the slices of one event are one pair.
static int64_t check_names(const Checker *checker, Error *error) {
    Text missing = {.arena = checker->arena};
    for (const char *const *prefix = OPTICKS_PREFIXES; *prefix; prefix++)
        if (!has_prefix(checker, *prefix)) {
            text_separate(&missing, ", ");
            text_add(&missing, slice(*prefix));
        }
    int64_t pairs = 0;
    FOR_EACH (const Slice, name, checker->names.keys)
        if (slice_ends(*name, "QSim__simulate_PREL"))
            pairs += index_find(&checker->names,
                                slice(format_text(checker->arena, "%.*sPOST", (int)name->length - 4,
                                                  name->data))) != NOT_FOUND;
    if (!checker->rows)
        FAIL(error, "there are no records");
    if (missing.length)
        FAIL(error, "required prefixes are missing: %s", missing.data);
    if (!pairs)
        FAIL(error, "there is no launch pair: no QSim__simulate_PREL has its POST");
    return pairs;
}

static bool run(Call *call) {
    const char *path = call->arguments.items[0];
    Checker checker = {&call->arena, .steady_time_ns = -1};
    Error error = {0};
    int descriptor = open_for_reading(path, &error);
    if (descriptor >= 0) {
        read_profile_csv_like_script(descriptor_stream(&descriptor), check_mark, &checker, &error);
        close(descriptor);
    }
    int64_t pairs = check_names(&checker, &error);
    if (failed(&error))
        complain_about(path, &error);
    else
        printf("PROFILE_RECORDS=%lld\nPROFILE_LAUNCH_PAIRS=%lld\n", (long long)checker.rows,
               (long long)pairs);
    return !failed(&error);
}

const Command CHECK_PROFILE_COMMAND = {
    "check-profile",
    "FILE",
    1,
    1,
    .summary = "stand in for check_event_timing_profile.py",
    .details = "Checks a profile CSV as strictly as that script, and prints what it prints. On a "
               "fault it names the cause in one line and exits with 1. It uses no database.",
    .example = "profdb check-profile event_timing_profile.csv",
    .run = run,
};
