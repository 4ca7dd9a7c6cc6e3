// The lists of a run, each with its statements. Shared within the store only.
#pragma once

#include "store/runs.h"

typedef struct {
    const char *name;
    unsigned group; // a RunParts
    const Shape *shape;
    size_t items, count, capacity; // offsets within Run
    const char *insert, *load;
} Part;

// Ends with a part without a name.
extern const Part RUN_PARTS[];

Records part_records(const Part *part, const Run *run);
