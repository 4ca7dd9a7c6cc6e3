// Reads stored runs again from their kept originals, as after a fix to an importer.
#pragma once

#include "store/runs.h"

// Replaces the facts and summaries of each run that is not pruned, and no decision. Fails on the
// first whose originals no longer give it.
bool reparse_runs(Writer *writer, Ids run_ids);
