// JSON through cJSON, made safe for what profilers write: 64-bit integers, bare NaN and Infinity,
// repeated keys, and trees deeper than cJSON can hold.
#pragma once

#include <cjson/cJSON.h>

#include "base/number.h"
#include "base/stream.h"

typedef struct {
    cJSON *root;   // the caller deletes it
    bool too_deep; // whatever lay past cJSON's nesting limit reads as null
} Json;

// Members to leave out before cJSON sees them, which saves most of its work.
typedef struct {
    int from_depth;          // the document's own members are at depth 1
    const char *const *keys; // ends with NULL
} JsonUnread;

// `unread` may be NULL.
bool json_parse(Slice text, const JsonUnread *unread, Json *json, Error *error);
bool json_read(Stream stream, const JsonUnread *unread, Json *json, Error *error);
// Consumes `{"key":` from the head of a file, and returns the key; empty if that is not there.
Slice json_take_first_key(Slice *head);

// Each of these accepts NULL, and anything of another type, as "no value".
const cJSON *json_member(const cJSON *object, const char *key);
// Of a repeated key, the one that Python would keep.
const cJSON *json_last_member(const cJSON *object, const char *key);
const cJSON *json_first(const cJSON *container);
const char *json_string(const cJSON *value);
double json_real(const cJSON *value);
int64_t json_integer(const cJSON *value);
// A string, number or boolean as text, with every digit of a long integer.
const char *json_scalar(Arena *arena, const cJSON *value);

#define JSON_EACH(item, container) \
    for (const cJSON *item = json_first(container); item; item = item->next)
