// The one list of formats.
#include "importers/importer.h"

// The first that detects a file has it. A log can begin with anything, so it comes last.
static const Format *const FORMATS[] = {
    &RUNPROF_ARRAY,     &EVENT_FOLDER,     &MARK_TEXT,        &OPTICKS_SIDE_FILE,
    &TIMEMORY_METADATA, &TIMEMORY_RESULTS, &GOOGLE_BENCHMARK, &HYPERFINE,
    &PROFILE_CSV,       &RECORDER_CSV,     &MEASUREMENT_CSV,  &AB_LOG,
};

const Format *detect_format(const char *path, Slice head) {
    for (size_t i = 0; i < COUNT_OF(FORMATS); i++)
        if (FORMATS[i]->detect(path, head))
            return FORMATS[i];
    return NULL;
}

const Format *format_named(const char *name) {
    for (size_t i = 0; i < COUNT_OF(FORMATS); i++)
        if (same_text(FORMATS[i]->name, name))
            return FORMATS[i];
    return NULL;
}
