// Copies the runs and decisions of one database into another.
#pragma once

#include "store/runs.h"

typedef struct {
    Arena *arena;
    int64_t added, updated, known, decisions;
    Strings conflicts; // the caller must not commit if there are any
} MergeAccount;

void merge_database(Writer *writer, Store *other, MergeAccount *account);
