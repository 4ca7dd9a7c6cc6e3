#include "ingest/source.h"

#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

static size_t read_disk(void *context, char *buffer, size_t size, Error *error) {
    Source *source = context;
    if (source->ended)
        return 0;
    if (source->descriptor < 0)
        source->descriptor = open(source->entry->disk_path, O_RDONLY | O_CLOEXEC);
    ssize_t length =
        source->descriptor < 0 ? -1 : TEMP_FAILURE_RETRY(read(source->descriptor, buffer, size));
    if (length < 0)
        FAIL_SYSTEM(error, "cannot read: %s", strerror(errno));
    source->bytes += length;
    if (length > 0 && check_size(source->entry, source->bytes, error))
        return (size_t)length;
    source_close(source);
    return 0;
}

Stream source_open(Source *source, const Entry *entry) {
    *source = (Source){entry, .descriptor = -1};
    return entry->packed ? unpacker_open(&source->unpacker, entry->packed)
                         : (Stream){read_disk, source};
}

void source_close(Source *source) {
    if (source->descriptor >= 0)
        close(source->descriptor);
    source->descriptor = -1;
    source->ended = true;
    unpacker_close(&source->unpacker);
}
