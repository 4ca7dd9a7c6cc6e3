// Feeds arbitrary bytes to one parser, and what it makes of them to the analysis and the store.
#pragma once

#include "store/store.h"

// A target is a format's name, "archive" or "definitions". A line of "====" starts the next file of
// a format that reads several. Returns how many things were read, and aborts if the store, which
// is left as it was, refuses one.
size_t fuzz_target(const char *target, Slice bytes, Store *store);
