// The thread that writes. It does little else, since inserting is what limits an import.
#include "ingest/import.h"

#include <signal.h>
#include <time.h>

#include "analysis/summarize.h"
#include "base/interrupt.h"
#include "ingest/workers.h"
#include "store/decisions.h"

// A commit costs a few syncs, and a longer transaction would keep others waiting.
#define TRANSACTION_SECONDS 1.0

typedef struct {
    Listing *listing;
    Store *store;
    const ImportPlan *plan;
    Arena arena;
    RangeDefinitions definitions; // as the workers use them
    int64_t newest_before;        // the highest id from before this import

    bool writing;
    Writer writer;
    RangeDefinitions current; // as they are within the transaction
    double began;
    sigset_t interrupts, mask_before;
} Importer;

static double seconds_now(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

// Ctrl-C waits until the current job is committed, so that it leaves no journal behind.
static void begin_writing(Importer *importer) {
    if (importer->writing)
        return;
    importer->writing = true;
    writer_begin(&importer->writer, importer->store);
    pthread_sigmask(SIG_BLOCK, &importer->interrupts, &importer->mask_before);
    importer->current = load_range_definitions(importer->store, &importer->writer.arena);
    importer->began = seconds_now();
}

static void commit(Importer *importer) {
    if (importer->writing) {
        writer_commit(&importer->writer);
        pthread_sigmask(SIG_SETMASK, &importer->mask_before, NULL);
    }
    importer->writing = false;
    if (store_ok(importer->store))
        importer->plan->committed(importer->plan->context);
}

static bool should_commit(const Importer *importer) {
    return importer->writing &&
           (seconds_now() - importer->began > TRANSACTION_SECONDS || is_interrupted());
}

static void tell_run(const Importer *importer, const Store *store, Run run, Outcome outcome,
                     const char *differing_label) {
    const ImportPlan *plan = importer->plan;
    // The ids of a scratch database mean nothing to the user.
    if (plan->dry && store != plan->consulted)
        run.run_id = NO_INTEGER;
    if (store_ok(store))
        plan->placed(plan->context, &run, outcome, differing_label);
}

// The run is told of as it is stored, which may not be as it was given.
static void tell_stored(Importer *importer, Store *store, Job *job, Placement placement) {
    Run *stored = load_run(store, &job->arena, placement.run_id, LOAD_LABELS);
    stored->source = job->files.items[0].entry->path;
    tell_run(importer, store, *stored, placement.outcome,
             stored->edited ? NULL : labels_conflict(&job->given, &stored->labels));
}

// The one that says what is stored already.
static Store *deciding_store(const Importer *importer) {
    return importer->plan->consulted ? importer->plan->consulted : importer->store;
}

static void tell_known(Importer *importer, Job *job) {
    Store *store = deciding_store(importer);
    Ids ids = store_ids(store, &job->arena, SQL_RUNS_WITH_KEY, PARAMS(PARAM("key", job->key)));
    FOR_EACH (const int64_t, id, ids)
        tell_stored(importer, store, job, (Placement){RUN_KNOWN, *id});
}

static void store_run_of(Importer *importer, Job *job, Run *run) {
    const ImportPlan *plan = importer->plan;
    Store *store = importer->store;
    Placement placement = plan->consulted && !plan->again ? place_run(plan->consulted, run)
                                                          : (Placement){RUN_NEW, NO_INTEGER};
    if (placement.outcome != RUN_NEW) {
        tell_stored(importer, plan->consulted, job, placement);
        return;
    }
    placement =
        plan->again ? place_run_again(store, run, importer->newest_before) : place_run(store, run);
    store_placed_run(&importer->writer, run, placement);
    if (job->key && !plan->again)
        store_run(store, SQL_ADD_RUN_KEY,
                  PARAMS(PARAM("key", job->key), PARAM("run_id", run->run_id)));
    if (placement.outcome != RUN_NEW)
        tell_stored(importer, store, job, placement);
    else
        tell_run(importer, store, *run, RUN_NEW, NULL);
}

// All of a job's runs go into one transaction, since its key stands for them all.
static void store_runs(Importer *importer, Job *job) {
    begin_writing(importer);
    bool redefined = records_differ(RECORDS(RANGE_DEFINITION, importer->definitions),
                                    RECORDS(RANGE_DEFINITION, importer->current));
    Error *refusal = &job->bundle.files.items[0]->error;
    bool refused = false;
    FOR_EACH (Run *const, run, job->bundle.runs) {
        if (redefined && store_ok(importer->store))
            summarize_run(*run, &importer->current);
        Error clash = {0};
        refused |= !check_dimensions(&importer->writer, *run, &clash);
        refused |= !importer->plan->again &&
                   !check_absorbs_one_at_most(deciding_store(importer), *run, &clash);
        error_copy(refusal, &clash);
    }
    FOR_EACH (Run *const, run, job->bundle.runs)
        if (!refused)
            store_run_of(importer, job, *run);
}

static void tell_files(const FileObserver *observer, Job *job) {
    for (size_t i = 0; i < job->bundle.files.count; i++) {
        const File *file = job->bundle.files.items[i];
        Entry *entry = job->files.items[i].entry;
        if (entry->reported || (!failed(&file->error) && !file->skipped))
            continue;
        entry->reported = true; // a context file can be in many jobs
        if (failed(&file->error))
            observer->failed(observer->context, entry->path, &file->error);
        else
            report_unused(observer, entry, file->skipped);
    }
}

static void store_jobs(Importer *importer, Workers *workers) {
    int64_t total = 0;
    int64_t done = 0;
    FOR_EACH (const Job, job, workers->jobs)
        total += job->bytes;
    importer->plan->progressed(importer->plan->context, 0, total);
    for (size_t i = 0; i < workers->jobs.count && store_ok(importer->store); i++) {
        // The lock is not held while a slow file is read.
        while (!workers_await(workers, i))
            commit(importer);
        Job *job = &workers->jobs.items[i];
        if (job->known)
            tell_known(importer, job);
        else if (job->bundle.runs.count)
            store_runs(importer, job);
        tell_files(&importer->listing->observer, job);
        done += job->bytes;
        workers_release(workers, i);
        if (should_commit(importer))
            commit(importer);
        importer->plan->progressed(importer->plan->context, done, total);
    }
    commit(importer);
}

bool import_listing(Listing *listing, Store *store, const ImportPlan *plan) {
    Importer importer = {listing, store, .plan = plan};
    sigemptyset(&importer.interrupts);
    sigaddset(&importer.interrupts, SIGINT);
    sigaddset(&importer.interrupts, SIGTERM);
    importer.definitions = load_range_definitions(store, &importer.arena);
    importer.newest_before = store_integer(store, SQL_NEWEST_RUN_ID, NULL);
    Index known_keys = {0};
    for (Query q = store_query(deciding_store(&importer), SQL_ALL_RUN_KEYS, NULL); query_next(&q);)
        index_add(&importer.arena, &known_keys, query_value(&q, 0).bytes);
    Workers workers;
    JobSetting setting = {listing->options, &importer.definitions,
                          plan->again ? NULL : &known_keys};
    if (workers_start(&workers, plan_jobs(listing, &plan->labels, plan->layout), setting,
                      plan->threads, store->error))
        store_jobs(&importer, &workers);
    workers_stop(&workers);
    arena_free(&importer.arena);
    return store_ok(store);
}
