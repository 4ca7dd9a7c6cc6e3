#include "analysis/changes.h"
#include "cli/series.h"
#include "render/human.h"

enum { MOST_ROWS_OF_A_COMMIT = 8 };

typedef struct {
    const char *suite, *machine, *series, *commit_id, *previous_commit_id;
    int64_t run_id, previous_run_id, time, index;
    double before, after, percent;
    const char *unit, *verdict;
    bool leads;
    const char *explained_by, *differences, *title;
} ChangeRow;

static DEFINE_SHAPE(CHANGE_ROW, ChangeRow, FIELD(ChangeRow, suite), FIELD(ChangeRow, machine),
                    FIELD(ChangeRow, series), FIELD(ChangeRow, commit_id),
                    FIELD(ChangeRow, previous_commit_id), FIELD(ChangeRow, run_id),
                    FIELD(ChangeRow, previous_run_id), FIELD(ChangeRow, time),
                    FIELD(ChangeRow, index), FIELD(ChangeRow, before), FIELD(ChangeRow, after),
                    FIELD(ChangeRow, percent), FIELD(ChangeRow, unit), FIELD(ChangeRow, verdict),
                    FIELD(ChangeRow, leads), FIELD(ChangeRow, explained_by),
                    FIELD(ChangeRow, differences), FIELD_AS("_group", ChangeRow, title));

static const Column LAYOUT[] = {
    {"series", "series", SHOW_NAME},      {"before", "before", SHOW_QUANTITY},
    {"after", "after", SHOW_QUANTITY},    {"percent", "change", SHOW_PERCENT},
    {"verdict", "verdict", SHOW_VERDICT}, {0}};

static const char *title_of(Arena *arena, const Change *change, const char *differences) {
    const TimelineRun *first = change->first_bad;
    Text title = {.arena = arena};
    text_format(&title, "%s on %s: first at %s (%s), last without it %s", first->suite,
                first->machine, step_name(arena, first),
                format_time(arena, first->time, "%Y-%m-%d"), step_name(arena, change->last_good));
    if (first->subject)
        text_format(&title, "\n%s", first->subject);
    if (differences)
        text_format(&title, "\nalso different: %s", differences);
    return title.data;
}

static ChangeRow row_of(Call *call, const Change *change, const ChangeRow *previous) {
    const Line *line = change->line;
    const TimelineRun *first = change->first_bad;
    ChangeRow row = {line->suite,
                     line->machine,
                     line->name,
                     first->commit_id,
                     change->last_good->commit_id,
                     first->run_id,
                     change->last_good->run_id,
                     first->time,
                     (int64_t)change->cut,
                     change->before,
                     change->after,
                     change->percent,
                     line->unit,
                     change->verdict,
                     change->leads,
                     .explained_by = change->explained_by};
    bool same_runs = previous && previous->run_id == row.run_id &&
                     previous->previous_run_id == row.previous_run_id;
    row.differences = same_runs ? previous->differences
                                : describe_differences(&call->store, &call->arena,
                                                       row.previous_run_id, row.run_id);
    row.title = previous && !change->leads ? previous->title
                                           : title_of(&call->arena, change, row.differences);
    return row;
}

static bool run(Call *call) {
    History history;
    double threshold = NAN;
    if (!option_percent(call, "threshold", &threshold) ||
        !selected_history(call, first_argument(call), &history))
        return false;
    Changes changes = find_changes(&call->arena, &history, threshold);
    bool brief = is_for_people(call->output) && !option(call, "all");
    LIST(ChangeRow) rows = {0};
    size_t in_group = 0;
    int64_t hidden = 0;
    FOR_EACH (const Change, change, changes) {
        in_group = change->leads ? 1 : in_group + 1;
        if (brief && (change->explained_by || in_group > MOST_ROWS_OF_A_COMMIT)) {
            hidden++;
            continue;
        }
        ChangeRow row = row_of(
            call, change, rows.count && same_group(change - 1, change) ? &LIST_LAST(rows) : NULL);
        LIST_ADD(&call->arena, rows, row);
    }
    if (failed(&call->error))
        return false;
    write_records(call->output, RECORDS(CHANGE_ROW, rows), LAYOUT);
    if (hidden)
        write_remark(call->output,
                     "--all also lists %s: callers of the paths above, and lesser changes of the "
                     "same commits.",
                     counted(&call->arena, hidden, "more change"));
    if (!changes.count && is_for_people(call->output))
        say("No lasting change in %zu series. A series needs 10 commits, and a new level 5.",
            history.lines.count);
    return true;
}

const Command CHANGES_COMMAND = {
    "changes",
    "[PATTERN]",
    0,
    1,
    READS | SELECTS | PRINTS_ROWS,
    .summary = "find the commits at which a series moved to a new level",
    .details = "Spikes are ignored; a new level must last five commits. The changes of one commit "
               "are grouped, newest first, and led by the call path or "
               "range that accounts for most of them. Where the driver, a version or the workload "
               "differs across the step, that is said too.",
    .example = "profdb changes --branch main --since 90d",
    .options =
        (const Option[]){{"threshold", "PERCENT", "the least change to report; 2.5 by default"},
                         {"all", NULL, "in a table, also list callers and lesser changes"},
                         {0}},
    .run = run,
};
