// Judges the runs of one new commit against the current level of a baseline.
#pragma once

#include "analysis/timeline.h"

#define DEFAULT_GATE_PERCENT 4.0
#define LONGEST_BASELINE 200 // commits

typedef struct {
    const char *suite, *machine, *series, *unit;
    double baseline, value, percent;
    double bound_percent; // every run must be further than this from the baseline to count
    int64_t runs, history;
    const char *verdict; // pass, regression, improvement, no_baseline or missing
    const char *note;
} Judgement;
typedef LIST(Judgement) Judgements;

extern const Shape JUDGEMENT;

// Where a baseline is to end, if `commit_id` is set. The rest is its place in git's order, if
// known.
typedef struct {
    const char *commit_id;
    int64_t chain, position;
} BaselineEnd;

// Chooses, from a branch's runs, the latest that have a candidate's suite and machine, and are not
// of its commit or after it. Reuses the array of `branch`. False if the end is not to be found.
// With `expects_all`, also those of any suite and machine that ran at the last of these commits.
bool cut_baseline(Arena *arena, Timeline branch, Timeline candidates, BaselineEnd end,
                  bool expects_all, Timeline *baseline);

// `baseline` has one sample for each commit, and `candidate` one for each run. Muted series are
// left out, and the worst come first. `least_percent` may be NAN.
Judgements judge_commit(Arena *arena, const History *baseline, const History *candidate,
                        double least_percent);
