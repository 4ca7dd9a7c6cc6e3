#include "importers/json.h"

#include "base/utf8.h"

// Integers of this many digits may not fit a double, and so are handed to cJSON as strings.
enum { LONG_INTEGER_DIGITS = 16 };

// Rewrites a document for cJSON. Every line break survives, so that its errors keep their lines.
typedef struct {
    Slice rest;
    char *out;
    const JsonUnread *unread;
    int depth;
    bool too_deep;
} Rewriter;

static void emit(Rewriter *rewriter, Slice text) {
    memcpy(rewriter->out, text.data, text.length);
    rewriter->out += text.length;
}

static Slice advance(Rewriter *rewriter, size_t length) {
    Slice taken = {rewriter->rest.data, length};
    rewriter->rest = slice_from(rewriter->rest, length);
    return taken;
}

static size_t string_length(Slice text) {
    for (size_t i = 1; i < text.length; i++) {
        if (text.data[i] == '"')
            return i + 1;
        i += text.data[i] == '\\';
    }
    return text.length;
}

static bool ends_word(char c) {
    return (unsigned char)c <= ' ' || c == ',' || c == ':' || c == '"' || c == '[' || c == ']' ||
           c == '{' || c == '}';
}

static size_t word_length(Slice text) {
    size_t length = 1;
    while (length < text.length && !ends_word(text.data[length]))
        length++;
    return length;
}

// Passes over one value, up to the comma or bracket that follows it.
static void skip_value(Rewriter *rewriter) {
    Slice rest = rewriter->rest;
    size_t i = 0;
    for (size_t depth = 0; i < rest.length; i++) {
        char c = rest.data[i];
        if (c == '"')
            i += string_length(slice_from(rest, i)) - 1;
        else if (c == '\n')
            *rewriter->out++ = c;
        else if (c == '{' || c == '[')
            depth++;
        else if ((c == '}' || c == ']' || c == ',') && !depth)
            break;
        else if (c == '}' || c == ']')
            depth--;
    }
    advance(rewriter, i);
}

static bool is_unread(const Rewriter *rewriter, Slice quoted) {
    if (!rewriter->unread || rewriter->depth < rewriter->unread->from_depth)
        return false;
    for (const char *const *key = rewriter->unread->keys; *key; key++)
        if (quoted.length > 2 && quoted.data[1] == **key &&
            slice_is((Slice){quoted.data + 1, quoted.length - 2}, *key))
            return true;
    return false;
}

// Drops the member whose key was just taken, with one of the commas beside it.
static void drop_member(Rewriter *rewriter) {
    char *before = rewriter->out - 1;
    while (*before && (unsigned char)*before <= ' ')
        before--;
    skip_value(rewriter);
    if (*before == ',')
        *before = ' ';
    else
        slice_take(&rewriter->rest, ",");
}

static void rewrite_string(Rewriter *rewriter) {
    Slice quoted = advance(rewriter, string_length(rewriter->rest));
    if (slice_starts(rewriter->rest, ":") && is_unread(rewriter, quoted))
        drop_member(rewriter);
    else
        emit(rewriter, quoted);
}

static void rewrite_word(Rewriter *rewriter) {
    Slice word = advance(rewriter, word_length(rewriter->rest));
    Slice after = word;
    slice_take(&after, "-");
    if (slice_is(after, "NaN") || slice_is(after, "Infinity")) {
        emit(rewriter, slice("null"));
        return;
    }
    bool is_long = slice_take_digits(&after).length >= LONG_INTEGER_DIGITS && !after.length;
    emit(rewriter, slice(is_long ? "\"" : ""));
    emit(rewriter, word);
    emit(rewriter, slice(is_long ? "\"" : ""));
}

static void rewrite(Rewriter *rewriter) {
    while (rewriter->rest.length) {
        char c = rewriter->rest.data[0];
        bool opens = c == '{' || c == '[';
        if (c == ' ' && rewriter->out[-1] && ends_word(rewriter->out[-1])) {
            advance(rewriter, 1);
        } else if (c == '"') {
            rewrite_string(rewriter);
        } else if (opens && rewriter->depth >= CJSON_NESTING_LIMIT) {
            rewriter->too_deep = true;
            skip_value(rewriter);
            emit(rewriter, slice("null"));
        } else if (ends_word(c)) {
            rewriter->depth += opens - (rewriter->depth && (c == '}' || c == ']'));
            *rewriter->out++ = (char)(c ? c : '?');
            advance(rewriter, 1);
        } else {
            rewrite_word(rewriter);
        }
    }
    *rewriter->out = '\0';
}

