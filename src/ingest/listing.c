#include "ingest/listing.h"

#include "base/limits.h"
#include "ingest/decode.h"

const char *join_path(Arena *arena, const char *directory, const char *name) {
    return format_text(arena, "%s%s%s", directory,
                       !*directory || slice_ends(slice(directory), "/") ? "" : "/", name);
}

Directory *directory_at(Listing *listing, const char *path, Directory *parent, const char *level) {
    size_t number = index_add(&listing->arena, &listing->directory_paths, slice(path));
    if (number == listing->directories.count) {
        Directory *directory = NEW(&listing->arena, Directory, 1);
        *directory = (Directory){listing->directory_paths.keys.items[number].data, parent, level,
                                 .order = listing->roots};
        LIST_ADD(&listing->arena, listing->directories, directory);
    }
    return listing->directories.items[number];
}

void report_unused(const FileObserver *observer, const Entry *entry, const char *reason) {
    Error error = {0};
    FAIL(&error, "%s", reason);
    if (entry->named)
        observer->failed(observer->context, entry->path, &error);
    else if (!entry->neighbour)
        observer->skipped(observer->context, entry->path, reason);
}

bool check_size(const Entry *entry, int64_t size, Error *error) {
    int64_t limit = entry->format ? entry->format->size_limit : MAX_CONTEXT_BYTES;
    return size <= limit ||
           FAIL(error, "the file is larger than the limit of %lld MiB for its format",
                (long long)(limit / MIB));
}

// A profile is written under a name such as profile.csv.tmp.4711.2, and then renamed.
static bool is_half_written(const char *name) {
    Slice rest = slice(name);
    return slice_skip_past(&rest, ".tmp.") && slice_take_digits(&rest).length;
}

static const Format *detect_decoded(Listing *listing, const Entry *entry, Slice head) {
    // Not entry->path, which may still end in .gz.
    const char *path = join_path(&listing->arena, entry->directory->path, entry->name);
    const Format *format = detect_format(path, head);
    if (!needs_decoding(&listing->options, entry->name, format))
        return format;
    char decoded[HEAD_BYTES];
    Decoder decoder;
    // The head may end within a character, which is not yet an error.
    size_t length =
        stream_fill(decoder_open(&decoder, memory_stream(&head), listing->options.encoding),
                    decoded, sizeof decoded, &(Error){0});
    decoder_close(&decoder);
    return detect_format(path, (Slice){decoded, length});
}

bool recognise(Listing *listing, Entry *entry, Slice head) {
    if (same_text(entry->name, STAMP_NAME))
        return true;
    if (is_half_written(entry->name)) {
        report_unused(&listing->observer, entry, "a temporary file that is still being written");
        return false;
    }
    Error error = {0};
    if (!listing->options.encoding &&
        (slice_starts(head, "\xFF\xFE") || slice_starts(head, "\xFE\xFF")))
        FAIL_AT(&error, 1,
                "the text is UTF-16, as PowerShell writes it, and not UTF-8: import it with "
                "--encoding UTF-16");
    else if ((entry->format = detect_decoded(listing, entry, head)))
        check_size(entry, entry->size, &error);
    else
        report_unused(&listing->observer, entry,
                      head.length
                          ? "not a recognised format (if it is text but not UTF-8, see --encoding)"
                          : "the file is empty");
    if (failed(&error))
        listing->observer.failed(listing->observer.context, entry->path, &error);
    return entry->format && !failed(&error);
}

void add_entry(Listing *listing, Entry entry) {
    if (entry.format && entry.format->in_subfolder && entry.directory->parent) {
        entry.name = join_path(&listing->arena, path_name(entry.directory->path), entry.name);
        entry.directory = entry.directory->parent;
    }
    Entry *kept = NEW(&listing->arena, Entry, 1);
    *kept = entry;
    if (entry.format)
        LIST_ADD(&listing->arena, listing->entries, kept);
    else
        entry.directory->stamp = kept;
}

void listing_free(Listing *listing) {
    ZSTD_freeCCtx(listing->compressor);
    spool_free(&listing->spool);
    arena_free(&listing->arena);
}
