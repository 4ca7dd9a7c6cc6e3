// Pairs marks into ranges, exactly as the `ranges` view does.
//
// In time order, a `from` opens a range and a `to` closes the open one. A `from` that is followed
// by another, and a `to` with nothing open, stay unpaired. An end whose tag is a pattern does this
// for each event apart.
#pragma once

#include "model/profile.h"
#include "model/range_definition.h"

typedef struct {
    uint32_t from, to; // in Profile.marks
} MarkPair;
typedef LIST(MarkPair) MarkPairs;

// Appends the definition's ranges to `pairs`, and returns how many marks match its `from`.
size_t pair_marks(Arena *arena, const Profile *profile, MarksByName groups,
                  const RangeDefinition *definition, MarkPairs *pairs);
