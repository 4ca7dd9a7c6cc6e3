// What commands share: their options, the database, the selected runs, and printing.
#pragma once

#include "cli/command.h"
#include "model/run.h"

// NULL if there is none.
const char *first_argument(const Call *call);
// The last value given, "" for a switch, or NULL.
const char *option(const Call *call, const char *name);
Strings option_values(Call *call, const char *name);
// These leave the value as it is if the option was not given.
bool option_count(Call *call, const char *name, int64_t least, int64_t *value);
bool option_percent(Call *call, const char *name, double *value);
bool parse_percent(Call *call, const char *text, double *value);
// Reads each KEY=VALUE of an option.
bool option_pairs(Call *call, const char *name, Pairs *pairs);
// For READS_FILES and LABELS_RUNS.
bool read_options(Call *call, ReadOptions *options);
bool label_options(Call *call, Labels *labels);

const char *database_path(const Call *call);
bool open_database(Call *call, Store *store, const char *path, StoreMode mode);

// The filters as given. `has_filters` tells whether there are any.
bool read_selection(Call *call, Selection *selection);
bool has_filters(const Call *call);
// The selected runs of these kinds, oldest first. Filters that match no run at all fail; if they
// only match none of these kinds, that is said on stderr. NULL stands for every kind.
bool selected_runs(Call *call, const char *kinds, Ids *ids);
// The same, for a check or a change, which must not pass on nothing.
bool require_runs(Call *call, const char *kinds, Ids *ids);
// The run that an argument names: its id, or "latest" or NULL for the newest that is selected.
bool named_run(Call *call, const char *argument, const char *kinds, int64_t *run_id);

// Writes a query's rows.
void print_rows(Call *call, Query query, const Column *layout);
// Writes a report whose only parameter is :runs.
void print_report(Call *call, const char *sql, Ids run_ids, const Column *layout);
// "run 7: suite on machine, 2026-03-01 02:00, commit 1a2b3c4d5e (source)"
const char *run_title(Call *call, int64_t run_id);

// One line on stdout, or on stderr after "profdb: ". Both are made safe for a terminal.
PRINTF_LIKE(1) void say(const char *format, ...);
PRINTF_LIKE(1) void complain(const char *format, ...);
// "path:line: message" on stderr.
void complain_about(const char *path, const Error *error);
// Fails with this status and no further message.
bool fail_quietly(Call *call, Status status);

// A file for a command's result; stdout for NULL or "-". Closing it fails if anything could not be
// written.
FILE *create_file(Call *call, const char *path);
bool close_file(Call *call, FILE *file, const char *path);
// Makes a directory and those above it.
bool make_directory(Call *call, const char *path);
