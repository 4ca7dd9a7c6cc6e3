#include "cli/call_tree.h"

#include <strings.h>

#include "store/runs.h"

Run *load_detail(Call *call, int64_t run_id) {
    Run *run = load_run(&call->store, &call->arena, run_id, LOAD_FACTS | LOAD_SUMMARY);
    if (run->pruned)
        FAIL(&call->error, "run %lld was pruned, and has only its summaries", (long long)run_id);
    if (run->damaged)
        FAIL_SYSTEM(&call->error, "the facts of run %lld are damaged: see 'profdb verify'",
                    (long long)run_id);
    return failed(&call->error) ? NULL : run;
}

const CallMetric *choose_metric(Call *call, const Run *run, const char *name) {
    Text names = {.arena = &call->arena};
    const CallMetric *chosen = NULL;
    FOR_EACH (const CallMetric, metric, run->calls.metrics) {
        const char *title = call_metric_title(&call->arena, metric);
        if (strcasecmp(title, name ? name : "wall_clock") == 0)
            return metric;
        if (!chosen && (name ? strcasecmp(metric->name, name) == 0 : strstr(title, "wall") != NULL))
            chosen = metric;
        text_separate(&names, ", ");
        text_add(&names, slice(title));
    }
    chosen = chosen || name || !run->calls.metrics.count ? chosen : run->calls.metrics.items;
    if (!chosen)
        FAIL(&call->error, "run %lld has no metric '%s'; it has: %s", (long long)run->run_id,
             slice(name).data, text_string(&names));
    return chosen;
}

bool chosen_totals(Call *call, const Run *run, const CallMetric *metric, CallTotals *totals) {
    int64_t rank = NO_INTEGER;
    int64_t thread = NO_INTEGER;
    if (!metric || !option_count(call, "rank", 0, &rank) ||
        !option_count(call, "thread", 0, &thread))
        return false;
    *totals = total_calls(&call->arena, &run->calls, metric, rank, thread);
    return totals->count ||
           FAIL(&call->error, "run %lld has no nodes of '%s'%s", (long long)run->run_id,
                metric->name, known(rank) || known(thread) ? " on that rank and thread" : "");
}
