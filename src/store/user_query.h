// A query that a user wrote: read-only, and with median, percentile and stddev.
#pragma once

#include "store/store.h"

// `sql` must be one statement. Each of its parameters takes the value of that name, a number where
// it reads as one. A query that reads fine is returned; it is finalised with the store.
Query start_user_query(Store *store, const char *sql, const Pairs *values);
// Makes a failure of the query's own, rather than the file's, count as bad input.
void blame_user_query(Store *store);
