// The manual page, in roff.
#include <ctype.h>

#include "cli/help.h"

static const char OPENING[] =
    ".TH PROFDB 1 \"\" \"profdb " PROFDB_VERSION "\" \"User Commands\"\n.nh\n.ad l\n"
    ".SH NAME\nprofdb \\- " PROFDB_SUMMARY "\n"
    ".SH SYNOPSIS\n.B profdb\n.I COMMAND\n[options]\n.br\n.B profdb \\-\\-version\n"
    ".SH DESCRIPTION\n"
    "profdb loads the profiles that CI jobs leave behind into one SQLite file, and tells what "
    "leaks,\n"
    "what an A/B switch changed, and when something got slower.\n"
    "Results go to standard output, and complaints to standard error.\n";

static const char CLOSING[] =
    ".SH ENVIRONMENT\n"
    ".TP\n.B PROFDB_DB\nThe database, unless \\-\\-db names one.\n"
    ".TP\n.B NO_COLOR\nUnless it is empty, no colour is used even on a terminal.\n"
    ".TP\n.B COLUMNS\nThe width that tables are fitted to.\n"
    ".SH EXIT STATUS\n"
    ".TP\n.B 0\nDone.\n.TP\n.B 1\nA check found something.\n"
    ".TP\n.B 2\nWrong usage or bad input.\n.TP\n.B 3\nThe database or the system failed.\n"
    ".SH SEE ALSO\n.BR sqlite3 (1)\n";

// Hyphens and quotes stay ASCII, so that a command can be copied from the page.
static void write_text(FILE *file, Slice text) {
    fputs("\\&", file);
    for (size_t i = 0; i < text.length; i++) {
        char c = text.data[i];
        const char *escaped = c == '\\' ? "\\e" : c == '-' ? "\\-" : c == '\'' ? "\\(aq" : NULL;
        if (escaped)
            fputs(escaped, file);
        else
            fputc(c, file);
    }
    fputc('\n', file);
}

static void write_details(FILE *file, const char *details) {
    for (Slice rest = slice(details); rest.length;) {
        Slice line = slice_take_line(&rest);
        // Roff keeps the indent of a line that starts with a blank, and breaks before it.
        fputs(line.length ? ".br\n" : ".PP\n", file);
        if (line.length)
            write_text(file, line);
    }
}

static void write_command(FILE *file, const Command *command) {
    Arena arena = {0};
    fputs(".SS\n", file);
    write_text(file, slice(format_text(&arena, "profdb %s %s", command->name, command->arguments)));
    write_text(file, slice(format_text(&arena, "%c%s.", toupper((unsigned char)*command->summary),
                                       command->summary + 1)));
    fputs(".PP\n", file);
    write_details(file, command->details);
    Options options = options_of(&arena, command);
    FOR_EACH (const Option *const, item, options) {
        fputs(".TP\n", file);
        write_text(file, slice(format_text(&arena, "--%s %s", (*item)->name,
                                           slice((*item)->argument).data)));
        write_text(file, slice((*item)->help));
    }
    fputs(".PP\nExample:\n.RS\n", file);
    write_details(file, command->example);
    fputs(".RE\n", file);
    arena_free(&arena);
}

void print_manual(FILE *file) {
    fputs(OPENING, file);
    for (const CommandGroup *group = COMMAND_GROUPS; group->title; group++) {
        fputs(".SH COMMANDS TO ", file);
        for (const char *letter = group->title; *letter; letter++)
            fputc(toupper((unsigned char)*letter), file);
        fputc('\n', file);
        for (const Command *const *command = group->commands; *command; command++)
            write_command(file, *command);
    }
    fputs(CLOSING, file);
}
