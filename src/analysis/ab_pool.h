// Combines the runs of one A/B comparison. Each run counts the same: weighting by its own error
// would trust the runs whose error came out small by chance.
#pragma once

#include "base/record.h"

typedef struct {
    const char *suite, *machine, *switches, *metric, *better, *verdict, *note;
    double baseline, low, high, percent;
} RunEffect;
typedef LIST(RunEffect) RunEffects;

typedef struct {
    const char *comparison, *suite, *machine, *switches, *metric;
    int64_t runs;
    double percent, low, high;
    const char *verdict, *note;
} PooledEffect;
typedef LIST(PooledEffect) PooledEffects;

extern const Shape RUN_EFFECT, POOLED_EFFECT;

// One row for each suite, machine, set of switches and metric, in order of first appearance.
PooledEffects pool_ab_effects(Arena *arena, RunEffects effects);
