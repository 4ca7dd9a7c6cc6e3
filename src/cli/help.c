#include "cli/help.h"

#include "render/formats.h"

enum { LONGEST_NAME = 32, OPTION_COLUMN = 26 };

// Edits between two names, counting a swap of neighbours as one.
static size_t distance(const char *a, const char *b) {
    size_t cost[LONGEST_NAME + 1][LONGEST_NAME + 1] = {0};
    size_t rows = strnlen(a, LONGEST_NAME);
    size_t columns = strnlen(b, LONGEST_NAME);
    for (size_t i = 0; i <= rows; i++)
        for (size_t j = 0; j <= columns; j++) {
            size_t best = i && j ? cost[i - 1][j - 1] + (a[i - 1] != b[j - 1]) : i + j;
            best = i && cost[i - 1][j] + 1 < best ? cost[i - 1][j] + 1 : best;
            best = j && cost[i][j - 1] + 1 < best ? cost[i][j - 1] + 1 : best;
            bool swapped = i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1];
            cost[i][j] = swapped && cost[i - 2][j - 2] + 1 < best ? cost[i - 2][j - 2] + 1 : best;
        }
    return cost[rows][columns];
}

const Command *find_command(const char *name, Error *error) {
    const char *nearest = NULL;
    size_t least = strlen(name) > 4 ? 3 : 2;
    for (const CommandGroup *group = COMMAND_GROUPS; group->title; group++)
        for (const Command *const *command = group->commands; *command; command++) {
            if (same_text((*command)->name, name))
                return *command;
            size_t edits = strlen(name) > 2 && slice_starts(slice((*command)->name), name)
                               ? 1
                               : distance(name, (*command)->name);
            nearest = edits < least ? (*command)->name : nearest;
            least = edits < least ? edits : least;
        }
    if (nearest)
        FAIL(error, "there is no command '%s': did you mean '%s'?", name, nearest);
    FAIL(error, "there is no command '%s': 'profdb --help' lists them", name);
    return NULL;
}

void print_overview(Output output) {
    fputs("profdb: " PROFDB_SUMMARY
          "\n\nUsage: profdb COMMAND [options]\n       profdb --version\n",
          output.file);
    for (const CommandGroup *group = COMMAND_GROUPS; group->title; group++) {
        fprintf(output.file, "\n%s:\n", group->title);
        for (const Command *const *command = group->commands; *command; command++)
            fprintf(output.file, "  %-16s%s\n", (*command)->name, (*command)->summary);
    }
    fputs("\n'profdb COMMAND --help' tells more. Exit status: 0 done, 1 a check found something,\n"
          "2 wrong usage or bad input, 3 the database or the system failed.\n",
          output.file);
}

static void print_option(Arena *arena, Output output, const Option *item) {
    const char *usage = format_text(arena, "  --%s %s", item->name, slice(item->argument).data);
    if (strlen(usage) + 2 > OPTION_COLUMN) {
        fprintf(output.file, "%s\n", usage);
        usage = "";
    }
    fprintf(output.file, "%-*s", OPTION_COLUMN, usage);
    write_wrapped(output, item->help, OPTION_COLUMN);
}

void print_command_help(Output output, const Command *command) {
    Arena arena = {0};
    output.width = output.width < 100 ? output.width : 100;
    fprintf(output.file, "profdb %s: %s\n\nUsage: profdb %s%s%s [options]\n\n", command->name,
            command->summary, command->name, *command->arguments ? " " : "", command->arguments);
    for (Slice rest = slice(command->details); rest.length;) {
        const char *line = copy_slice(&arena, slice_take_line(&rest));
        if (*line == ' ')
            fprintf(output.file, "%s\n", line);
        else
            write_wrapped(output, line, 0);
    }
    fputs("\nOptions:\n", output.file);
    Options options = options_of(&arena, command);
    FOR_EACH (const Option *const, item, options)
        print_option(&arena, output, *item);
    fputs("\nExample:\n", output.file);
    for (Slice rest = slice(command->example); rest.length;)
        fprintf(output.file, "  %s\n", copy_slice(&arena, slice_take_line(&rest)));
    arena_free(&arena);
}
