// Canonical units, so that a series stays whole when its producer changes from ms to us.
#pragma once

#include "base/text.h"

typedef struct {
    const char *name; // "ns", "bytes", "bytes/s"... or the unit as written if it is not known
    double factor;    // multiplies a value into that unit
} Unit;

Unit canonical_unit(Arena *arena, const char *written);
// Whether a canonical unit counts something per second, of which more is usually better.
bool is_rate(const char *unit);
