// Records marks from any C or C++ program, as a profile CSV that `profdb import` reads.
//
//     ProfdbRecorder recorder;
//     profdb_open(&recorder, "profile.csv");
//     for (long event = 0; event < 100; event++) {
//         profdb_begin_event(&recorder, event);
//         profdb_mark(&recorder, PROFDB_LAUNCH_BEGIN, NULL);
//         work();
//         profdb_mark(&recorder, PROFDB_LAUNCH_END, "numPhotonCollected=1000");
//         profdb_end_event(&recorder);
//     }
//     profdb_close(&recorder);
//
// It needs POSIX clocks, so with a strict -std=c11 define _POSIX_C_SOURCE=200809L. Memory is read
// from Linux's /proc, and is left empty elsewhere. A recorder belongs to one thread.
#ifndef PROFDB_RECORDER_H
#define PROFDB_RECORDER_H

#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

// The marks that `profdb launches` pairs. Pair any others with `profdb define ranges`.
#define PROFDB_LAUNCH_BEGIN "QSim__simulate_PREL"
#define PROFDB_LAUNCH_END "QSim__simulate_POST"

typedef struct {
    FILE *file; // NULL if it could not be opened, and then nothing is recorded
    long event; // negative between events
} ProfdbRecorder;

static inline long long profdb_clock_ns(clockid_t clock_id) {
    struct timespec now = {0, 0};
    clock_gettime(clock_id, &now);
    return now.tv_sec * 1000000000LL + now.tv_nsec;
}

// Without fopen, whose buffer would be a change in the very memory that is being measured.
static inline void profdb_write_memory(FILE *file) {
    char line[128] = "";
    int sizes = open("/proc/self/statm", O_RDONLY);
    if (sizes >= 0 && read(sizes, line, sizeof line - 1) > 0) {
        long long page_kb = sysconf(_SC_PAGESIZE) / 1024;
        char *rest = line;
        long long vm_pages = strtoll(line, &rest, 10);
        fprintf(file, "%lld,%lld", vm_pages * page_kb, strtoll(rest, NULL, 10) * page_kb);
    } else {
        fputc(',', file);
    }
    if (sizes >= 0)
        close(sizes);
}

// The rest of a cell whose opening quote has been written.
static inline void profdb_write_quoted(FILE *file, const char *text) {
    for (; *text; text++) {
        if (*text == '"')
            fputc('"', file);
        fputc(*text, file);
    }
    fputc('"', file);
}

// Within an event, the name gets that event's tag. `metadata` may be NULL.
static inline void profdb_mark(ProfdbRecorder *recorder, const char *name, const char *metadata) {
    FILE *file = recorder->file;
    long long steady_ns = profdb_clock_ns(CLOCK_MONOTONIC);
    long long wall_us = profdb_clock_ns(CLOCK_REALTIME) / 1000;
    if (!file)
        return;
    fputc('"', file);
    if (recorder->event >= 0)
        fprintf(file, "A%03ld_", recorder->event);
    profdb_write_quoted(file, name);
    fprintf(file, ",%lld,%lld,", wall_us, steady_ns);
    profdb_write_memory(file);
    fputs(",\"", file);
    profdb_write_quoted(file, metadata ? metadata : "");
    fputc('\n', file);
    fflush(file); // so that a crash leaves whole rows
}

// Returns 0, or -1 with errno set.
static inline int profdb_open(ProfdbRecorder *recorder, const char *path) {
    recorder->file = fopen(path, "w");
    recorder->event = -1;
    if (!recorder->file)
        return -1;
    fputs("name,wall_time_us,steady_time_ns,vm_kb,rss_kb,metadata\n", recorder->file);
    profdb_mark(recorder, "SEvt__BeginOfRun", NULL);
    return 0;
}

// `profdb leaks` compares the memory at the start of each event.
static inline void profdb_begin_event(ProfdbRecorder *recorder, long event) {
    recorder->event = event;
    profdb_mark(recorder, "SEvt__setIndex", NULL);
}

static inline void profdb_end_event(ProfdbRecorder *recorder) {
    profdb_mark(recorder, "SEvt__endIndex", NULL);
    recorder->event = -1;
}

// Returns 0, or -1 if anything could not be written.
static inline int profdb_close(ProfdbRecorder *recorder) {
    if (!recorder->file)
        return -1;
    recorder->event = -1;
    profdb_mark(recorder, "SEvt__EndOfRun", NULL);
    int lost = ferror(recorder->file) != 0;
    lost |= fclose(recorder->file) != 0;
    recorder->file = NULL;
    return lost ? -1 : 0;
}

#endif
