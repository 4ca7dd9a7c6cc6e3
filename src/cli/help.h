// Help, from the descriptions of the commands.
#pragma once

#include "cli/command.h"

#define PROFDB_SUMMARY "a warehouse for profiling results"

// Fails, suggesting the nearest name, if there is no such command.
const Command *find_command(const char *name, Error *error);

void print_overview(Output output);
void print_command_help(Output output, const Command *command);
void print_manual(FILE *file);
void print_completion(FILE *file);
