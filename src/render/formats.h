// The four formats behind RowWriter. Shared within src/render only.
#pragma once

#include "base/index.h"
#include "render/rows.h"

typedef struct Shown {
    Column column;
    size_t at; // among the row's values
    size_t width;
    bool used, numeric;
} Shown;

typedef struct Row {
    const char *group, *note;
    const char **cells; // by shown column; NULL for a null
} Row;

// A value as programs read it; NULL for a null.
const char *exact_text(Arena *arena, Value value);

void write_csv_row(const RowWriter *writer, const Value *values);
void write_json_row(const RowWriter *writer, const Value *values);
void write_table(RowWriter *writer);
void write_markdown(RowWriter *writer);

// Writes text that is safe for a terminal, breaking lines at blanks. The first line is taken to be
// at `indent` already.
void write_wrapped(Output output, const char *text, size_t indent);
