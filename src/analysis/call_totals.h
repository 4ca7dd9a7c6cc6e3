// One figure for each call path: threads are summed, and ranks are averaged.
#pragma once

#include "model/calls.h"

typedef struct {
    const char *path, *label;
    size_t parent;                 // in the result, or NOT_FOUND
    int64_t depth;                 // the number of its ancestors
    double inclusive, self, calls; // means over the ranks, a rank without the path counting as 0
    double least, most;            // the inclusive value of single ranks
    int64_t ranks;                 // how many have the path
} CallTotal;
typedef LIST(CallTotal) CallTotals;

// A missing rank or thread stands for all. Parents come before their children. A metric that cannot
// be summed, such as a percentage, is averaged over the nodes that have it.
CallTotals total_calls(Arena *arena, const Calls *calls, const CallMetric *metric, int64_t rank,
                       int64_t thread);
