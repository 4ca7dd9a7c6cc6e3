// Listing what is inside archives, compressed files and pipes. Recognised members are packed into
// the listing's spool, in the form in which they will be kept, and nothing is unpacked to disk.
#include "base/limits.h"
#include "ingest/archive.h"
#include "ingest/decompress.h"
#include "ingest/listing.h"

// One outermost file. Any fault in it voids all of it: a run whose profdb.json lay beyond the
// damage would go in under the wrong labels, for good.
typedef struct {
    Listing *listing;
    Error error;
    int64_t bytes, members;
    LIST(Entry) found;
    Index found_paths;
    LIST(size_t) found_at; // by path
} Unpacking;

// A stream whose head has been looked at, and that is held to the limits.
typedef struct {
    Unpacking *unpacking;
    Stream source;
    Slice head;
    const Entry *entry; // set once it is known to be a file of some format
    int64_t bytes;
} Peeked;

static void take(Unpacking *unpacking, Entry entry, Stream stream, int depth);

bool is_container(Slice head) {
    return is_compressed(head) || is_archive(head);
}

static Slice without_ending(Slice name, const char *const *endings) {
    for (; *endings; endings++)
        name.length -=
            slice_ends(name, *endings) && name.length > strlen(*endings) ? strlen(*endings) : 0;
    return name;
}

static const char *const COMPRESSED_ENDINGS[] = {".gz", ".zst", NULL};

Slice without_container_ending(Slice name) {
    static const char *const ARCHIVE_ENDINGS[] = {".tar", ".tgz", ".tzst", ".zip", NULL};
    return without_ending(without_ending(name, COMPRESSED_ENDINGS), ARCHIVE_ENDINGS);
}

static size_t read_peeked(void *source, char *buffer, size_t size, Error *error) {
    Peeked *peeked = source;
    size_t length = peeked->head.length
                        ? stream_fill(memory_stream(&peeked->head), buffer, size, error)
                        : peeked->source.read(peeked->source.source, buffer, size, error);
    peeked->bytes += (int64_t)length;
    if (peeked->entry)
        check_size(peeked->entry, peeked->bytes, error);
    if (peeked->bytes > MAX_UNPACKED_BYTES)
        FAIL(error, "it unpacks to more than the limit of %lld GiB",
             (long long)(MAX_UNPACKED_BYTES / GIB));
    return failed(error) ? 0 : length;
}

static void count_bytes(Unpacking *unpacking, int64_t bytes) {
    unpacking->bytes = total_of(unpacking->bytes, bytes);
    if (bytes > MAX_FILE_BYTES)
        FAIL(&unpacking->error, "it holds a file larger than the limit of %lld GiB",
             (long long)(MAX_FILE_BYTES / GIB));
    if (unpacking->bytes > MAX_UNPACKED_BYTES)
        FAIL(&unpacking->error, "it unpacks to more than the limit of %lld GiB",
             (long long)(MAX_UNPACKED_BYTES / GIB));
}

// Checksums come last, so a stream is read to its end even where that holds nothing of use.
static void drain(Unpacking *unpacking, Stream stream, const int64_t *bytes) {
    char buffer[1 << 16];
    while (stream.read(stream.source, buffer, sizeof buffer, &unpacking->error) &&
           !(bytes && *bytes > MAX_FILE_BYTES))
        continue;
}

static void keep(Unpacking *unpacking, Entry entry) {
    Arena *arena = &unpacking->listing->arena;
    if (index_add_new(arena, &unpacking->found_paths, slice(entry.path)))
        LIST_ADD(arena, unpacking->found_at, unpacking->found.count);
    LIST_ADD(arena, unpacking->found, entry);
}

static void take_file(Unpacking *unpacking, Entry entry, Peeked *peeked) {
    Listing *listing = unpacking->listing;
    Stream stream = {read_peeked, peeked};
    if (recognise(listing, &entry, peeked->head)) {
        if (!listing->compressor)
            listing->compressor = must_exist(ZSTD_createCCtx());
        peeked->entry = &entry;
        Packer packer;
        packer_open(&packer, stream, &listing->spool, listing->compressor);
        entry.packed = packer_finish(&packer, &unpacking->error);
        packer_close(&packer);
        peeked->entry = NULL;
        entry.size = peeked->bytes;
        keep(unpacking, entry);
    } else {
        drain(unpacking, stream, &peeked->bytes);
    }
    count_bytes(unpacking, peeked->bytes);
}

