#include "analysis/pairing.h"

typedef struct {
    const RangeEnd *end;
    const uint32_t *next, *stop;
} Cursor;

typedef struct {
    Arena *arena;
    const Profile *profile;
    MarksByName groups;
    const RangeDefinition *definition;
    MarkPairs *pairs;
} Pairing;

static bool matches(const Profile *profile, const RangeEnd *end, const Mark *mark) {
    if (mark->owner == NO_EVENT)
        return !end->per_event && !end->side;
    const Event *event = &profile->events.items[mark->owner];
    return (!end->side || end->side[0] == event->side[0]) &&
           (!known(end->event) || end->event == event->event);
}

static Cursor cursor_on(const Pairing *pairing, const RangeEnd *end, const char *name) {
    size_t number = index_find(&pairing->profile->names, slice(name));
    const MarksByName *groups = &pairing->groups;
    if (number == NOT_FOUND)
        return (Cursor){end, groups->places, groups->places};
    return (Cursor){end, groups->places + groups->starts[number],
                    groups->places + groups->starts[number + 1]};
}

// The place of the cursor's next matching mark, or UINT32_MAX.
static uint32_t peek(const Profile *profile, Cursor *cursor) {
    while (cursor->next < cursor->stop &&
           !matches(profile, cursor->end, &profile->marks.items[*cursor->next]))
        cursor->next++;
    return cursor->next < cursor->stop ? *cursor->next : UINT32_MAX;
}

static size_t lane_of(const Profile *profile, const RangeEnd *end, uint32_t place) {
    return end->per_event ? (size_t)profile->marks.items[place].owner : 0;
}

// Where the ends are on different sides, an event's `to` closes a `from` in the other side's event
// of the same number. Gives that event for each, or one past the last if there is none.
static size_t *find_twins(Arena *arena, const Profile *profile, const char *side) {
    Index numbers = {0};
    size_t count = profile->events.count;
    size_t *on_side = NEW(arena, size_t, count);
    size_t *twins = NEW(arena, size_t, count);
    for (size_t i = 0; i < count; i++)
        on_side[i] = count;
    for (size_t i = 0; i < count; i++) {
        int64_t key[] = {profile->events.items[i].event, profile->events.items[i].occurrence};
        twins[i] = index_add(arena, &numbers, KEY_OF(key));
        if (same_text(profile->events.items[i].side, side) && on_side[twins[i]] == count)
            on_side[twins[i]] = i;
    }
    for (size_t i = 0; i < count; i++)
        twins[i] = on_side[twins[i]];
    return twins;
}

static size_t pair_names(Pairing *pairing, const char *from_name, const char *to_name) {
    const Profile *profile = pairing->profile;
    Cursor from = cursor_on(pairing, &pairing->definition->from, from_name);
    Cursor to = cursor_on(pairing, &pairing->definition->to, to_name);
    Arena scratch = {0};
    // By lane, and plus one so that zero is none: the latest `from`, and the last that was closed.
    uint32_t *latest = NEW(&scratch, uint32_t, from.end->per_event ? profile->events.count + 1 : 1);
    uint32_t *closed = NEW(&scratch, uint32_t, to.end->per_event ? profile->events.count + 1 : 1);
    bool closes_all = from.end->per_event && !to.end->per_event;
    bool crosses =
        from.end->per_event && to.end->per_event && !same_text(from.end->side, to.end->side);
    const size_t *twins = crosses ? find_twins(&scratch, profile, from.end->side) : NULL;
    LIST(size_t) open_lanes = {0};
    size_t opened = 0;
    for (;;) {
        uint32_t opening = peek(profile, &from);
        uint32_t closing = peek(profile, &to);
        if (opening == UINT32_MAX && closing == UINT32_MAX)
            break;
        if (opening <= closing) {
            size_t lane = lane_of(profile, from.end, opening);
            if (closes_all && !latest[lane])
                LIST_ADD(&scratch, open_lanes, lane);
            latest[lane] = opening + 1;
            opened++;
            from.next++;
            continue;
        }
        to.next++;
        FOR_EACH (const size_t, lane, open_lanes) {
            LIST_ADD(pairing->arena, *pairing->pairs, (MarkPair){latest[*lane] - 1, closing});
            latest[*lane] = 0;
        }
        open_lanes.count = 0;
        size_t lane = lane_of(profile, to.end, closing);
        uint32_t open = closes_all ? 0
                                   : latest[twins                 ? twins[lane]
                                            : from.end->per_event ? lane
                                                                  : 0];
        if (open && closed[lane] != open)
            LIST_ADD(pairing->arena, *pairing->pairs, (MarkPair){open - 1, closing});
        closed[lane] = open;
    }
    arena_free(&scratch);
    return opened;
}

static const char *name_at(Arena *arena, const RangeEnd *end, int64_t number) {
    return end->numbered ? pattern_name(arena, end->name, number) : end->name;
}

size_t pair_marks(Arena *arena, const Profile *profile, MarksByName groups,
                  const RangeDefinition *definition, MarkPairs *pairs) {
    Pairing pairing = {arena, profile, groups, definition, pairs};
    const RangeEnd *from = &definition->from;
    const RangeEnd *to = &definition->to;
    if (!from->numbered && !to->numbered) {
        bool falls_back = definition->from_fallback &&
                          index_find(&profile->names, slice(from->name)) == NOT_FOUND;
        return pair_names(&pairing, falls_back ? definition->from_fallback : from->name, to->name);
    }
    size_t opened = 0;
    FOR_EACH (const Slice, name, profile->names.keys) {
        int64_t number = pattern_number(from->numbered ? from->name : to->name, *name);
        if (known(number))
            opened +=
                pair_names(&pairing, name_at(arena, from, number), name_at(arena, to, number));
    }
    return opened;
}
