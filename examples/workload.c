// A small simulation that records a real profile of itself, and can be told to leak.
//
//     workload PROFILE.csv [--leak]
#include <stdbool.h>
#include <stdint.h>
#include <string.h>

#include "profdb_recorder.h"

enum { EVENTS = 60, PHOTONS = 100000, STEPS = 8, HIT_BYTES = 256 * 1024 };

typedef struct Hits {
    struct Hits *earlier;
    unsigned char cells[HIT_BYTES];
} Hits;

// Each photon takes a random walk, and is counted in the cell where it ends.
static void propagate(Hits *hits, uint64_t *random) {
    for (int photon = 0; photon < PHOTONS; photon++) {
        uint64_t place = 0;
        for (int step = 0; step < STEPS; step++) {
            *random = *random * 6364136223846793005U + 1442695040888963407U;
            place += *random >> 40;
        }
        hits->cells[place % HIT_BYTES]++;
    }
}

int main(int count, char **words) {
    bool leaks = count == 3 && strcmp(words[2], "--leak") == 0;
    if (count != 2 && !leaks) {
        fputs("usage: workload PROFILE.csv [--leak]\n", stderr);
        return 2;
    }
    ProfdbRecorder recorder;
    if (profdb_open(&recorder, words[1]) != 0) {
        perror(words[1]);
        return 1;
    }
    uint64_t random = 1;
    Hits *hits = NULL;
    for (long event = 0; event < EVENTS; event++) {
        profdb_begin_event(&recorder, event);
        // The fault: each event gets a new buffer, and the old ones are kept until the very end.
        Hits *earlier = hits;
        if (leaks || !hits) {
            if (!(hits = calloc(1, sizeof *hits)))
                abort();
            hits->earlier = earlier;
        }
        profdb_mark(&recorder, PROFDB_LAUNCH_BEGIN, NULL);
        propagate(hits, &random);
        profdb_mark(&recorder, PROFDB_LAUNCH_END, "numPhotonCollected=100000");
        profdb_end_event(&recorder);
    }
    for (Hits *earlier; hits; hits = earlier) {
        earlier = hits->earlier;
        free(hits);
    }
    return profdb_close(&recorder) == 0 ? 0 : 1;
}
