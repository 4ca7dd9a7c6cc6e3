// gzip and zstd, as a stream.
//
// libarchive could do both, but it does not check gzip's CRC, and a flipped bit would then import
// as a different number.
#pragma once

#include <zlib.h>
#include <zstd.h>

#include "base/stream.h"

typedef struct {
    Stream source;
    ZSTD_DStream *zstd; // NULL for gzip
    z_stream gzip;
    char *buffer;
    Slice input;
    bool between_frames;
} Decompressor;

bool is_compressed(Slice head);
Stream decompressor_open(Decompressor *decompressor, Stream source, Slice head);
void decompressor_close(Decompressor *decompressor);
