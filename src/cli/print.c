// Results, messages and files.
#include <errno.h>
#include <sys/stat.h>

#include "cli/call.h"
#include "render/escape.h"

void print_rows(Call *call, Query query, const Column *layout) {
    if (!store_ok(query.store))
        return;
    size_t columns = query_columns(&query);
    const char **names = NEW(&call->arena, const char *, columns);
    Value *values = NEW(&call->arena, Value, columns);
    for (size_t i = 0; i < columns; i++)
        names[i] = query_column_name(&query, i);
    RowWriter writer;
    rows_begin(&writer, call->output, names, columns, layout);
    while (!ferror(call->output.file) && query_next(&query)) {
        for (size_t i = 0; i < columns; i++)
            values[i] = query_value(&query, i);
        rows_add(&writer, values);
    }
    // A failure leaves them unclosed, so that no program takes the rows so far for all of them.
    if (store_ok(query.store))
        rows_end(&writer);
    else
        arena_free(&writer.arena);
}

void print_report(Call *call, const char *sql, Ids run_ids, const Column *layout) {
    print_rows(
        call,
        store_query(&call->store, sql, PARAMS(PARAM("runs", ids_as_json(&call->arena, run_ids)))),
        layout);
}

const char *run_title(Call *call, int64_t run_id) {
    return store_text(&call->store, &call->arena, SQL_RUN_TITLE, PARAMS(PARAM("run_id", run_id)));
}

static void write_line(FILE *file, const char *prefix, const char *format, va_list arguments) {
    Arena scratch = {0};
    Text text = {.arena = &scratch};
    text_vformat(&text, format, arguments);
    fprintf(file, "%s%s\n", prefix, for_terminal(&scratch, text_slice(&text)));
    arena_free(&scratch);
}

void say(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    write_line(stdout, "", format, arguments);
    va_end(arguments);
}

void complain(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    write_line(stderr, "profdb: ", format, arguments);
    va_end(arguments);
}

void complain_about(const char *path, const Error *error) {
    if (error->line)
        complain("%s:%lld: %s", path, (long long)error->line, error->message);
    else
        complain("%s: %s", path, error->message);
}

bool fail_quietly(Call *call, Status status) {
    error_copy(&call->error, &(Error){.status = status});
    return false;
}

FILE *create_file(Call *call, const char *path) {
    if (!path || same_text(path, "-"))
        return stdout;
    struct stat target, database;
    if (stat(path, &target) == 0 && stat(database_path(call), &database) == 0 &&
        target.st_dev == database.st_dev && target.st_ino == database.st_ino) {
        FAIL(&call->error, "'%s' is the database, which this would overwrite", path);
        return NULL;
    }
    FILE *file = fopen(path, "we");
    if (!file)
        FAIL_SYSTEM(&call->error, "cannot create '%s': %s", path, strerror(errno));
    return file;
}

bool close_file(Call *call, FILE *file, const char *path) {
    if (file == stdout) // which is checked when the command ends
        return true;
    bool lost = ferror(file) != 0;
    lost |= fclose(file) != 0;
    return !lost || FAIL_SYSTEM(&call->error, "cannot write '%s': %s", path, strerror(errno));
}

bool make_directory(Call *call, const char *path) {
    Slice parent = path_directory(path);
    if (mkdir(path, 0777) == 0 || errno == EEXIST)
        return true;
    if (errno == ENOENT && parent.length && parent.length < strlen(path) &&
        make_directory(call, copy_slice(&call->arena, parent)) &&
        (mkdir(path, 0777) == 0 || errno == EEXIST))
        return true;
    return FAIL_SYSTEM(&call->error, "cannot create '%s': %s", path, strerror(errno));
}
