#include "base/hash.h"

#include <inttypes.h>
#include <stdio.h>

#define XXH_STATIC_LINKING_ONLY
#include <xxhash.h>

struct Hasher {
    XXH3_state_t state;
};

static Hash spelled(XXH128_hash_t value) {
    Hash hash;
    snprintf(hash.hex, sizeof hash.hex, "%016" PRIx64 "%016" PRIx64, value.high64, value.low64);
    return hash;
}

Hasher *hasher_new(Arena *arena) {
    // The state needs a stricter alignment than an arena gives.
    const size_t alignment = _Alignof(Hasher);
    char *block = arena_alloc(arena, 1, sizeof(Hasher) + alignment);
    Hasher *hasher = (Hasher *)(block + alignment - (uintptr_t)block % alignment);
    XXH3_128bits_reset(&hasher->state);
    return hasher;
}

void hasher_add(Hasher *hasher, Slice bytes) {
    XXH3_128bits_update(&hasher->state, bytes.data, bytes.length);
}

Hash hasher_result(const Hasher *hasher) {
    return spelled(XXH3_128bits_digest(&hasher->state));
}

uint64_t hasher_short_result(const Hasher *hasher) {
    return XXH3_128bits_digest(&hasher->state).low64;
}

Hash hash_of(Slice bytes) {
    return spelled(XXH3_128bits(bytes.data, bytes.length));
}

uint64_t short_hash(const void *bytes, size_t length, uint64_t seed) {
    return XXH3_64bits_withSeed(bytes, length, seed);
}
