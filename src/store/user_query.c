#include "store/user_query.h"

#include <sqlite3.h>

#include "analysis/statistics.h"
#include "store/prepared.h"

typedef struct {
    Arena arena;
    Doubles values;
    double percent;
} Aggregate;

static void gather(sqlite3_context *context, int count, sqlite3_value **arguments) {
    Aggregate *aggregate = must_exist(sqlite3_aggregate_context(context, sizeof *aggregate));
    int type = sqlite3_value_numeric_type(arguments[0]);
    aggregate->percent = count > 1 ? sqlite3_value_double(arguments[1]) : 50;
    if (aggregate->percent < 0 || aggregate->percent > 100)
        sqlite3_result_error(context, "percentile takes a percent from 0 to 100", -1);
    else if (type == SQLITE_INTEGER || type == SQLITE_FLOAT)
        LIST_ADD(&aggregate->arena, aggregate->values, sqlite3_value_double(arguments[0]));
    else if (type != SQLITE_NULL)
        sqlite3_result_error(context, "median, percentile and stddev take numbers", -1);
}

static void finish(sqlite3_context *context) {
    Aggregate *aggregate = sqlite3_aggregate_context(context, 0);
    if (!aggregate)
        return;
    Doubles values = aggregate->values;
    bool wants_spread = sqlite3_user_data(context) != NULL;
    sqlite3_result_double(context, wants_spread
                                       ? standard_deviation(values.items, values.count)
                                       : quantile(values.items, values.count,
                                                  fmax(0, fmin(1, aggregate->percent / 100))));
    arena_free(&aggregate->arena);
}

static void add_functions(Store *store) {
    const int flags = SQLITE_UTF8 | SQLITE_DETERMINISTIC;
    sqlite3_create_function(store->handle, "median", 1, flags, NULL, NULL, gather, finish);
    sqlite3_create_function(store->handle, "percentile", 2, flags, NULL, NULL, gather, finish);
    sqlite3_create_function(store->handle, "stddev", 1, flags, store, NULL, gather, finish);
    // ATTACH counts as reading, but creates a file.
    sqlite3_limit(store->handle, SQLITE_LIMIT_ATTACHED, 0);
}

// Only the plain spelling is a number, so that a commit such as 0012345 or 12e4567 stays text.
static Value typed_value(const char *text) {
    Slice rest = slice(text);
    int64_t integer;
    double real;
    slice_take(&rest, "-");
    bool plain =
        rest.length && is_digit(rest.data[0]) && !(rest.data[0] == '0' && is_digit(rest.data[1]));
    if (plain && parse_integer(slice(text), &integer))
        return integer_value(integer);
    return plain && strchr(text, '.') && parse_real(slice(text), &real) ? real_value(real)
                                                                        : text_value(text);
}

static void bind_all(Store *store, sqlite3_stmt *statement, const Pairs *values) {
    size_t used = 0;
    for (int number = 1; number <= sqlite3_bind_parameter_count(statement); number++) {
        const char *name = sqlite3_bind_parameter_name(statement, number);
        const char *key = name ? name + 1 : format_text(&store->arena, "%d", number);
        const char *value = pairs_get(values, key);
        if (!value)
            FAIL(store->error, "the query needs --param %s=VALUE", key);
        else if (!bind_value(statement, number, typed_value(value)))
            store_fail(store);
        used++;
    }
    if (used < values->count)
        FAIL(store->error, "a --param names no parameter of the query");
}

static Prepared prepare(Store *store, const char *sql) {
    Prepared prepared = {0};
    if (sqlite3_prepare_v2(store->handle, sql, -1, &prepared.statement, &prepared.rest) !=
        SQLITE_OK)
        store_fail(store);
    index_add(&store->arena, &store->prepared, KEY_OF(sql));
    return *LIST_ADD(&store->arena, store->statements, prepared);
}

Query start_user_query(Store *store, const char *sql, const Pairs *values) {
    add_functions(store);
    Prepared first = prepare(store, sql);
    if (!first.statement)
        FAIL(store->error, "the query is empty");
    else if (prepare(store, first.rest).statement)
        FAIL(store->error, "give one statement at a time");
    else if (!sqlite3_stmt_readonly(first.statement))
        FAIL(store->error, "'sql' is read-only, and this statement would write");
    else
        bind_all(store, first.statement, values);
    return (Query){store, store_ok(store) ? first.statement : NULL};
}

void blame_user_query(Store *store) {
    int code = store->failure_code & 0xFF;
    if (store->error->status != STATUS_SYSTEM || (code != SQLITE_ERROR && code != SQLITE_READONLY &&
                                                  code != SQLITE_TOOBIG && code != SQLITE_MISMATCH))
        return;
    Error cause = *store->error;
    Slice reason = slice(cause.message);
    slice_skip_past(&reason, "': ");
    *store->error = (Error){0};
    FAIL(store->error, "the query failed: %s", reason.data);
}
