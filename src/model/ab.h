// One execution of an in-run A/B experiment: its phases and the periodic reports in them.
#pragma once

#include "base/record.h"

// The driver lists only this many programs in a report.
#define AB_LISTED_PROGRAMS 12

typedef struct {
    int64_t position; // its place in AbLog.phases
    int64_t phase;    // the number that the driver gave it
    const char *arm, *settings;
    int64_t line;
    int64_t begin_present, settled_present, end_present;
    double begin_s, settled_s, end_s;
} AbPhase;

typedef struct {
    int64_t number; // its place in AbLog.reports
    int64_t line;
    int64_t position; // of the phase that was open
    const char *kind; // present, gputime, draw or syncwait
    bool readable;
    bool clean;      // readable, and covering only the settled part of its phase
    bool incomplete; // the driver says that GPU times are missing from it
    int64_t presents, dropped, commits, enqueued;
    double busy_ms, gaps_ms, commit_us, room_us;
    double total_ms; // of GPU time, drains or waits, by kind
} AbReport;

typedef struct {
    int64_t report;
    const char *kind; // program, class, drain or site
    const char *name;
    int64_t count;
    double ms;
} AbItem;

typedef struct {
    const char *header;
    LIST(AbPhase) phases;
    LIST(AbReport) reports; // in line order, and so grouped by phase
    LIST(AbItem) items;     // in report order
} AbLog;

extern const Shape AB_PHASE, AB_REPORT, AB_ITEM;

// A program's key as reports spell it, or NULL if the text is none. Unless `lenient`, it needs
// "0x".
const char *ab_program_key(Arena *arena, const char *text, bool lenient);
// Settled and ended, so that its values can be compared.
bool ab_phase_usable(const AbPhase *phase);
