// libarchive is loaded when the first archive is met. It brings libxml2, ICU and more with it, and
// linking those would add about 5 ms to every command.
#include "ingest/archive.h"

#include <archive.h>
#include <archive_entry.h>
#include <dlfcn.h>
#include <stdlib.h>

#define FUNCTIONS(X)                                                                    \
    X(read_new)                                                                         \
    X(read_support_format_tar) X(read_support_format_zip_streamable) X(read_open)       \
        X(read_next_header) X(read_data) X(read_free) X(error_string) X(entry_pathname) \
            X(entry_hardlink) X(entry_size) X(entry_mtime) X(entry_filetype)

struct Archive {
#define DECLARE(name) __typeof__(archive_##name) *name;
    FUNCTIONS(DECLARE)
    struct archive *handle;
    Stream source;
    Error *error;
    char buffer[1 << 16];
};

bool is_archive(Slice head) {
    enum { TAR_MAGIC_AT = 257 };
    return slice_starts(head, "PK\x03\x04") ||
           (head.length > TAR_MAGIC_AT && memchr(head.data, '\0', TAR_MAGIC_AT) &&
            slice_starts(slice_from(head, TAR_MAGIC_AT), "ustar"));
}

static bool load_library(Archive *archive) {
    void *library = dlopen(LIBARCHIVE_SONAME, RTLD_LAZY);
    bool loaded = library != NULL;
#define LOAD(name) loaded = loaded && (*(void **)&archive->name = dlsym(library, "archive_" #name));
    FUNCTIONS(LOAD)
    return loaded ||
           FAIL_SYSTEM(archive->error, "reading archives needs libarchive: %s", dlerror());
}

static bool fail_archive(Archive *archive, Error *error) {
    const char *reason = archive->error_string(archive->handle);
    error_copy(error, archive->error);
    return FAIL(error, "the archive is damaged or cut short: %s",
                reason ? reason : "no reason given");
}

static la_ssize_t supply(struct archive *handle, void *context, const void **block) {
    (void)handle;
    Archive *archive = context;
    *block = archive->buffer;
    size_t length =
        stream_fill(archive->source, archive->buffer, sizeof archive->buffer, archive->error);
    return failed(archive->error) ? -1 : (la_ssize_t)length;
}

Archive *archive_open(Stream source, Error *error) {
    Archive *archive = must_exist(calloc(1, sizeof *archive));
    archive->source = source;
    archive->error = error;
    if (load_library(archive)) {
        archive->handle = must_exist(archive->read_new());
        archive->read_support_format_tar(archive->handle);
        archive->read_support_format_zip_streamable(archive->handle);
        if (archive->read_open(archive->handle, archive, NULL, supply, NULL) == ARCHIVE_OK)
            return archive;
        fail_archive(archive, error);
    }
    archive_close(archive);
    return NULL;
}

static size_t read_member(void *source, char *buffer, size_t size, Error *error) {
    Archive *archive = source;
    la_ssize_t length = archive->read_data(archive->handle, buffer, size);
    if (length < 0)
        fail_archive(archive, error);
    return length < 0 ? 0 : (size_t)length;
}

bool archive_next(Archive *archive, Member *member) {
    struct archive_entry *entry;
    int code =
        failed(archive->error) ? ARCHIVE_EOF : archive->read_next_header(archive->handle, &entry);
    if (code == ARCHIVE_EOF)
        return false;
    if (code != ARCHIVE_OK && code != ARCHIVE_WARN)
        return fail_archive(archive, archive->error);
    const char *path = archive->entry_pathname(entry);
    *member = (Member){path ? path : "unnamed",
                       archive->entry_hardlink(entry),
                       archive->entry_size(entry),
                       archive->entry_mtime(entry),
                       archive->entry_filetype(entry) == AE_IFREG,
                       archive->entry_filetype(entry) == AE_IFDIR,
                       {read_member, archive}};
    return true;
}

void archive_close(Archive *archive) {
    if (archive->handle)
        archive->read_free(archive->handle);
    free(archive);
}
