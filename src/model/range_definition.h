// Which two marks bound a range, read from Opticks' `from:to ## label` lines.
#pragma once

#include "base/record.h"

// The built-in definition that the launches are read from, whether or not it has been removed.
#define LAUNCH_DEFINITION 6

// Which marks one end of a range matches.
typedef struct {
    // Without its event tag. With `numbered`, a printf pattern for a number in the name itself.
    const char *name;
    const char *side; // NULL for any
    int64_t event;    // set when the line spelled one tag out
    bool per_event;   // the tag was a pattern, so that each event has its own range
    bool numbered;
} RangeEnd;

typedef struct {
    int64_t definition_id;
    const char *label, *spec;
    RangeEnd from, to;
    const char *from_fallback; // stands in for `from` in a run that lacks it
    bool active;
} RangeDefinition;
typedef LIST(RangeDefinition) RangeDefinitions;

extern const Shape RANGE_DEFINITION;

// Fails, saying why, on a line that could match nothing.
bool parse_range_definition(Arena *arena, Slice line, RangeDefinition *definition, Error *error);
// The number in `name` if a numbered pattern spells it so, or else NO_INTEGER.
int64_t pattern_number(const char *pattern, Slice name);
// What a numbered pattern spells for a number.
const char *pattern_name(Arena *arena, const char *pattern, int64_t number);
