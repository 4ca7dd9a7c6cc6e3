// The call trees of a run: one for each metric and rank.
#pragma once

#include "base/index.h"
#include "base/record.h"

typedef struct {
    int64_t number; // its place in Calls.metrics
    const char *name, *unit;
    int64_t gpu;
    bool additive; // false for percentages, rates and peaks, which have no self value
} CallMetric;

typedef struct {
    int64_t metric, rank, thread;
    int64_t position, parent; // in pre-order, within the metric and rank
    int64_t depth, laps;
    const char *label;
    const char *path; // the labels from the top, joined by '/'; one inside a label is "\/"
    double inclusive, self, thread_self;
    double min, max, stddev;
    const char *hash, *rolling_hash; // decimal, since they exceed a signed integer
    int64_t path_id;                 // the store's
} CallNode;

typedef struct {
    LIST(CallMetric) metrics;
    LIST(CallNode) nodes; // each tree's nodes together
} Calls;

extern const Shape CALL_METRIC, CALL_NODE;

// The metric's name with its GPU, as series and reports spell it.
const char *call_metric_title(Arena *arena, const CallMetric *metric);
// The length of the path of a path's parent; 0 at the top.
size_t call_parent_length(Slice path);
