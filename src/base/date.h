// Dates as people and tools write them, to and from Unix seconds.
#pragma once

#include "base/text.h"

typedef enum { DATES_UNSTATED, DATES_DAY_FIRST, DATES_MONTH_FIRST } DateOrder;

// Reads Unix seconds, ISO 8601, git's dates, and dates with slashes, dots or a month's name. A time
// without a zone is UTC. A date that reads two ways fails unless `order` settles it.
bool parse_time(Slice text, DateOrder order, int64_t *seconds, Error *error);

// "2026-03-01 02:00" and the like, by a strftime format, in UTC.
const char *format_time(Arena *arena, int64_t seconds, const char *format);
