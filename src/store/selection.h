// Which runs a command reads.
#pragma once

#include "store/store.h"

typedef struct {
    Ids ids;
    const char *suite, *machine, *branch, *commit;
    Pairs tags;
    int64_t since, until, last;
    const char *kinds; // names of kinds of run, separated by blanks; NULL for all
    bool with_excluded;
} Selection;

#define EVERY_RUN ((Selection){.since = NO_INTEGER, .until = NO_INTEGER, .last = NO_INTEGER})

// Oldest first.
Ids select_runs(Store *store, Arena *arena, const Selection *selection);
// As a JSON array, which is how the reports' queries take :runs.
const char *ids_as_json(Arena *arena, Ids ids);
