// Shared within the store only.
#pragma once

#include "store/store.h"

typedef struct Prepared {
    struct sqlite3_stmt *statement;
    const char *rest; // the text after it
} Prepared;

bool bind_value(struct sqlite3_stmt *statement, int number, Value value);
