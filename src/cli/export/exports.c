#include "cli/export/exports.h"

bool run_to_export(Call *call, const char *kinds, int64_t *run_id) {
    return named_run(call, call->arguments.count ? call->arguments.items[0] : NULL, kinds, run_id);
}

static int by_id(const void *a, const void *b) {
    return COMPARE(*(const int64_t *)a, *(const int64_t *)b);
}

bool runs_to_export(Call *call, Ids *ids) {
    int64_t after = 0;
    Selection everything = EVERY_RUN;
    everything.with_excluded = true;
    Ids selected;
    if (!option_count(call, "after", 0, &after))
        return false;
    if (!has_filters(call))
        selected = select_runs(&call->store, &call->arena, &everything);
    else if (!require_runs(call, NULL, &selected))
        return false;
    *ids = (Ids){0};
    FOR_EACH (const int64_t, id, selected)
        if (*id > after)
            LIST_ADD(&call->arena, *ids, *id);
    LIST_SORT(*ids, by_id);
    return !failed(&call->error);
}

FILE *begin_output(Call *call) {
    const char *path = option(call, "output");
    return path && !same_text(path, "-") ? create_file(call, path) : stdout;
}

bool end_output(Call *call, FILE *file) {
    return (file == stdout || close_file(call, file, option(call, "output"))) &&
           !failed(&call->error);
}
