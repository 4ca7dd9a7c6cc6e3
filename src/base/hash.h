// Content hashes: XXH3-128, spelled as 32 hexadecimal digits.
#pragma once

#include <stdint.h>

#include "base/text.h"

typedef struct {
    char hex[33];
} Hash;

typedef struct Hasher Hasher;

Hasher *hasher_new(Arena *arena);
void hasher_add(Hasher *hasher, Slice bytes);
// The hash of everything added so far. More may be added afterwards.
Hash hasher_result(const Hasher *hasher);
uint64_t hasher_short_result(const Hasher *hasher);

Hash hash_of(Slice bytes);
uint64_t short_hash(const void *bytes, size_t length, uint64_t seed);
