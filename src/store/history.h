// Loads the series of some runs, with what has been decided about each.
#pragma once

#include "analysis/timeline.h"
#include "store/store.h"

// In history's order.
Timeline load_timeline(Store *store, Arena *arena, Ids run_ids);
// One sample for each run; merge_retries makes that one for each commit. `pattern` may be NULL.
History load_history(Store *store, Arena *arena, Timeline runs, const char *pattern);
// Whether a pattern matches a series: with a wildcard, as a whole; without, as a part of its name.
bool series_matches(const char *pattern, const char *name);
// What else differs between two runs, in words, or NULL.
const char *describe_differences(Store *store, Arena *arena, int64_t before, int64_t after);
