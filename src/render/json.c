#include "render/json.h"

#include "base/utf8.h"
#include "render/formats.h"

cJSON *json_from_value(Value value) {
    if (value.type == VALUE_NULL)
        return must_exist(cJSON_CreateNull());
    Arena scratch = {0};
    bool is_number = value.type == VALUE_INTEGER || value.type == VALUE_REAL;
    const char *text = value.type == VALUE_TEXT && !utf8_valid(value.bytes)
                           ? utf8_repaired(&scratch, value.bytes)
                           : exact_text(&scratch, value);
    cJSON *item = must_exist(is_number ? cJSON_CreateRaw(text) : cJSON_CreateString(text));
    arena_free(&scratch);
    return item;
}

void json_put(cJSON *object, const char *key, Value value) {
    cJSON_AddItemToObjectCS(object, key, json_from_value(value));
}

const char *json_text(Arena *arena, cJSON *item) {
    char *printed = must_exist(cJSON_PrintUnformatted(item));
    const char *text = copy_text(arena, printed);
    cJSON_free(printed);
    cJSON_Delete(item);
    return text;
}

void json_write(FILE *file, cJSON *item) {
    Arena scratch = {0};
    fputs(json_text(&scratch, item), file);
    arena_free(&scratch);
}

void write_json_row(const RowWriter *writer, const Value *values) {
    cJSON *row = must_exist(cJSON_CreateObject());
    FOR_EACH (const Shown, shown, writer->shown)
        json_put(row, shown->column.key, values[shown->at]);
    fputs(writer->count ? ",\n" : "[\n", writer->output.file);
    json_write(writer->output.file, row);
}
