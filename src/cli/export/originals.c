// Gives the kept files back, in a tree that imports as the same runs.
#include <sys/stat.h>

#include "cli/export/exports.h"
#include "render/human.h"
#include "store/runs.h"

enum { COPY_BYTES = 1 << 16 };

typedef struct {
    Call *call;
    Index written; // the sets of files, since one log or table can hold thousands of runs
    int64_t files, pruned;
} Unloading;

// Anyone with an SQL tool can have changed a name, so no part of it may climb out of the directory.
static const char *confined(Arena *arena, const char *name) {
    Text path = {.arena = arena};
    for (Slice rest = slice(name); rest.length;) {
        Slice part = slice_take_until(&rest, "/");
        if (!part.length || slice_is(part, "."))
            continue;
        text_separate(&path, "/");
        text_add(&path, slice_is(part, "..") ? slice("__") : part);
    }
    return path.length ? path.data : "_";
}

static void copy_content(Call *call, const KeptFile *kept, FILE *file, Arena *arena) {
    Unpacker unpacker;
    Stream stream = unpacker_open(&unpacker, kept->packed);
    Hasher *hasher = hasher_new(arena);
    char buffer[COPY_BYTES];
    for (size_t got; (got = stream_fill(stream, buffer, sizeof buffer, &call->error));) {
        hasher_add(hasher, (Slice){buffer, got});
        fwrite(buffer, 1, got, file);
    }
    unpacker_close(&unpacker);
    Hash hash = hasher_result(hasher);
    if (!same_text(hash.hex, kept->hash))
        FAIL_SYSTEM(&call->error, "the kept copy of '%s' is damaged: see 'profdb verify'",
                    kept->name);
}

static void write_file(Call *call, KeptFile *kept, const char *directory, Arena *arena) {
    const char *path = format_text(arena, "%s/%s", directory, confined(arena, kept->name));
    Spool spool = {0};
    load_original(&call->store, &spool, kept);
    FILE *file =
        !failed(&call->error) && make_directory(call, copy_slice(arena, path_directory(path)))
            ? create_file(call, path)
            : NULL;
    if (file) {
        copy_content(call, kept, file, arena);
        close_file(call, file, path);
    }
    spool_free(&spool);
}

// Whether the run's own files have not been written for an earlier run.
static bool has_new_files(Unloading *unloading, const Run *run) {
    Text files = {.arena = run->arena};
    FOR_EACH (const KeptFile, kept, run->kept)
        if (same_text(kept->origin, run->content_key))
            text_format(&files, "%s%s\n", kept->hash, kept->name);
    return index_add_new(&unloading->call->arena, &unloading->written, text_slice(&files));
}

static const char *directory_of(Call *call, Arena *arena, int64_t run_id) {
    return format_text(arena, "%s/%lld", option(call, "originals"), (long long)run_id);
}

static void write_run(Unloading *unloading, int64_t run_id) {
    Call *call = unloading->call;
    Arena arena = {0};
    Run *run = load_run(&call->store, &arena, run_id, LOAD_FILES);
    const char *directory = directory_of(call, &arena, run_id);
    bool is_new = has_new_files(unloading, run);
    Index reports = {0};
    unloading->pruned += run->pruned;
    FOR_EACH (KeptFile, kept, run->kept) {
        bool own = same_text(kept->origin, run->content_key);
        if (failed(&call->error) || (own && !is_new))
            continue;
        write_file(call, kept,
                   own ? directory
                       : format_text(&arena, "%s/report-%zu", directory,
                                     1 + index_add(&arena, &reports, slice(kept->origin))),
                   &arena);
        unloading->files++;
    }
    arena_free(&arena);
}

// Stray files in a run's directory would join that run on import, and a link could lead anywhere.
static bool check_directories_are_new(Call *call, Ids run_ids) {
    FOR_EACH (const int64_t, id, run_ids) {
        struct stat found;
        const char *directory = directory_of(call, &call->arena, *id);
        if (lstat(directory, &found) == 0)
            return FAIL(&call->error, "'%s' exists already: choose another directory, or --after",
                        directory);
    }
    return true;
}

bool export_originals(Call *call) {
    Ids run_ids;
    if (!runs_to_export(call, &run_ids) || !make_directory(call, option(call, "originals")) ||
        !check_directories_are_new(call, run_ids))
        return false;
    Unloading unloading = {.call = call};
    for (size_t i = 0; i < run_ids.count && !failed(&call->error); i++)
        write_run(&unloading, run_ids.items[i]);
    if (failed(&call->error))
        return false;
    if (unloading.pruned)
        complain("no files are left of %s", counted(&call->arena, unloading.pruned, "pruned run"));
    say("%s of %s written", counted(&call->arena, unloading.files, "file"),
        counted(&call->arena, (int64_t)run_ids.count - unloading.pruned, "run"));
    return true;
}
