// Choosing a call tree of a run, for the commands that show one.
#pragma once

#include "analysis/call_totals.h"
#include "cli/call.h"

// The options that the functions below read.
#define CALL_TREE_OPTIONS                                                           \
    {"metric", "NAME", "the metric; by default the wall clock, or else the first"}, \
        {"rank", "N", "only this rank, in place of the mean over ranks"}, {         \
        "thread", "N", "only this thread, in place of the sum over threads"         \
    }

// Loads a run's facts, and fails if they were pruned.
Run *load_detail(Call *call, int64_t run_id);
// The metric of that name, or the usual one for NULL. Fails with a list of those that there are.
const CallMetric *choose_metric(Call *call, const Run *run, const char *name);
// Totals for --rank and --thread. Fails if the run has no such nodes.
bool chosen_totals(Call *call, const Run *run, const CallMetric *metric, CallTotals *totals);
