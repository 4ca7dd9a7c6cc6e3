#include "base/packed.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/limits.h"

// Level 3 takes twice as long, and makes profiles no smaller.
enum { LEVEL = 1, BLOCK_BYTES = MIB, SPOOL_MEMORY = 32 * MIB };

void spool_free(Spool *spool) {
    if (spool->overflow)
        fclose(spool->overflow);
    arena_free(&spool->arena);
    *spool = (Spool){0};
}

Packed *packed_new(Spool *spool) {
    Packed *packed = NEW(&spool->arena, Packed, 1);
    packed->spool = spool;
    return packed;
}

// tmpfile() ignores $TMPDIR, and /tmp is often small or in memory.
static bool open_overflow(Spool *spool, const char *directory) {
    char *path = format_text(&spool->arena, "%s/profdb-XXXXXX", directory);
    int descriptor = mkostemp(path, O_CLOEXEC);
    if (descriptor < 0)
        return false;
    unlink(path);
    spool->overflow = must_exist(fdopen(descriptor, "r+"));
    return true;
}

// At an explicit offset, so that a write that fails halfway does not shift the frames after it.
static bool write_overflow(Spool *spool, Slice frame) {
    for (size_t done = 0; done < frame.length;) {
        ssize_t length = pwrite(fileno(spool->overflow), frame.data + done, frame.length - done,
                                spool->overflow_size + (int64_t)done);
        if (length <= 0)
            return false;
        done += (size_t)length;
    }
    return true;
}

bool packed_add_frame(Packed *packed, Slice frame, Error *error) {
    Spool *spool = packed->spool;
    if (spool->in_memory + frame.length <= SPOOL_MEMORY) {
        spool->in_memory += frame.length;
        LIST_ADD(&spool->arena, packed->frames,
                 (Frame){copy_slice(&spool->arena, frame), 0, frame.length});
        return true;
    }
    const char *directory = getenv("TMPDIR");
    directory = directory && *directory ? directory : "/tmp";
    if (!(spool->overflow || open_overflow(spool, directory)) || !write_overflow(spool, frame))
        return FAIL_SYSTEM(error, "cannot write a temporary file in '%s': %s", directory,
                           strerror(errno));
    LIST_ADD(&spool->arena, packed->frames, (Frame){NULL, spool->overflow_size, frame.length});
    spool->overflow_size += (int64_t)frame.length;
    return true;
}

Slice packed_frame(const Packed *packed, size_t number, Text *buffer, Error *error) {
    Frame frame = packed->frames.items[number];
    if (frame.memory)
        return (Slice){frame.memory, frame.size};
    buffer->data = arena_resize(buffer->arena, buffer->data, frame.size, 1);
    if (pread(fileno(packed->spool->overflow), buffer->data, frame.size, frame.offset) ==
        (ssize_t)frame.size)
        return (Slice){buffer->data, frame.size};
    FAIL_SYSTEM(error, "cannot read a temporary file: %s", strerror(errno));
    return slice("");
}

static void pack_block(Packer *packer, Error *error) {
    if (!packer->block) {
        packer->block = arena_resize(&packer->arena, NULL, BLOCK_BYTES, 1);
        packer->frame = arena_resize(&packer->arena, NULL, ZSTD_COMPRESSBOUND(BLOCK_BYTES), 1);
    }
    packer->unread =
        (Slice){packer->block, stream_fill(packer->source, packer->block, BLOCK_BYTES, error)};
    packer->ended = packer->unread.length < BLOCK_BYTES;
    if (!packer->unread.length)
        return;
    hasher_add(packer->hasher, packer->unread);
    packer->packed->size += (int64_t)packer->unread.length;
    size_t size =
        ZSTD_compressCCtx(packer->compressor, packer->frame, ZSTD_COMPRESSBOUND(BLOCK_BYTES),
                          packer->block, packer->unread.length, LEVEL);
    if (ZSTD_isError(size))
        FAIL_SYSTEM(error, "cannot compress: %s", ZSTD_getErrorName(size));
    else
        packed_add_frame(packer->packed, (Slice){packer->frame, size}, error);
}

static size_t read_through(void *source, char *buffer, size_t size, Error *error) {
    Packer *packer = source;
    if (!packer->unread.length && !packer->ended)
        pack_block(packer, error);
    if (packer->unread.length && !failed(error))
        return stream_fill(memory_stream(&packer->unread), buffer, size, error);
    // A run of a thousand files must not hold a thousand blocks.
    arena_release(&packer->arena, packer->block);
    arena_release(&packer->arena, packer->frame);
    packer->block = packer->frame = NULL;
    packer->unread.length = 0;
    return 0;
}

Stream packer_open(Packer *packer, Stream source, Spool *spool, ZSTD_CCtx *compressor) {
    *packer = (Packer){source, packed_new(spool), .compressor = compressor};
    packer->hasher = hasher_new(&packer->arena);
    return (Stream){read_through, packer};
}

Packed *packer_finish(Packer *packer, Error *error) {
    while (!packer->ended && !failed(error))
        pack_block(packer, error);
    packer->packed->hash = hasher_result(packer->hasher);
    return failed(error) ? NULL : packer->packed;
}

void packer_close(Packer *packer) {
    arena_free(&packer->arena);
}

static size_t read_unpacked(void *source, char *buffer, size_t size, Error *error) {
    Unpacker *unpacker = source;
    while (!unpacker->unread.length && unpacker->next_frame < unpacker->packed->frames.count &&
           !failed(error)) {
        unpacker->block = arena_resize(&unpacker->arena, unpacker->block, BLOCK_BYTES, 1);
        Slice frame =
            packed_frame(unpacker->packed, unpacker->next_frame++, &unpacker->frame, error);
        size_t length = ZSTD_decompress(unpacker->block, BLOCK_BYTES, frame.data, frame.length);
        if (ZSTD_isError(length))
            FAIL_SYSTEM(error, "a kept original is damaged: %s", ZSTD_getErrorName(length));
        else
            unpacker->unread = (Slice){unpacker->block, length};
    }
    if (unpacker->unread.length)
        return stream_fill(memory_stream(&unpacker->unread), buffer, size, error);
    unpacker_close(unpacker);
    return 0;
}

Stream unpacker_open(Unpacker *unpacker, const Packed *packed) {
    *unpacker = (Unpacker){.packed = packed, .frame.arena = &unpacker->arena};
    return (Stream){read_unpacked, unpacker};
}

void unpacker_close(Unpacker *unpacker) {
    arena_free(&unpacker->arena);
    unpacker->block = unpacker->frame.data = NULL;
}

bool packed_is_whole(const Packed *packed) {
    Arena scratch = {0};
    Hasher *hasher = hasher_new(&scratch);
    Unpacker unpacker;
    Stream stream = unpacker_open(&unpacker, packed);
    Error error = {0};
    char buffer[1 << 16];
    int64_t size = 0;
    for (size_t got; (got = stream_fill(stream, buffer, sizeof buffer, &error));) {
        hasher_add(hasher, (Slice){buffer, got});
        size += (int64_t)got;
    }
    bool whole = !failed(&error) && size == packed->size &&
                 same_text(hasher_result(hasher).hex, packed->hash.hex);
    unpacker_close(&unpacker);
    arena_free(&scratch);
    return whole;
}
