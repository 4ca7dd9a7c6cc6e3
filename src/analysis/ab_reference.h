// The comparison that ab_split.py makes: plain means, and each B against the A phases beside it.
#pragma once

#include "analysis/ab_values.h"

typedef struct {
    const char *metric;
    double a, b, percent; // the percent is NAN if `a` is zero
    size_t n;             // of B phases with a neighbour
    double mean, sd, se;
} ScriptComparison;
typedef LIST(ScriptComparison) ScriptComparisons;

ScriptComparisons compare_like_script(Arena *arena, const AbLog *log, const AbTable *table);