static bool explain(const Rewriter *rewriter, const char *text, const char *fault, Error *error) {
    int64_t line = 1;
    for (const char *c = text; c < fault; c++)
        line += *c == '\n';
    if (rewriter->too_deep)
        return FAIL_AT(error, line, "the JSON nests deeper than the limit of %d levels",
                       CJSON_NESTING_LIMIT);
    if (rewriter->depth)
        return FAIL_AT(error, line,
                       "not valid JSON: it is never closed, so it may have been cut short");
    return FAIL_AT(error, line, "not valid JSON");
}

bool json_parse(Slice text, const JsonUnread *unread, Json *json, Error *error) {
    slice_take(&text, BYTE_ORDER_MARK);
    Arena scratch = {0};
    // At worst "[" becomes "null" and each "[]," becomes "null,". Untouched pages cost nothing.
    char *buffer = arena_resize(&scratch, NULL, text.length + 4, 2);
    buffer[0] = '\0'; // lets the rewriter look one byte back
    Rewriter rewriter = {.rest = text, .out = buffer + 1, .unread = unread};
    rewrite(&rewriter);
    const char *fault = buffer + 1;
    *json = (Json){cJSON_ParseWithOpts(buffer + 1, &fault, true), rewriter.too_deep};
    bool parsed = json->root || explain(&rewriter, buffer + 1, fault, error);
    arena_free(&scratch);
    return parsed;
}

bool json_read(Stream stream, const JsonUnread *unread, Json *json, Error *error) {
    Arena scratch = {0};
    *json = (Json){0};
    Slice text = stream_read_all(stream, &scratch, error);
    bool parsed = !failed(error) && json_parse(text, unread, json, error);
    arena_free(&scratch);
    return parsed;
}

Slice json_take_first_key(Slice *head) {
    slice_take(head, BYTE_ORDER_MARK);
    *head = slice_trim(*head);
    if (!slice_take(head, "{"))
        return slice("");
    *head = slice_trim(*head);
    if (!slice_take(head, "\""))
        return slice("");
    Slice key = slice_take_until(head, "\"");
    slice_take_until(head, ":");
    return key;
}

const cJSON *json_first(const cJSON *container) {
    return container ? container->child : NULL;
}

static const cJSON *member_from(const cJSON *member, const char *key) {
    while (member &&
           !(member->string && member->string[0] == key[0] && strcmp(member->string, key) == 0))
        member = member->next;
    return member;
}

const cJSON *json_member(const cJSON *object, const char *key) {
    return member_from(json_first(object), key);
}

const cJSON *json_last_member(const cJSON *object, const char *key) {
    const cJSON *found = json_member(object, key);
    while (found && member_from(found->next, key))
        found = member_from(found->next, key);
    return found;
}

const char *json_string(const cJSON *value) {
    return value && cJSON_IsString(value) ? value->valuestring : NULL;
}

static Slice long_integer(const cJSON *value) {
    Slice text = slice(json_string(value));
    return text.length >= LONG_INTEGER_DIGITS ? text : slice("");
}

double json_real(const cJSON *value) {
    double real = value && cJSON_IsNumber(value) ? value->valuedouble : NAN;
    parse_real(long_integer(value), &real);
    return isfinite(real) ? real : NAN;
}

int64_t json_integer(const cJSON *value) {
    int64_t integer;
    if (parse_integer(long_integer(value), &integer))
        return integer;
    double real = json_real(value);
    return real == floor(real) ? round_to_integer(real) : NO_INTEGER;
}

const char *json_scalar(Arena *arena, const cJSON *value) {
    if (cJSON_IsBool(value))
        return cJSON_IsTrue(value) ? "true" : "false";
    if (json_string(value))
        return copy_text(arena, json_string(value));
    return isnan(json_real(value)) ? NULL : copy_text(arena, exact_digits(json_real(value)).text);
}
