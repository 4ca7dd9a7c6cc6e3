// The public views as CSV files, with the SQL that creates and loads their tables elsewhere.
#include "cli/export/exports.h"
#include "render/human.h"

typedef struct {
    const char *name;
    const char *selection;            // the query for its rows
    const char *definition, *loading; // for the other engine
} View;
typedef LIST(View) Views;

static DEFINE_SHAPE(VIEW, View, FIELD(View, name), FIELD(View, selection), FIELD(View, definition),
                    FIELD(View, loading));

static const char *path_of(Call *call, const char *name, const char *extension) {
    return format_text(&call->arena, "%s/%s.%s", option(call, "tables"), name, extension);
}

static bool write_rows(Call *call, const View *view, Ids run_ids) {
    const char *path = path_of(call, view->name, "csv");
    FILE *file = create_file(call, path);
    if (!file)
        return false;
    Output standard = call->output;
    call->output = (Output){file, .format = AS_CSV};
    print_report(call, view->selection, run_ids, NULL);
    call->output = standard;
    return close_file(call, file, path) && !failed(&call->error);
}

static bool write_script(Call *call, const char *name, const char *text) {
    const char *path = path_of(call, name, "sql");
    FILE *file = create_file(call, path);
    if (file)
        fputs(text, file);
    return file && close_file(call, file, path);
}

bool export_tables(Call *call) {
    Ids run_ids;
    Views views;
    if (!runs_to_export(call, &run_ids) || !make_directory(call, option(call, "tables")))
        return false;
    STORE_LOAD(&call->store, &call->arena, SQL_EXPORTED_VIEWS,
               PARAMS(PARAM("ours", VIEW_DEFINITIONS)), VIEW, views);
    // The loading script is emptied first and written last, so that half an export loads nothing.
    if (failed(&call->error) || !write_script(call, "load", ""))
        return false;
    Text schema = {.arena = &call->arena};
    Text loading = {.arena = &call->arena};
    text_format(&loading, "%s\n", SQL_POSTGRESQL_LOAD_START);
    FOR_EACH (const View, view, views) {
        if (!write_rows(call, view, run_ids))
            return false;
        text_add(&schema, slice(view->definition));
        text_add(&loading, slice(view->loading));
    }
    text_format(&loading, "%s\n", SQL_POSTGRESQL_LOAD_END);
    if (!write_script(call, "schema", text_string(&schema)) ||
        !write_script(call, "load", loading.data))
        return false;
    if (run_ids.count)
        say("%s in %zu tables; next time, --after %lld",
            counted(&call->arena, (int64_t)run_ids.count, "run"), views.count,
            (long long)LIST_LAST(run_ids));
    else
        say("0 runs in %zu tables", views.count);
    return true;
}
