// The bytes of a listed file, wherever they are. A file on disk is open only while it is being
// read.
#pragma once

#include "ingest/listing.h"

typedef struct {
    const Entry *entry;
    int descriptor;
    bool ended;
    int64_t bytes;
    Unpacker unpacker;
} Source;

Stream source_open(Source *source, const Entry *entry);
void source_close(Source *source);
