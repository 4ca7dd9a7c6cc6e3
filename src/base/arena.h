// Memory that is released all at once, and growable lists that live in it.
//
//     Arena arena = {0};
//     LIST(double) values = {0};
//     LIST_ADD(&arena, values, 1.5);
//     FOR_EACH (double, value, values) ...
//     arena_free(&arena);
//
// Running out of memory ends the program with status 3, so no caller checks for it.
#pragma once

#include <stddef.h>

typedef struct {
    struct ArenaBlock *newest;
} Arena;

// Returns `count` zeroed items.
void *arena_alloc(Arena *arena, size_t count, size_t size);
// Resizes a block of this arena, or makes one from NULL. New bytes are not zeroed.
void *arena_resize(Arena *arena, void *block, size_t count, size_t size);
// Releases one block early. NULL is allowed.
void arena_release(Arena *arena, void *block);
// Releases everything, and leaves the arena ready for reuse.
void arena_free(Arena *arena);
// Returns `items` with room for one more than `count`.
void *arena_make_room(Arena *arena, void *items, size_t count, size_t *capacity, size_t size);

// Passes on what a library allocated, or ends the program if that is NULL.
void *must_exist(void *allocated);

// qsort that accepts an empty array at NULL.
void sort_items(void *items, size_t count, size_t size, int (*compare)(const void *, const void *));

#define NEW(arena, Type, count) ((Type *)arena_alloc(arena, count, sizeof(Type)))
#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))
#define COMPARE(a, b) (((a) > (b)) - ((a) < (b)))

#define LIST(Type)              \
    struct {                    \
        Type *items;            \
        size_t count, capacity; \
    }

// Appends a value, and yields the address of the new item.
#define LIST_ADD(arena, list, ...)                                                       \
    ((list).items = arena_make_room(arena, (list).items, (list).count, &(list).capacity, \
                                    sizeof *(list).items),                               \
     (list).items[(list).count] = (__VA_ARGS__), (list).items + (list).count++)
#define LIST_LAST(list) ((list).items[(list).count - 1])
#define LIST_SORT(list, compare) \
    sort_items((list).items, (list).count, sizeof *(list).items, compare)
#define FOR_EACH(Type, item, list) \
    for (Type *item = (list).items; item && item < (list).items + (list).count; item++)

typedef LIST(const char *) Strings;
typedef LIST(double) Doubles;
