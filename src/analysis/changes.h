// The level shifts of a whole history, grouped by commit, with the likeliest cause first.
#pragma once

#include "analysis/timeline.h"

#define DEFAULT_CHANGE_PERCENT 2.5

typedef struct {
    const Line *line;
    size_t cut;        // the first sample at the new level
    size_t start, end; // the samples of the two levels
    const TimelineRun *last_good, *first_bad;
    double before, after, percent;
    const char *verdict; // regression, improvement, accepted, or change where neither way is better
    const char *explained_by; // a call path below this one that accounts for most of its change
    bool leads;               // the first of its commit, suite and machine
} Change;
typedef LIST(Change) Changes;

// `least_percent` applies where no threshold was defined for a series, and may be NAN.
// The changes of one line, oldest first.
Changes line_changes(Arena *arena, const History *history, const Line *line, double least_percent);
// The changes of every line that is not muted, newest commit first.
Changes find_changes(Arena *arena, const History *history, double least_percent);

// Whether two changes are of one commit, suite and machine.
bool same_group(const Change *a, const Change *b);
// What a rise or a fall of the line is called.
const char *shift_verdict(const Line *line, bool rose);
