// The bash completion script. It needs nothing from the bash-completion package.
#include "cli/help.h"

static const char OPENING[] =
    "# Completion for profdb, as written by 'profdb help --completion'.\n"
    "_profdb() {\n"
    "    local word=${COMP_WORDS[COMP_CWORD]} previous=${COMP_WORDS[COMP_CWORD-1]}\n"
    "    local at=1 options= choices=\n"
    "    if [[ ${COMP_WORDS[1]} == --db ]]; then\n"
    "        [[ ${COMP_WORDS[2]-} == = ]] && at=4 || at=3\n"
    "    fi\n"
    "    [[ $previous == = ]] && previous=${COMP_WORDS[COMP_CWORD-2]}\n"
    "    [[ $word == = ]] && word=\n";

// An empty answer makes bash complete file names.
static const char CLOSING[] = "    esac\n"
                              "    if ((COMP_CWORD == at)); then\n"
                              "        choices=\"$commands --help --version\"\n"
                              "    elif [[ $word == -* ]]; then\n"
                              "        choices=$options\n"
                              "    elif [[ ${COMP_WORDS[at]-} == help ]]; then\n"
                              "        choices=$commands\n"
                              "    fi\n"
                              "    mapfile -t COMPREPLY < <(compgen -W \"$choices\" -- \"$word\")\n"
                              "}\n"
                              "complete -o default -F _profdb profdb\n";

// "table|csv" lists words to choose from, and "NAME" only stands for a value.
static const char *choices_of(Arena *arena, const char *argument) {
    if (!argument || !strchr(argument, '|'))
        return NULL;
    char *choices = copy_text(arena, argument);
    for (char *at = choices; (at = strchr(at, '|'));)
        *at = ' ';
    return choices;
}

static void write_case(FILE *file, const Command *command) {
    Arena arena = {0};
    Options options = options_of(&arena, command);
    fprintf(file, "    %s)\n        options='", command->name);
    FOR_EACH (const Option *const, item, options)
        fprintf(file, "%s--%s", item == options.items ? "" : " ", (*item)->name);
    fputs("'\n", file);
    FOR_EACH (const Option *const, item, options) {
        const char *choices = choices_of(&arena, (*item)->argument);
        if (choices)
            fprintf(file, "        [[ $previous == --%s ]] && choices='%s'\n", (*item)->name,
                    choices);
    }
    fputs("        ;;\n", file);
    arena_free(&arena);
}

void print_completion(FILE *file) {
    fprintf(file, "%s    local commands='", OPENING);
    for (const CommandGroup *group = COMMAND_GROUPS; group->title; group++)
        for (const Command *const *command = group->commands; *command; command++)
            fprintf(file, "%s ", (*command)->name);
    fputs("'\n    case ${COMP_WORDS[at]-} in\n", file);
    for (const CommandGroup *group = COMMAND_GROUPS; group->title; group++)
        for (const Command *const *command = group->commands; *command; command++)
            write_case(file, *command);
    fputs(CLOSING, file);
}