// Places a member below the archive's directory. A name cannot lead out of it.
static Entry entry_for(Unpacking *unpacking, Directory *top, const char *member_path) {
    Listing *listing = unpacking->listing;
    char *path = copy_text(&listing->arena, member_path);
    for (char *c = path; (c = strchr(c, '\\'));)
        *c = '/';
    Entry entry = {.name = NULL, .directory = top};
    int depth = 0;
    for (char *rest = path, *part; (part = strsep(&rest, "/")) && depth <= MAX_DIRECTORY_NESTING;) {
        if (!*part || same_text(part, ".") || same_text(part, ".."))
            continue;
        if (entry.name) {
            // x.zip that holds only x/ unpacks to one directory x, not two.
            bool repeats_top = !depth++ && same_text(entry.name, top->level);
            entry.directory =
                directory_at(listing, join_path(&listing->arena, entry.directory->path, entry.name),
                             entry.directory, repeats_top ? NULL : entry.name);
        }
        entry.name = part;
    }
    if (depth > MAX_DIRECTORY_NESTING || strlen(member_path) > MAX_PATH_BYTES)
        FAIL(&unpacking->error, "a path in it is past the limit of %d directories or %d bytes",
             MAX_DIRECTORY_NESTING, MAX_PATH_BYTES);
    entry.name = entry.name ? entry.name : "unnamed";
    entry.path = join_path(&listing->arena, entry.directory->path, entry.name);
    return entry;
}

static void take_hard_link(Unpacking *unpacking, Entry entry, const char *target) {
    size_t number = index_find(&unpacking->found_paths, slice(target));
    if (number >= unpacking->found_at.count) {
        report_unused(&unpacking->listing->observer, &entry, "a link to a file that was skipped");
        return;
    }
    const Entry *same = &unpacking->found.items[unpacking->found_at.items[number]];
    entry.format = same->format;
    entry.packed = same->packed;
    entry.size = same->size;
    keep(unpacking, entry);
}

static void take_archive(Unpacking *unpacking, const Entry *outer, Stream stream, int depth) {
    Listing *listing = unpacking->listing;
    const char *level =
        outer->named ? NULL
                     : copy_slice(&listing->arena, without_container_ending(slice(outer->name)));
    Directory *top = directory_at(listing, outer->path, outer->directory, level);
    Archive *archive = archive_open(stream, &unpacking->error);
    for (Member member; archive && archive_next(archive, &member);) {
        if (++unpacking->members > MAX_ARCHIVE_ENTRIES)
            FAIL(&unpacking->error, "it has more than the limit of %d entries",
                 MAX_ARCHIVE_ENTRIES);
        if (member.size > MAX_FILE_BYTES)
            count_bytes(unpacking, member.size);
        if (member.is_directory || failed(&unpacking->error))
            continue;
        Entry entry = entry_for(unpacking, top, member.path);
        entry.modified = member.modified ? member.modified : outer->modified;
        entry.size = member.size;
        if (member.same_as)
            take_hard_link(unpacking, entry, entry_for(unpacking, top, member.same_as).path);
        else if (member.is_file)
            take(unpacking, entry, member.content, depth + 1);
        else
            report_unused(&listing->observer, &entry, "neither a file nor a directory");
    }
    if (archive)
        archive_close(archive);
    drain(unpacking, stream, NULL);
}

static void take(Unpacking *unpacking, Entry entry, Stream stream, int depth) {
    char head[HEAD_BYTES];
    Peeked peeked = {unpacking, stream,
                     .head = {head, stream_fill(stream, head, sizeof head, &unpacking->error)}};
    if (is_container(peeked.head) && depth >= MAX_ARCHIVE_NESTING)
        FAIL(&unpacking->error, "archives and compression nest deeper than the limit of %d",
             MAX_ARCHIVE_NESTING);
    if (failed(&unpacking->error))
        return;
    if (is_compressed(peeked.head)) {
        entry.name = copy_slice(&unpacking->listing->arena,
                                without_ending(slice(entry.name), COMPRESSED_ENDINGS));
        entry.size = 0;
        Decompressor decompressor;
        take(unpacking, entry,
             decompressor_open(&decompressor, (Stream){read_peeked, &peeked}, peeked.head),
             depth + 1);
        decompressor_close(&decompressor);
    } else if (is_archive(peeked.head)) {
        take_archive(unpacking, &entry, (Stream){read_peeked, &peeked}, depth);
    } else {
        take_file(unpacking, entry, &peeked);
    }
}

void list_stream(Listing *listing, Entry entry, Stream stream) {
    Unpacking unpacking = {.listing = listing};
    take(&unpacking, entry, stream, 0);
    if (failed(&unpacking.error))
        listing->observer.failed(listing->observer.context, entry.path, &unpacking.error);
    else
        FOR_EACH (const Entry, found, unpacking.found)
            add_entry(listing, *found);
    arena_release(&listing->arena, unpacking.found.items);
}
