// GitHub's tables.
#include "render/escape.h"
#include "render/formats.h"

static void write_heading(RowWriter *writer, bool with_notes) {
    FILE *file = writer->output.file;
    FOR_EACH (const Shown, shown, writer->shown)
        if (shown->used)
            fprintf(file, "| %s ", for_markdown(&writer->arena, slice(shown->column.heading)));
    fputs(with_notes ? "| note |\n" : "|\n", file);
    FOR_EACH (const Shown, shown, writer->shown)
        if (shown->used)
            fputs(shown->numeric ? "|--:" : "|---", file);
    fputs(with_notes ? "|---|\n" : "|\n", file);
}

void write_markdown(RowWriter *writer) {
    FILE *file = writer->output.file;
    bool with_notes = false;
    FOR_EACH (const Row, row, writer->rows)
        with_notes |= row->note != NULL;
    FOR_EACH (const Row, row, writer->rows) {
        bool first = row == writer->rows.items;
        if (first || !same_text(row->group, row[-1].group)) {
            if (row->group)
                fprintf(file, "%s#### %s\n\n", first ? "" : "\n", row->group);
            write_heading(writer, with_notes);
        }
        FOR_EACH (const Shown, shown, writer->shown)
            if (shown->used)
                fprintf(file, "| %s ", slice(row->cells[shown - writer->shown.items]).data);
        if (with_notes)
            fprintf(file, "| %s ", slice(row->note).data);
        fputs("|\n", file);
    }
}
