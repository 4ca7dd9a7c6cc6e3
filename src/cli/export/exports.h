// The forms of `profdb export`, and what they share.
#pragma once

#include "cli/call.h"

bool export_trace(Call *call);
bool export_folded(Call *call);
bool export_tables(Call *call);
bool export_originals(Call *call);

// The run that the argument or the filters name, among these kinds.
bool run_to_export(Call *call, const char *kinds, int64_t *run_id);
// The selected runs after --after, by id. Without filters, excluded runs are among them.
bool runs_to_export(Call *call, Ids *ids);
// The file of --output, or else stdout. Ending it tells whether the whole call went well.
FILE *begin_output(Call *call);
bool end_output(Call *call, FILE *file);
