// Lasting shifts of level in a series of timings.
//
// Real noise has spikes and several modes, so its shape is learned from the series itself. The
// series is then cut exactly, by dynamic programming, into the levels that fit that shape best, and
// each cut must confirm itself. docs/methods.md has the steps and the scores.
#pragma once

#include <stdbool.h>

#include "base/arena.h"

// A shorter series has neither changes nor a baseline.
#define LEAST_HISTORY 10

typedef LIST(size_t) Cuts; // each the first point of a new level

// Logarithms, so that a percent means the same at any level; or, for a series that reaches zero,
// the nearest thing that does not mind.
double *scale_values(Arena *arena, const double *values, size_t count);
// The distance in scaled values of a rise or a fall by this percent.
double scaled_shift(double percent, bool rises);
// Takes scaled values. Shifts under `least_percent` are dropped.
Cuts find_cuts(Arena *arena, const double *scaled, size_t count, double least_percent);
