#include "model/labels.h"

#include "base/utf8.h"

void labels_tag(Arena *arena, Labels *labels, const char *name, const char *value) {
    if (value && *value)
        pairs_set(arena, &labels->tags, slice(utf8_repaired(arena, slice(name))),
                  slice(utf8_repaired(arena, slice(value))));
}

bool labels_set(Arena *arena, Labels *labels, const char *name, const char *value, DateOrder order,
                Error *error) {
    if (!value || !*value)
        return true;
    value = utf8_repaired(arena, slice(value));
    if (same_text(name, "time") || same_text(name, "date"))
        return parse_time(slice(value), order, &labels->time, error);
    if (same_text(name, "commit_time"))
        return parse_time(slice(value), order, &labels->commit_time, error);
    if (same_text(name, "suite"))
        labels->suite = value;
    else if (same_text(name, "machine"))
        labels->machine = value;
    else if (same_text(name, "branch"))
        labels->branch = value;
    else if (same_text(name, "commit") || same_text(name, "commit_id"))
        labels->commit_id = value;
    else
        labels_tag(arena, labels, name, value);
    return true;
}

static const char *either(const char *first, const char *second) {
    return first ? first : second;
}

void labels_fill(Arena *arena, Labels *labels, const Labels *fallback, const char *time_source) {
    labels->suite = either(labels->suite, fallback->suite);
    labels->machine = either(labels->machine, fallback->machine);
    labels->branch = either(labels->branch, fallback->branch);
    labels->commit_id = either(labels->commit_id, fallback->commit_id);
    // The time of one commit says nothing about another.
    bool same_commit = !fallback->commit_id || same_text(labels->commit_id, fallback->commit_id);
    if (!known(labels->commit_time) && same_commit)
        labels->commit_time = fallback->commit_time;
    if (!known(labels->time) && known(fallback->time)) {
        labels->time = fallback->time;
        labels->time_source = time_source;
    }
    FOR_EACH (const Pair, tag, fallback->tags)
        if (!pairs_get(&labels->tags, tag->key))
            LIST_ADD(arena, labels->tags, *tag);
}

static bool clash(const char *a, const char *b) {
    return a && b && !same_text(a, b);
}

const char *labels_conflict(const Labels *a, const Labels *b) {
    if (clash(a->suite, b->suite))
        return "suite";
    if (clash(a->machine, b->machine))
        return "machine";
    if (clash(a->branch, b->branch))
        return "branch";
    if (clash(a->commit_id, b->commit_id))
        return "commit";
    if (known(a->commit_time) && known(b->commit_time) && a->commit_time != b->commit_time)
        return "commit time";
    if (known(a->time) && known(b->time) && a->time != b->time)
        return "time";
    FOR_EACH (const Pair, tag, a->tags)
        if (clash(tag->value, pairs_get(&b->tags, tag->key)))
            return "tags";
    return NULL;
}

Labels stated_labels(Labels labels) {
    labels.suite = same_text(labels.suite, DEFAULT_SUITE) ? NULL : labels.suite;
    labels.machine = same_text(labels.machine, DEFAULT_MACHINE) ? NULL : labels.machine;
    labels.time = same_text(labels.time_source, "file") ? NO_INTEGER : labels.time;
    return labels;
}
