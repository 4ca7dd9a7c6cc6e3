// The forms of `profdb export`, and what they share.
#pragma once

#include "cli/call.h"

bool export_trace(Call *call);
bool export_folded(Call *call);
bool export_tables(Call *call);
bool export_originals(Call *call);

// The selected runs after --after, by id. Without filters, excluded runs are among them.
bool runs_to_export(Call *call, Ids *ids);
