#include "store/marks.h"

#include <stdlib.h>

// Rows are made a batch at a time, so that a huge profile is not held twice.
enum { BATCH_ROWS = 4096 };

typedef struct {
    int64_t name_id, seq, position_shift, event_lag, tag_form, time_ns, wall_skew_us, vm_kb, rss_kb;
    Value metadata;
} StoredMark;

DEFINE_SHAPE(STORED_MARK, StoredMark, FIELD(StoredMark, name_id), FIELD(StoredMark, seq),
             FIELD(StoredMark, position_shift), FIELD(StoredMark, event_lag),
             FIELD(StoredMark, tag_form), FIELD(StoredMark, time_ns),
             FIELD(StoredMark, wall_skew_us), FIELD(StoredMark, vm_kb), FIELD(StoredMark, rss_kb),
             FIELD(StoredMark, metadata));

typedef struct {
    int64_t name_id;
    size_t name;
} NameId;

static int by_name_id(const void *a, const void *b) {
    return COMPARE(((const NameId *)a)->name_id, ((const NameId *)b)->name_id);
}

// Only a count in its plain spelling, so that the text can be given back exactly.
static int64_t take_setting(Slice *text, const char *key) {
    int64_t count;
    if (!slice_take(text, key) ||
        (slice_starts(*text, "0") && text->length > 1 && is_digit(text->data[1])) ||
        !take_count(text, &count))
        return -1;
    return count;
}

// Those notes would be a sixth of the table. See _mark.metadata in the schema.
static Value stored_metadata(const char *metadata, const Event *event) {
    if (!metadata || !event)
        return text_value(metadata);
    Slice rest = slice(metadata);
    if (take_setting(&rest, "numGenstepCollected=") == event->gensteps &&
        take_setting(&rest, ",numPhotonCollected=") == event->photons &&
        take_setting(&rest, ",numHit=") == event->hits && !rest.length)
        return integer_value(0);
    rest = slice(metadata);
    int64_t slots =
        take_setting(&rest, "slice=") == event->slices ? take_setting(&rest, ",max_slot_M=") : -1;
    return slots > 0 && !rest.length ? integer_value(slots) : text_value(metadata);
}

static const char *restored_metadata(Arena *arena, Value stored, const Event *event) {
    if (stored.type != VALUE_INTEGER || !event)
        return stored.type == VALUE_TEXT ? stored.bytes.data : NULL;
    if (stored.integer > 0)
        return format_text(arena, "slice=%lld,max_slot_M=%lld", (long long)event->slices,
                           (long long)stored.integer);
    return format_text(arena, "numGenstepCollected=%lld,numPhotonCollected=%lld,numHit=%lld",
                       (long long)event->gensteps, (long long)event->photons,
                       (long long)event->hits);
}

static StoredMark stored_form(const Profile *profile, int64_t name_id, uint32_t seq) {
    const Mark *mark = &profile->marks.items[seq];
    int64_t time_ns = mark_time_ns(profile, mark);
    const Event *event = mark->owner == NO_EVENT ? NULL : &profile->events.items[mark->owner];
    return (StoredMark){
        name_id,
        seq,
        (int64_t)mark->position - seq,
        event ? seq - event->ordinal : NO_INTEGER,
        mark->tag.form,
        time_ns,
        difference(difference(mark->wall_time_us, profile->origin.wall_us), time_ns / 1000),
        difference(mark->vm_kb, profile->origin.vm_kb),
        difference(mark->rss_kb, profile->origin.rss_kb),
        stored_metadata(mark->metadata, event)};
}

static void insert_batch(Store *store, const Run *run, Records *rows) {
    if (rows->count)
        store_run(store, SQL_INSERT_MARKS,
                  PARAMS(PARAM("run_id", run->run_id), PARAM_ROWS(*rows),
                         PARAM_RECORD(STORED_MARK, rows->items)));
    rows->count = 0;
}

