// Which runs the gate compares a commit with.
#include "analysis/gate.h"

static Slice place_of(Arena *arena, const TimelineRun *run) {
    return slice(format_text(arena, "%s\n%s", run->suite, run->machine));
}

static bool is_at(const TimelineRun *run, BaselineEnd end) {
    return same_commit(run->commit_key, end.commit_id) ||
           (known(end.chain) && run->chain == end.chain && run->position <= end.position);
}

// How many of the branch's runs count. A commit that is itself on the branch is judged by what
// came before it; another, by the branch as it stands now.
static size_t runs_before(Timeline branch, const TimelineRun *candidate, BaselineEnd end) {
    size_t count = branch.count;
    while (end.commit_id && count && !is_at(&branch.items[count - 1], end))
        count--;
    for (size_t i = 0; i < count && !end.commit_id; i++)
        if (branch.items[i].run_id == candidate->run_id ||
            same_commit(branch.items[i].commit_key, candidate->commit_key))
            return i;
    return count;
}

bool cut_baseline(Arena *arena, Timeline branch, Timeline candidates, BaselineEnd end,
                  bool expects_all, Timeline *baseline) {
    typedef struct {
        size_t commits, step;
    } Depth;
    Index places = {0};
    FOR_EACH (const TimelineRun, run, candidates)
        index_add(arena, &places, place_of(arena, run));
    size_t count = runs_before(branch, candidates.items, end);
    for (size_t i = count; expects_all && i-- && branch.items[i].commit_key &&
                           branch.items[i].step == branch.items[count - 1].step;)
        index_add(arena, &places, place_of(arena, &branch.items[i]));
    Depth *depths = NEW(arena, Depth, places.keys.count);
    size_t first = count;
    for (size_t i = count; i--;) {
        const TimelineRun *run = &branch.items[i];
        size_t place = index_find(&places, place_of(arena, run));
        if (place == NOT_FOUND || run->run_id == candidates.items->run_id ||
            same_commit(run->commit_key, candidates.items->commit_key))
            continue;
        Depth *depth = &depths[place];
        *depth = (Depth){depth->commits + (!depth->commits || depth->step != run->step), run->step};
        if (depth->commits <= LONGEST_BASELINE)
            branch.items[--first] = *run;
    }
    *baseline = (Timeline){branch.items + first, count - first, count - first};
    return count || !end.commit_id || known(end.chain);
}
