// What people have decided: definitions, accepted changes, renames and the order of commits.
#pragma once

#include "model/commit_order.h"
#include "model/range_definition.h"
#include "store/runs.h"

// schema/001_warehouse.sql lists the kinds. A NULL suite or machine means any.
typedef struct {
    const char *kind, *subject, *suite, *machine, *commit_id, *value, *reason;
} Decision;
typedef LIST(Decision) Decisions;

extern const Shape DECISION;

// Oldest first.
Decisions load_decisions(Store *store, Arena *arena);
void add_decision(Store *store, const Decision *decision);
// Returns whether there was one.
bool remove_decision(Store *store, const Decision *decision);

RangeDefinitions load_range_definitions(Store *store, Arena *arena);
// Sets the definition's id, and returns whether it was not in force before.
bool add_range_definition(Store *store, RangeDefinition *definition);
// Derives the summaries of these runs again from their facts. A pruned run keeps what it has.
void resummarize_runs(Writer *writer, Ids run_ids);

CommitLog load_commits(Store *store, Arena *arena);
void replace_commits(Store *store, CommitLog commits);
