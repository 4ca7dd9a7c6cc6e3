#include "base/arena.h"

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/error.h"

// Each block is its own allocation, so that lists grow in place and sanitizers see their edges.
typedef struct ArenaBlock {
    _Alignas(max_align_t) struct ArenaBlock *newer;
    struct ArenaBlock *older;
} ArenaBlock;

void *must_exist(void *allocated) {
    if (!allocated) {
        fputs("profdb: out of memory\n", stderr);
        _Exit(STATUS_SYSTEM);
    }
    return allocated;
}

static ArenaBlock *detach(Arena *arena, void *payload) {
    if (!payload)
        return NULL;
    ArenaBlock *block = (ArenaBlock *)payload - 1;
    if (block->newer)
        block->newer->older = block->older;
    else
        arena->newest = block->older;
    if (block->older)
        block->older->newer = block->newer;
    return block;
}

void *arena_resize(Arena *arena, void *block, size_t count, size_t size) {
    size_t bytes;
    if (__builtin_mul_overflow(count, size, &bytes) || bytes > SIZE_MAX / 2)
        must_exist(NULL);
    ArenaBlock *resized = must_exist(realloc(detach(arena, block), sizeof *resized + bytes));
    *resized = (ArenaBlock){.older = arena->newest};
    if (arena->newest)
        arena->newest->newer = resized;
    arena->newest = resized;
    return resized + 1;
}

void *arena_alloc(Arena *arena, size_t count, size_t size) {
    return memset(arena_resize(arena, NULL, count, size), 0, count * size);
}

void arena_release(Arena *arena, void *block) {
    free(detach(arena, block));
}

void arena_free(Arena *arena) {
    while (arena->newest) {
        ArenaBlock *block = arena->newest;
        arena->newest = block->older;
        free(block);
    }
}

void *arena_make_room(Arena *arena, void *items, size_t count, size_t *capacity, size_t size) {
    if (items && count < *capacity)
        return items;
    *capacity = count < 4 ? 4 : count * 2;
    return arena_resize(arena, items, *capacity, size);
}

void sort_items(void *items, size_t count, size_t size,
                int (*compare)(const void *, const void *)) {
    if (count > 1)
        qsort(items, count, size, compare);
}
