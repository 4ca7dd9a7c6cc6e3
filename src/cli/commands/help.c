#include "cli/help.h"

static bool run(Call *call) {
    if (!call->arguments.count) {
        print_overview(call->output);
        return true;
    }
    const Command *command = find_command(call->arguments.items[0], &call->error);
    if (command)
        print_command_help(call->output, command);
    return command != NULL;
}

const Command HELP_COMMAND = {
    "help",
    "[COMMAND]",
    0,
    1,
    .summary = "list the commands, or explain one",
    .details = "The same as --help.",
    .example = "profdb help import",
    .run = run,
};
