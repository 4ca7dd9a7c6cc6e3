// A job: files that are read together, and the runs that come of them.
#pragma once

#include "ingest/listing.h"
#include "model/range_definition.h"

typedef struct {
    Entry *entry;
    bool measuring;
} JobFile;

typedef struct {
    LIST(JobFile) files; // the first measures, and its format reads them all
    Labels given;        // by flags, profdb.json and --layout
    int64_t fallback_time;
    int64_t bytes;
    const char *refusal; // why it cannot be imported, if it turns out to hold a run

    // What reading it gives.
    Arena arena;
    Spool spool;
    Bundle bundle;   // its files are in the order of `files`
    const char *key; // of the measuring files; NULL if one of them failed
    bool known;      // the key is stored already, so nothing was parsed
} Job;
typedef LIST(Job) Jobs;

// Groups the listing into jobs, in a fixed order, and labels them. `layout` may be NULL.
Jobs plan_jobs(Listing *listing, const Labels *flags, const char *layout);

typedef struct {
    ReadOptions options;
    const RangeDefinitions *definitions;
    const Index *known_keys;
} JobSetting;

// Hashes, parses, packs and summarises. Several threads may each read a job at once.
void read_job(Job *job, const JobSetting *setting, ZSTD_CCtx *compressor);
// Releases what reading it gave.
void job_free(Job *job);
