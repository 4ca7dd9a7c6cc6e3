// Where a run belongs in the history.
#pragma once

#include "base/date.h"
#include "base/record.h"

typedef struct {
    const char *suite, *machine, *branch, *commit_id;
    int64_t commit_time, time;
    const char *time_source; // flag, profdb.json, layout, content, file or edit
    Pairs tags;
} Labels;

#define NO_LABELS ((Labels){.commit_time = NO_INTEGER, .time = NO_INTEGER})
#define DEFAULT_SUITE "default"
#define DEFAULT_MACHINE "unknown"

// Sets the label that a flag, a profdb.json member or a layout field calls `name`. Any other name
// is a tag. An empty value sets nothing.
bool labels_set(Arena *arena, Labels *labels, const char *name, const char *value, DateOrder order,
                Error *error);
// Sets a tag, whatever its name. An empty value sets nothing.
void labels_tag(Arena *arena, Labels *labels, const char *name, const char *value);
// Gives each label that is still missing the fallback's value.
void labels_fill(Arena *arena, Labels *labels, const Labels *fallback, const char *time_source);
// The name of the first label that both have and that differs, or NULL.
const char *labels_conflict(const Labels *a, const Labels *b);
// The labels without those that are only defaults.
Labels stated_labels(Labels labels);
