// Replays corpus/TARGET/*: each seed must be read, and what fuzzing once found must do no harm.
#include <stdio.h>

#include "base/stream.h"
#include "base/utf8.h"
#include "targets.h"

int main(int count, char **paths) {
    utf8_start();
    Error error = {0};
    Store store;
    Arena arena = {0};
    store_open(&store, "scratch", STORE_SCRATCH, 0, &error);
    for (int i = 1; i < count && !failed(&error); i++) {
        Slice bytes;
        const char *target = path_name(copy_slice(&arena, path_directory(paths[i])));
        if (read_text_file(paths[i], &arena, &bytes, &error) &&
            !fuzz_target(target, bytes, &store) && slice_starts(slice(path_name(paths[i])), "seed"))
            FAIL(&error, "nothing was read of %s", paths[i]);
    }
    store_close(&store);
    arena_free(&arena);
    printf("%d inputs: %s\n", count - 1, failed(&error) ? error.message : "ok");
    return failed(&error) || count < 2;
}
