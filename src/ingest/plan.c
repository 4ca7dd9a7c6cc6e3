// Which files are read together. Each format says what it groups and what it claims.
#include "ingest/job.h"
#include "ingest/labelling.h"

typedef struct {
    Listing *listing;
    Jobs jobs;
    Entry **entries; // of one directory
    size_t count;
    LIST(Entry *) claimable;
} Planner;

static int by_place(const void *left, const void *right) {
    const Entry *a = *(Entry *const *)left;
    const Entry *b = *(Entry *const *)right;
    int order = COMPARE(a->directory->order, b->directory->order);
    order = order ? order : strcmp(a->directory->path, b->directory->path);
    order = order ? order : strcmp(a->name, b->name);
    return order ? order : strcmp(a->path, b->path);
}

static Claim claim_of(const Planner *planner, const Entry *main, const Entry *other) {
    if (main == other || !main->format->claim)
        return CLAIM_NONE;
    return main->format->claim(main->name, &(File){other->name, .format = other->format},
                               &planner->listing->options);
}

static bool measures(const Entry *entry) {
    return !entry->format->describes && !entry->neighbour && !entry->owned &&
           !(entry->format->in_subfolder && entry->claimed);
}

static void add_file(Planner *planner, Job *job, Entry *entry, bool measuring) {
    LIST_ADD(&planner->listing->arena, job->files, (JobFile){entry, measuring});
    job->bytes += entry->size;
}

static void add_claimed(Planner *planner, Job *job) {
    const Entry *main = job->files.items[0].entry;
    FOR_EACH (Entry *const, other, planner->claimable) {
        Claim claim = (*other)->format == main->format && main->format->group
                          ? CLAIM_NONE
                          : claim_of(planner, main, *other);
        if (claim != CLAIM_NONE) {
            add_file(planner, job, *other, claim == CLAIM_PART);
            (*other)->claimed = true;
        }
    }
}

// Event folders make a run only where no other file claims them, and so come in a second pass.
static void make_jobs(Planner *planner, bool of_subfolders) {
    Arena *arena = &planner->listing->arena;
    size_t first = planner->jobs.count;
    Index groups = {0};
    for (size_t i = 0; i < planner->count; i++) {
        Entry *entry = planner->entries[i];
        if (!measures(entry) || entry->format->in_subfolder != of_subfolders)
            continue;
        const char *group = entry->format->group ? entry->format->group(arena, entry->name,
                                                                        &planner->listing->options)
                                                 : NULL;
        const char *key = group ? format_text(arena, "%s/%s", entry->format->name, group)
                                : format_text(arena, "%zu", i);
        size_t number = first + index_add(arena, &groups, slice(key));
        if (!planner->jobs.items || number == planner->jobs.count)
            LIST_ADD(arena, planner->jobs, (Job){0});
        add_file(planner, &planner->jobs.items[number], entry, true);
    }
    for (size_t number = first; number < planner->jobs.count; number++)
        add_claimed(planner, &planner->jobs.items[number]);
}

static void group_directory(Planner *planner) {
    planner->claimable.count = 0;
    for (size_t i = 0; i < planner->count; i++) {
        Entry *entry = planner->entries[i];
        if (entry->format->describes || entry->format->in_subfolder ||
            slice_ends(slice(entry->name), "_meta.txt"))
            LIST_ADD(&planner->listing->arena, planner->claimable, entry);
    }
    // A file that could be a run of its own is none if it is part of another's measurement.
    FOR_EACH (Entry *const, other, planner->claimable)
        for (size_t i = 0;
             i < planner->count && !(*other)->format->describes && !(*other)->format->in_subfolder;
             i++)
            (*other)->owned |= claim_of(planner, planner->entries[i], *other) == CLAIM_PART;
    make_jobs(planner, false);
    make_jobs(planner, true);
    FOR_EACH (Entry *const, other, planner->claimable)
        if ((*other)->format->describes && !(*other)->claimed)
            report_unused(&planner->listing->observer, *other,
                          "it describes a run, but no measurements go with it");
}

static void label_jobs(Planner *planner, size_t first, const Labels *flags, const char *layout) {
    Listing *listing = planner->listing;
    Directory *directory = planner->entries[0]->directory;
    Labels labels = NO_LABELS;
    Error error = {0};
    if (directory->unread)
        FAIL(&error, "not imported, because '%s' beside it cannot be read", directory->unread);
    else if (first < planner->jobs.count)
        label_directory(listing, directory, flags, layout, &labels, &error);
    for (size_t number = first; number < planner->jobs.count; number++) {
        Job *job = &planner->jobs.items[number];
        job->given = labels;
        job->fallback_time = known(directory->stamped_time) ? directory->stamped_time
                                                            : job->files.items[0].entry->modified;
        if (failed(&error))
            job->refusal = copy_text(&listing->arena, error.message);
    }
}

Jobs plan_jobs(Listing *listing, const Labels *flags, const char *layout) {
    Planner planner = {.listing = listing};
    LIST_SORT(listing->entries, by_place);
    for (size_t start = 0; start < listing->entries.count; start += planner.count) {
        planner.entries = listing->entries.items + start;
        for (planner.count = 1;
             start + planner.count < listing->entries.count &&
             planner.entries[planner.count]->directory == planner.entries[0]->directory;)
            planner.count++;
        size_t first = planner.jobs.count;
        group_directory(&planner);
        label_jobs(&planner, first, flags, layout);
    }
    return planner.jobs;
}
