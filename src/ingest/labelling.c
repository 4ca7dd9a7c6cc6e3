#include "ingest/labelling.h"

#include "importers/json.h"
#include "ingest/source.h"

static void read_stamp_members(Arena *arena, const cJSON *root, Directory *directory,
                               Error *error) {
    if (!cJSON_IsObject(root))
        FAIL(error, "it must hold one JSON object of labels");
    JSON_EACH (member, failed(error) ? NULL : root) {
        const char *value = json_scalar(arena, member);
        if (same_text(member->string, "stamped") && value)
            parse_time(slice(value), DATES_UNSTATED, &directory->stamped_time, error);
        else if (same_text(member->string, "tags"))
            JSON_EACH (tag, cJSON_IsObject(member) ? member : NULL)
                labels_tag(arena, &directory->labels, tag->string, json_scalar(arena, tag));
        else if (value || cJSON_IsNull(member))
            labels_set(arena, &directory->labels, member->string, value, DATES_UNSTATED, error);
        else
            FAIL(error, "the label '%.60s' is neither text nor a number", member->string);
    }
}

static void read_stamp(Listing *listing, Directory *directory) {
    Source source;
    Json json;
    Error error = {0};
    if (json_read(source_open(&source, directory->stamp), NULL, &json, &error))
        read_stamp_members(&listing->arena, json.root, directory, &error);
    cJSON_Delete(json.root);
    source_close(&source);
    if (failed(&error)) {
        listing->observer.failed(listing->observer.context, directory->stamp->path, &error);
        directory->broken_stamp = directory->stamp->path;
    }
}

static void read_stamps(Listing *listing, Directory *directory) {
    if (directory->stamp_read)
        return;
    directory->stamp_read = true;
    directory->labels = NO_LABELS;
    directory->stamped_time = NO_INTEGER;
    if (directory->stamp)
        read_stamp(listing, directory);
    Directory *parent = directory->parent;
    if (!parent)
        return;
    read_stamps(listing, parent);
    labels_fill(&listing->arena, &directory->labels, &parent->labels, STAMP_NAME);
    directory->stamped_time =
        known(directory->stamped_time) ? directory->stamped_time : parent->stamped_time;
    directory->broken_stamp =
        directory->broken_stamp ? directory->broken_stamp : parent->broken_stamp;
}

bool check_layout(const char *layout, Error *error) {
    Slice rest = slice(layout);
    if (!slice_has(rest, "{"))
        return FAIL(error, "the --layout '%s' names no label, as {date}/{machine}/{suite} does",
                    layout);
    while (slice_skip_past(&rest, "{")) {
        size_t length = strcspn(rest.data, "{}/");
        if (!length || rest.data[length] != '}' || rest.data[length + 1] == '{')
            return FAIL(
                error,
                "in the --layout '%s', each label stands in braces, with text between any two",
                layout);
    }
    return true;
}

// Matches one directory's name against a part such as "run-{date}_{commit}". A label ends where
// the text after it next occurs.
static bool match_level(Listing *listing, Slice pattern, Slice name, Labels *labels, Error *error) {
    Arena *arena = &listing->arena;
    if (!slice_has(pattern, "{"))
        return wildcard_matches(copy_slice(arena, pattern), name.data);
    if (!slice_take(&name, copy_slice(arena, slice_take_until(&pattern, "{"))))
        return false;
    while (pattern.length) {
        const char *label = copy_slice(arena, slice_take_until(&pattern, "}"));
        const char *after = copy_slice(arena, slice_take_until(&pattern, "{"));
        if (!slice_has(name, after))
            return false;
        Slice value = *after ? slice_take_until(&name, after) : name;
        if (!labels_set(arena, labels, label, copy_slice(arena, value),
                        (DateOrder)listing->options.date_order, error))
            return false;
    }
    return true;
}

// Consumes a part of the layout for each directory from the imported path down to this one.
static bool apply_layout(Listing *listing, const Directory *directory, Slice *layout,
                         Labels *labels, Error *error) {
    if (!directory)
        return true;
    if (!apply_layout(listing, directory->parent, layout, labels, error))
        return false;
    if (!directory->level || !layout->length)
        return true;
    Slice part = slice_take_until(layout, "/");
    return match_level(listing, part, slice(directory->level), labels, error) ||
           FAIL(error, "the directory '%.100s' does not match '%.*s' of the --layout",
                directory->level, QUOTED(part));
}

bool label_directory(Listing *listing, Directory *directory, const Labels *flags,
                     const char *layout, Labels *labels, Error *error) {
    read_stamps(listing, directory);
    if (directory->broken_stamp)
        return FAIL(error, "not imported, because its labels in '%s' cannot be read",
                    directory->broken_stamp);
    Labels from_layout = NO_LABELS;
    Slice rest = slice(layout);
    if (!apply_layout(listing, directory, &rest, &from_layout, error))
        return false;
    *labels = NO_LABELS;
    labels_fill(&listing->arena, labels, flags, "flag");
    labels_fill(&listing->arena, labels, &directory->labels, STAMP_NAME);
    labels_fill(&listing->arena, labels, &from_layout, "layout");
    return true;
}
