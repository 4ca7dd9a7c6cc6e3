// What the Opticks importers share.
#pragma once

#include "importers/importer.h"

// Reads a profile CSV as strictly, and as loosely, as check_event_timing_profile.py. `check` sees
// each row's name and readings, and stops the reading by failing.
typedef bool (*MarkCheck)(void *context, Slice name, const Mark *mark, int64_t line, Error *error);
bool read_profile_csv_like_script(Stream stream, MarkCheck check, void *context, Error *error);

// Reads the value of a `name:value` line as a triplet or as six fields. The note after a '#' goes
// to `note`.
bool parse_mark_value(Slice value, Mark *mark, Slice *note);
// Reads `name:value` lines into the run: context always, and marks if `take_marks` is set.
bool read_mark_text(File *file, Run *run, bool take_marks);

// Keeps a `key:value` line of run_meta.txt if it is on the allow-list.
void keep_opticks_context(Run *run, Slice key, Slice value);
// Claims a directory's run_meta.txt and its event folders.
Claim claim_opticks_context(const char *name, const File *neighbour, const ReadOptions *options);
// Reads what claim_opticks_context claimed, labels the run from it, and adds the run to the bundle.
void finish_opticks_run(Bundle *bundle, Run *run);
// Adds the event of one folder to the run.
void read_event_folder(File *file, Run *run);