// In key order, so that each row goes at the end of the table.
void insert_marks(Store *store, const Run *run) {
    const Profile *profile = &run->profile;
    Arena scratch = {0};
    size_t name_count = profile->names.keys.count;
    NameId *names = NEW(&scratch, NameId, name_count);
    for (size_t i = 0; i < name_count; i++) {
        const Param *name = PARAMS(PARAM("name", profile->names.keys.items[i].data));
        int64_t id = store_integer(store, SQL_FIND_MARK_NAME, name);
        names[i] = (NameId){known(id) ? id : store_insert(store, SQL_ADD_MARK_NAME, name), i};
    }
    sort_items(names, name_count, sizeof *names, by_name_id);
    MarksByName groups = group_marks(&scratch, profile);
    StoredMark *batch = arena_resize(&scratch, NULL, BATCH_ROWS, sizeof *batch);
    Records rows = {&STORED_MARK, batch, 0};
    for (size_t i = 0; i < name_count; i++) {
        for (uint32_t place = groups.starts[names[i].name];
             place < groups.starts[names[i].name + 1]; place++) {
            StoredMark row = stored_form(profile, names[i].name_id, groups.places[place]);
            if (rows.count &&
                (rows.count == BATCH_ROWS || row.position_shift != batch->position_shift ||
                 row.tag_form != batch->tag_form))
                insert_batch(store, run, &rows);
            batch[rows.count++] = row;
        }
        insert_batch(store, run, &rows);
    }
    arena_free(&scratch);
}

static int64_t offset_by(int64_t origin, int64_t offset) {
    return known(origin) && known(offset) ? total_of(origin, offset) : NO_INTEGER;
}

static int by_ordinal(const void *a, const void *b) {
    return COMPARE(((const Event *)a)->ordinal, ((const Event *)b)->ordinal);
}

static bool restore_mark(Arena *arena, Profile *profile, const StoredMark *row, uint32_t name) {
    const Event *event = NULL;
    if (known(row->event_lag) && profile->events.count)
        event = bsearch(&(Event){.ordinal = difference(row->seq, row->event_lag)},
                        profile->events.items, profile->events.count, sizeof *event, by_ordinal);
    if (row->seq < 0 || (size_t)row->seq >= profile->marks.count ||
        (known(row->event_lag) && !event))
        return false;
    const Origin *origin = &profile->origin;
    profile->marks.items[row->seq] = (Mark){
        offset_by(offset_by(origin->wall_us, row->time_ns / 1000), row->wall_skew_us),
        offset_by(origin->steady_ns, row->time_ns),
        offset_by(origin->vm_kb, row->vm_kb),
        offset_by(origin->rss_kb, row->rss_kb),
        restored_metadata(arena, row->metadata, event),
        name,
        (uint32_t)(row->seq + row->position_shift),
        event ? (int32_t)(event - profile->events.items) : NO_EVENT,
        event && row->tag_form ? (Tag){(int32_t)event->event, event->side[0], (int8_t)row->tag_form}
                               : (Tag){0}};
    return true;
}

void load_marks(Store *store, Run *run) {
    Profile *profile = &run->profile;
    const Param *params = PARAMS(PARAM("run_id", run->run_id));
    int64_t count = store_integer(store, SQL_COUNT_MARKS, params);
    if (count <= 0)
        return;
    profile->marks.count = profile->marks.capacity = (size_t)count;
    profile->marks.items = NEW(run->arena, Mark, profile->marks.count);
    bool *filled = NEW(run->arena, bool, profile->marks.count);
    for (Query q = store_query(store, SQL_LOAD_MARKS, params); query_next(&q);) {
        StoredMark row = {0};
        for (size_t i = 0; i < STORED_MARK.field_count; i++)
            field_set(&STORED_MARK.fields[i], &row, query_value(&q, i + 1), run->arena);
        size_t name = index_add(run->arena, &profile->names,
                                slice(query_text(&q, STORED_MARK.field_count + 1)));
        if (restore_mark(run->arena, profile, &row, (uint32_t)name) && !filled[row.seq]) {
            filled[row.seq] = true;
            count--;
        }
    }
    if (count) {
        profile->marks.count = 0;
        run->damaged = true;
    }
}
