// libFuzzer's entry points. PROFDB_FUZZ_TARGET names the target; scripts/fuzz runs them all.
#include <stdlib.h>

#include "base/utf8.h"
#include "targets.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    // libFuzzer passes no context, and a store takes too long to make for each input.
    static Store store;
    static Error error;
    if (!store.handle) {
        utf8_start();
        store_open(&store, "scratch", STORE_SCRATCH, 0, &error);
    }
    fuzz_target(getenv("PROFDB_FUZZ_TARGET"), (Slice){(const char *)data, size}, &store);
    return 0;
}
