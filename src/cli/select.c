// Opening the database, and choosing runs from it.
#include <stdlib.h>
#include <time.h>

#include "cli/call.h"

enum { DAY_SECONDS = 86400 };

const char *database_path(const Call *call) {
    const char *from_environment = getenv("PROFDB_DB");
    return option(call, "db")                      ? option(call, "db")
           : from_environment && *from_environment ? from_environment
                                                   : "profdb.sqlite";
}

bool open_database(Call *call, Store *store, const char *path, StoreMode mode) {
    double seconds = 600;
    const char *wait = option(call, "wait");
    if (wait && (!parse_real(slice(wait), &seconds) || seconds < 0))
        return FAIL(&call->error, "--wait takes seconds, not '%s'", wait);
    return store_open(store, path, mode, seconds, &call->error);
}

static bool read_moment(Call *call, const char *name, int64_t *seconds) {
    Slice text = slice(option(call, name));
    Slice rest = text;
    int64_t days;
    if (!option(call, name))
        return true;
    if (take_count(&rest, &days) && slice_is(rest, "d") && days < INT32_MAX) {
        *seconds = time(NULL) - days * DAY_SECONDS;
        return true;
    }
    if (!parse_time(text, DATES_UNSTATED, seconds, &call->error))
        return false;
    bool whole_day = !slice_has(text, ":") && *seconds % DAY_SECONDS == 0 &&
                     (text.length == 8 || !parse_integer(text, &days));
    if (whole_day && same_text(name, "until"))
        *seconds += DAY_SECONDS - 1;
    return true;
}

static bool add_run(Call *call, Slice text, Selection *selection) {
    int64_t id;
    if (slice_is(text, "latest"))
        selection->last = 1;
    else if (parse_integer(text, &id))
        LIST_ADD(&call->arena, selection->ids, id);
    else
        return FAIL(&call->error, "a run is named by its id or as 'latest', not as '%.*s'",
                    QUOTED(text));
    return true;
}

// Taking only the last of two would leave the other unchecked without a word.
static const char *single_filter(Call *call, const char *name) {
    if (option_values(call, name).count > 1)
        FAIL(&call->error, "--%s may be given only once", name);
    return option(call, name);
}

bool read_selection(Call *call, Selection *selection) {
    *selection = EVERY_RUN;
    selection->suite = single_filter(call, "suite");
    selection->machine = single_filter(call, "machine");
    selection->branch = single_filter(call, "branch");
    selection->commit = single_filter(call, "commit");
    selection->with_excluded = (call->command->traits & SEES_EXCLUDED) != 0;
    option_count(call, "last", 1, &selection->last);
    Strings runs = option_values(call, "run");
    FOR_EACH (const char *const, list, runs) {
        Slice rest = slice(*list);
        do
            add_run(call, slice_take_until(&rest, ","), selection);
        while (rest.length);
    }
    if (selection->ids.count && selection->last == 1 && !option(call, "last"))
        FAIL(&call->error, "'latest' cannot be listed with the ids of other runs");
    return !failed(&call->error) && option_pairs(call, "tag", &selection->tags) &&
           read_moment(call, "since", &selection->since) &&
           read_moment(call, "until", &selection->until);
}

static const char *filters_as_given(Call *call) {
    Text text = {.arena = &call->arena};
    FOR_EACH (const Pair, given, call->given) {
        Call alone = {.given = {(Pair *)given, 1, 1}};
        if (has_filters(&alone))
            text_format(&text, " --%s '%s'", given->key, given->value);
    }
    return text_string(&text);
}

static bool select_or_explain(Call *call, Selection selection, const char *kinds, bool required,
                              Ids *ids) {
    FOR_EACH (const int64_t, id, selection.ids)
        if (!known(store_integer(&call->store, SQL_LOAD_RUN, PARAMS(PARAM("run_id", *id)))))
            return FAIL(&call->error, "no run matches the id %lld", (long long)*id);
    selection.kinds = kinds;
    *ids = select_runs(&call->store, &call->arena, &selection);
    if (ids->count || failed(&call->error))
        return !failed(&call->error);
    selection.kinds = NULL;
    bool of_other_kinds = select_runs(&call->store, &call->arena, &selection).count > 0;
    selection.with_excluded = true;
    if (!of_other_kinds && has_filters(call))
        return FAIL(&call->error, "no run matches%s%s", filters_as_given(call),
                    select_runs(&call->store, &call->arena, &selection).count
                        ? ", except excluded ones"
                        : "");
    const char *problem =
        of_other_kinds ? format_text(&call->arena,
                                     "none of the selected runs is of a kind that '%s' reads (%s)",
                                     call->command->name, kinds)
                       : "the database has no runs to read";
    if (required)
        return FAIL(&call->error, "%s", problem);
    complain("%s", problem);
    return true;
}

bool selected_runs(Call *call, const char *kinds, Ids *ids) {
    Selection selection;
    return read_selection(call, &selection) &&
           select_or_explain(call, selection, kinds, false, ids);
}

bool require_runs(Call *call, const char *kinds, Ids *ids) {
    Selection selection;
    return read_selection(call, &selection) && select_or_explain(call, selection, kinds, true, ids);
}

bool named_run(Call *call, const char *argument, const char *kinds, int64_t *run_id) {
    Selection selection;
    Ids ids;
    if (!read_selection(call, &selection) ||
        (argument && !add_run(call, slice(argument), &selection)) ||
        !select_or_explain(call, selection, kinds, true, &ids))
        return false;
    *run_id = LIST_LAST(ids);
    return true;
}
