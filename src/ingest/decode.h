// Text in another encoding, as a stream of UTF-8.
#pragma once

#include <iconv.h>

#include "importers/importer.h"

typedef struct {
    Stream source;
    const char *encoding;
    iconv_t converter;
    char *input, *output;
    size_t pending; // bytes of `input` that are not yet converted
    Slice unread;
} Decoder;

bool encoding_exists(const char *encoding);
// Whether --encoding applies to a file.
bool needs_decoding(const ReadOptions *options, const char *name, const Format *format);

Stream decoder_open(Decoder *decoder, Stream source, const char *encoding);
void decoder_close(Decoder *decoder);
