// JSON through cJSON, with exact numbers.
#pragma once

#include <cjson/cJSON.h>
#include <stdio.h>

#include "base/record.h"

// cJSON's own numbers are doubles, which would round a 64-bit integer.
cJSON *json_from_value(Value value);
// Adds a member. The key is borrowed, so it must outlive the object.
void json_put(cJSON *object, const char *key, Value value);
// The item on one line. Deletes it.
const char *json_text(Arena *arena, cJSON *item);
// Writes the item on one line, without an ending, and deletes it.
void json_write(FILE *file, cJSON *item);
