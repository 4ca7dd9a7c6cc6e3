// Turns a pre-order list of depths into a tree: parents, paths and self values.
#include "base/limits.h"
#include "importers/timemory/timemory.h"

static void add_escaped(Text *path, const char *label) {
    for (size_t plain; label[plain = strcspn(label, "/\\")]; label += plain + 1) {
        text_add(path, (Slice){label, plain});
        text_add(path, slice(label[plain] == '/' ? "\\/" : "\\\\"));
    }
    text_add(path, slice(label));
}

static void subtract_child(CallNode *parent, const CallNode *child, bool same_thread) {
    if (isnan(child->inclusive))
        return;
    parent->self -= child->inclusive;
    if (same_thread)
        parent->thread_self -= child->inclusive;
}

bool link_call_tree(Arena *arena, CallNode *nodes, const RawNodes *raw, bool additive, Paths *paths,
                    Error *error) {
    Text path = {.arena = arena};
    for (size_t i = 0; i < raw->count && paths->bytes <= MAX_CALL_PATH_BYTES; i++) {
        CallNode *node = &nodes[i];
        node->position = (int64_t)i;
        node->self = node->thread_self = additive ? node->inclusive : NAN;
        // One stack for all threads: a thread's first call hangs under the call that started it.
        node->parent = i ? (int64_t)i - 1 : NO_INTEGER;
        while (known(node->parent) && nodes[node->parent].depth >= node->depth)
            node->parent = nodes[node->parent].parent;
        path.length = 0;
        if (known(node->parent)) {
            CallNode *parent = &nodes[node->parent];
            subtract_child(parent, node,
                           same_slice(raw->items[node->parent].tag, raw->items[i].tag) &&
                               parent->thread == node->thread);
            text_add(&path, slice(parent->path));
            text_add(&path, slice("/"));
        }
        add_escaped(&path, raw->items[i].label);
        size_t known_paths = paths->index.keys.count;
        size_t number = index_add(arena, &paths->index, text_slice(&path));
        paths->bytes += number == known_paths ? path.length : 0;
        node->path = paths->index.keys.items[number].data;
        // Most labels need no escape, and then the end of the path serves as their copy.
        Slice label = slice(raw->items[i].label);
        node->label = strpbrk(label.data, "/\\") ? copy_slice(arena, label)
                                                 : node->path + path.length - label.length;
    }
    arena_release(arena, path.data);
    return paths->bytes <= MAX_CALL_PATH_BYTES ||
           FAIL(error, "the call paths exceed the limit of 512 MiB");
}
