// The history of the selected runs, for the commands that read it.
#pragma once

#include "cli/call.h"
#include "store/history.h"

// One sample for each commit. Without --branch or --run, each suite and machine keeps to its main
// branch. Fails if a pattern matches no series; it may be NULL.
bool selected_history(Call *call, const char *pattern, History *history);
// A step of history for people: its commit, or else its run.
const char *step_name(Arena *arena, const TimelineRun *run);
