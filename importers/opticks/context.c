// The files that describe an Opticks run, and the labels that follow from them.
#include "base/limits.h"
#include "importers/opticks/opticks.h"

// HOME, USER, PWD, uname and paths identify people, so only these keys are kept.
static const char *const KEPT_KEYS[] = {"GPUMeta",
                                        "ComputeCapability",
                                        "NvidiaDriverVersion",
                                        "CUDADriver",
                                        "OpticksVersion",
                                        "OpticksGitHash",
                                        "Geant4Version",
                                        "OptiXVersion",
                                        "CUDAVersion",
                                        "Custom4Version",
                                        "C4Version",
                                        "ExecutableName",
                                        "creator",
                                        "QSim__Switches",
                                        "OPTICKS_BUILDTYPE",
                                        "GEOM",
                                        "TreeDigest",
                                        "TEST",
                                        "TESTSCRIPT",
                                        "SCRIPT",
                                        "OPTICKS_EVENT_MODE",
                                        "OPTICKS_MAX_BOUNCE",
                                        "OPTICKS_MAX_SLOT",
                                        "OPTICKS_NUM_PHOTON",
                                        "OPTICKS_NUM_EVENT",
                                        "OPTICKS_START_INDEX",
                                        "InitTimestamp",
                                        "CI_PIPELINE_ID",
                                        "CI_JOB_ID",
                                        "CI_PIPELINE_SOURCE"};

void keep_opticks_context(Run *run, Slice key, Slice value) {
    for (size_t i = 0; i < COUNT_OF(KEPT_KEYS); i++)
        if (slice_is(key, KEPT_KEYS[i]))
            run_set_context(run, KEPT_KEYS[i], value);
}

static void derive_build_type(Run *run) {
    for (Slice rest = slice(pairs_get(&run->context, "QSim__Switches")); rest.length;) {
        Slice setting = slice_take_until(&rest, ",");
        if (slice_take(&setting, "CONFIG_"))
            run_set_context(run, "build_type", setting);
    }
}

static void label_from_context(Run *run) {
    const char *program = pairs_get(&run->context, "ExecutableName");
    program = program ? program : pairs_get(&run->context, "creator");
    const char *test = pairs_get(&run->context, "TEST");
    if (program && test)
        run->labels.suite = format_text(run->arena, "%s/%s", path_name(program), test);
    else if (program || test)
        run->labels.suite = program ? path_name(program) : test;
    Slice gpus = slice(pairs_get(&run->context, "GPUMeta"));
    Slice gpu = slice_take_until(&gpus, " ");
    slice_skip_past(&gpu, ":");
    if (gpu.length)
        run->labels.machine = copy_slice(run->arena, gpu);
}

Claim claim_opticks_context(const char *name, const File *neighbour, const ReadOptions *options) {
    (void)name;
    (void)options;
    return neighbour->format == &EVENT_FOLDER || same_text(neighbour->name, "run_meta.txt")
               ? CLAIM_CONTEXT
               : CLAIM_NONE;
}

void finish_opticks_run(Bundle *bundle, Run *run) {
    File *measured = bundle->files.items[0];
    bundle_add_run(bundle, run, measured);
    FOR_EACH (File *, member, bundle->files) {
        File *file = *member;
        if (file->format == &EVENT_FOLDER)
            read_event_folder(file, run);
        else if (file != measured && same_text(file->name, "run_meta.txt"))
            read_mark_text(file, run, false);
        if (file != measured && !failed(&file->error))
            run_use_file(run, file);
    }
    derive_build_type(run);
    label_from_context(run);
}

static bool detect_side_file(const char *path, Slice head) {
    (void)head;
    static const char *const ENDINGS[] = {"_meta.txt", "_names.txt", "_labels.txt", "_names.npy",
                                          ".manifest.json"};
    for (size_t i = 0; i < COUNT_OF(ENDINGS); i++)
        if (slice_ends(slice(path), ENDINGS[i]))
            return true;
    return false;
}

const Format OPTICKS_SIDE_FILE = {"opticks-side", MAX_TABLE_BYTES, .describes = true,
                                  .detect = detect_side_file};
