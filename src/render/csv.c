// CSV that a spreadsheet will not run. A null is an empty cell, and empty text is "".
#include <csv.h>

#include "base/utf8.h"
#include "render/formats.h"

static bool looks_like_formula(Slice text) {
    double number;
    Slice trimmed = slice_trim(text);
    bool risky = (trimmed.length && strchr("=+-@", trimmed.data[0])) || slice_starts(text, "\t") ||
                 slice_starts(text, "\r");
    return risky && !parse_real(text, &number);
}

static void write_text(Arena *arena, FILE *file, Slice bytes) {
    const char *text = utf8_valid(bytes) ? bytes.data : utf8_repaired(arena, bytes);
    if (looks_like_formula(slice(text)))
        text = format_text(arena, "'%s", text);
    if (*text && !strpbrk(text, "\",;\t\r\n\\") && slice_trim(slice(text)).length == strlen(text))
        fputs(text, file);
    else
        csv_fwrite(file, text, strlen(text));
}

void write_csv_row(const RowWriter *writer, const Value *values) {
    FILE *file = writer->output.file;
    Arena scratch = {0};
    FOR_EACH (const Shown, shown, writer->shown) {
        Value value = values[shown->at];
        if (shown != writer->shown.items)
            fputc(',', file);
        if (value.type == VALUE_TEXT)
            write_text(&scratch, file, value.bytes);
        else if (value.type == VALUE_INTEGER)
            fprintf(file, "%lld", (long long)value.integer);
        else if (value.type != VALUE_NULL)
            fputs(exact_text(&scratch, value), file);
    }
    fputc('\n', file);
    arena_free(&scratch);
}
