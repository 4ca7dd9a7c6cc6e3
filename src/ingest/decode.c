#include "ingest/decode.h"

#include <errno.h>
#include <stdlib.h>

enum { INPUT_BYTES = 8192, OUTPUT_BYTES = 4 * INPUT_BYTES };

static iconv_t open_converter(const char *encoding) {
    iconv_t converter = iconv_open("UTF-8", encoding);
    return (intptr_t)converter == -1 ? NULL : converter;
}

bool encoding_exists(const char *encoding) {
    iconv_t converter = open_converter(encoding);
    return converter && iconv_close(converter) == 0;
}

bool needs_decoding(const ReadOptions *options, const char *name, const Format *format) {
    return options->encoding && !(format && format->binary) && !slice_ends(slice(name), ".npy");
}

static size_t read_decoded(void *source, char *buffer, size_t size, Error *error) {
    Decoder *decoder = source;
    while (!decoder->unread.length && !failed(error)) {
        size_t got = stream_fill(decoder->source, decoder->input + decoder->pending,
                                 INPUT_BYTES - decoder->pending, error);
        decoder->pending += got;
        if (!decoder->pending)
            break;
        char *in = decoder->input;
        char *out = decoder->output;
        size_t room = OUTPUT_BYTES;
        bool stuck = !decoder->converter ||
                     (iconv(decoder->converter, &in, &decoder->pending, &out, &room) == SIZE_MAX &&
                      in == decoder->input);
        // Input that ends within a character was cut, which the importers know how to judge.
        if (stuck && decoder->converter && errno == EINVAL && !got)
            break;
        if (stuck)
            FAIL(error, "the text is not in the --encoding '%s'", decoder->encoding);
        memmove(decoder->input, in, decoder->pending);
        decoder->unread = (Slice){decoder->output, OUTPUT_BYTES - room};
    }
    return decoder->unread.length
               ? stream_fill(memory_stream(&decoder->unread), buffer, size, error)
               : 0;
}

Stream decoder_open(Decoder *decoder, Stream source, const char *encoding) {
    *decoder = (Decoder){source, encoding, open_converter(encoding),
                         .input = must_exist(malloc(INPUT_BYTES + OUTPUT_BYTES))};
    decoder->output = decoder->input + INPUT_BYTES;
    return (Stream){read_decoded, decoder};
}

void decoder_close(Decoder *decoder) {
    if (decoder->converter)
        iconv_close(decoder->converter);
    free(decoder->input);
}
