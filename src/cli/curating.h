// What the commands that change a database share.
#pragma once

#include "cli/call.h"
#include "store/decisions.h"

// Opens the database and takes its write lock. Unless this fails, end with writer_commit.
bool begin_curating(Call *call, StoreMode mode, Writer *writer);

// How many series hold values of two dimensions. Pass that to check_no_new_mixture after a change,
// which fails if there are now more.
int64_t count_mixtures(Call *call);
bool check_no_new_mixture(Call *call, int64_t before);

// Adds the decision, or removes it if `removes`. Removing one that is not there fails.
bool decide(Call *call, const Decision *decision, bool removes);
