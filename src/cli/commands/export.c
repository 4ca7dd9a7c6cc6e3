#include "cli/call_tree.h"
#include "cli/export/exports.h"

typedef struct {
    const char *name;
    bool (*write)(Call *call);
    const char *takes; // the options that only some forms have, between blanks
} Form;

static const Form FORMS[] = {{"trace", export_trace, " RUN output "},
                             {"folded", export_folded, " RUN output metric rank thread "},
                             {"tables", export_tables, " after "},
                             {"originals", export_originals, " after "}};

static bool takes(Call *call, const Form *form, const char *name) {
    return strstr(form->takes, format_text(&call->arena, " %s ", name)) != NULL;
}

static bool check_options(Call *call, const Form *form) {
    if (call->arguments.count && !takes(call, form, "RUN"))
        return FAIL(&call->error, "--%s takes no RUN argument: --run selects runs", form->name);
    FOR_EACH (const Pair, given, call->given)
        for (size_t i = 0; i < COUNT_OF(FORMS); i++)
            if (takes(call, &FORMS[i], given->key) && !takes(call, form, given->key))
                return FAIL(&call->error, "--%s does not go with --%s", given->key, form->name);
    return true;
}

static bool run(Call *call) {
    const Form *form = NULL;
    size_t chosen = 0;
    for (size_t i = 0; i < COUNT_OF(FORMS); i++)
        if (option(call, FORMS[i].name)) {
            form = &FORMS[i];
            chosen++;
        }
    if (chosen != 1)
        return FAIL(&call->error, "'export' needs one of --trace, --folded, --tables DIR and "
                                  "--originals DIR");
    return check_options(call, form) && form->write(call);
}

const Command EXPORT_COMMAND = {
    "export",
    "[RUN]",
    0,
    1,
    READS | SELECTS,
    .summary = "write runs in the formats of other tools",
    .details = "--trace and --folded write one run: RUN, which is an id or 'latest', or else the "
               "newest that the filters select. Folded stacks count self values, with times in "
               "nanoseconds and sizes in bytes.\n\n"
               "--tables and --originals write the selected runs; without filters, that includes "
               "excluded runs. Beside the CSV files, --tables writes schema.sql, and load.sql for "
               "PostgreSQL's psql.",
    .example = "profdb export --trace latest --output trace.json\n"
               "profdb export --folded latest --output stacks.txt\n"
               "profdb export --tables tables --after 80\n"
               "profdb export --originals originals",
    .options =
        (const Option[]){
            {"trace", NULL, "a run's ranges, events and memory as Chrome trace JSON, for Perfetto"},
            {"folded", NULL, "a call tree as folded stacks, for flamegraph.pl and speedscope"},
            {"tables", "DIR", "every public view as CSV, with table definitions"},
            {"originals", "DIR", "the files that were kept at import, as DIR/RUN/NAME"},
            {"output", "FILE", "write the trace or the stacks to this file"},
            {"after", "ID", "of tables or originals, only the runs with a greater id"},
            CALL_TREE_OPTIONS,
            {0}},
    .run = run,
};
