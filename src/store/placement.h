// Keeps a run from being stored twice, however often and in whatever form it arrives.
#pragma once

#include "store/runs.h"

typedef enum {
    RUN_NEW,
    RUN_KNOWN,  // it is stored, or is the beginning of one that is
    RUN_GROWN,  // it has more in it than its stored form, which it replaces under the same id
    RUN_JOINED, // it is a report's copy of a stored run, and only its files are kept
} Outcome;

typedef struct {
    Outcome outcome;
    int64_t run_id; // missing for a new run
} Placement;

// Only reads.
Placement place_run(Store *store, const Run *run);
// Refuses a run that holds the files of several stored ones. It could replace only one of them, and
// the others would count twice.
bool check_absorbs_one_at_most(Store *store, const Run *run, Error *refusal);
// Carries a placement out, and sets run->run_id. Both belong in one transaction.
void store_placed_run(Writer *writer, Run *run, Placement placement);
// For --again: gives the run a key of its own. It is new, unless it and a run whose id is above
// `after` are a profile and its report.
Placement place_run_again(Store *store, Run *run, int64_t after);
