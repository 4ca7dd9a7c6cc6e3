// Stores the runs of a listing: each whole or not at all, and each once.
#pragma once

#include "ingest/job.h"
#include "store/placement.h"

typedef struct {
    Labels labels; // from flags
    const char *layout;
    bool again, dry;
    size_t threads;
    Store *consulted; // in a dry run, the real database, while the runs go into a scratch one

    void *context;
    // For each run, before its transaction commits. `differing_label` names one that was given and
    // that the stored run does not have.
    void (*placed)(void *context, const Run *run, Outcome outcome, const char *differing_label);
    void (*committed)(void *context);
    void (*progressed)(void *context, int64_t bytes_done, int64_t bytes_in_all);
} ImportPlan;

// Broken files go to the listing's observer. Returns false only if the store failed.
bool import_listing(Listing *listing, Store *store, const ImportPlan *plan);
