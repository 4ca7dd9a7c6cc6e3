#include "base/index.h"

#include "base/hash.h"

typedef struct IndexSlot {
    uint32_t hash;
    uint32_t number_plus_one; // 0 in a free slot
} IndexSlot;

static uint32_t hash_key(Slice key) {
    return (uint32_t)short_hash(key.data, key.length, 0);
}

// The slot that holds the key, or the free one where it belongs.
static IndexSlot *probe(const Index *index, Slice key, uint32_t hash) {
    for (size_t i = hash;; i++) {
        IndexSlot *slot = &index->slots[i & (index->slot_count - 1)];
        if (!slot->number_plus_one)
            return slot;
        if (slot->hash != hash)
            continue;
        Slice held = index->keys.items[slot->number_plus_one - 1];
        if (held.length == key.length && memcmp(held.data, key.data, key.length) == 0)
            return slot;
    }
}

static void grow(Arena *arena, Index *index) {
    IndexSlot *old = index->slots;
    size_t old_count = index->slot_count;
    index->slot_count = old_count ? old_count * 4 : 16;
    index->slots = NEW(arena, IndexSlot, index->slot_count);
    for (size_t i = 0; i < old_count; i++)
        if (old[i].number_plus_one)
            *probe(index, index->keys.items[old[i].number_plus_one - 1], old[i].hash) = old[i];
    arena_release(arena, old);
}

size_t index_add(Arena *arena, Index *index, Slice key) {
    if (index->keys.count * 2 >= index->slot_count)
        grow(arena, index);
    uint32_t hash = hash_key(key);
    IndexSlot *slot = probe(index, key, hash);
    if (!slot->number_plus_one) {
        LIST_ADD(arena, index->keys, (Slice){copy_slice(arena, key), key.length});
        *slot = (IndexSlot){hash, (uint32_t)index->keys.count};
    }
    return slot->number_plus_one - 1;
}

size_t index_find(const Index *index, Slice key) {
    size_t found = index->slot_count ? probe(index, key, hash_key(key))->number_plus_one : 0;
    return found ? found - 1 : NOT_FOUND;
}

bool index_add_new(Arena *arena, Index *index, Slice key) {
    size_t before = index->keys.count;
    return index_add(arena, index, key) == before;
}
