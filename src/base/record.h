// Describes a struct's members by name, so that one piece of code can store, load, compare or
// print any kind of record.
//
//     DEFINE_SHAPE(PAIR, Pair, FIELD(Pair, key), FIELD(Pair, value));
#pragma once

#include "base/number.h"

typedef enum { VALUE_NULL, VALUE_INTEGER, VALUE_REAL, VALUE_TEXT, VALUE_BLOB } ValueType;

typedef struct {
    ValueType type;
    union {
        int64_t integer;
        double real;
        Slice bytes; // text is followed by a NUL
    };
} Value;

// NO_INTEGER, a non-finite real and a NULL string each give a null value.
Value integer_value(int64_t integer);
Value real_value(double real);
Value text_value(const char *text);
Value blob_value(Slice bytes);

// Any number as a real; NAN for the rest.
double value_real(Value value);

#define VALUE(x) \
    _Generic((x), double: real_value, char *: text_value, const char *: text_value, Slice: blob_value, default: integer_value)(x)

typedef enum { FIELD_INTEGER, FIELD_REAL, FIELD_TEXT, FIELD_FLAG, FIELD_BLOB, FIELD_ANY } FieldType;

typedef struct {
    const char *name;
    FieldType type;
    size_t offset;
} Field;

typedef struct {
    const Field *fields;
    size_t field_count;
    size_t size;
} Shape;

#define FIELD_AS(name, Type, member)                                                                                                                                                             \
    {                                                                                                                                                                                            \
        name, _Generic(((Type *)0)->member, int64_t: FIELD_INTEGER, double: FIELD_REAL, const char *: FIELD_TEXT, bool: FIELD_FLAG, Slice: FIELD_BLOB, Value: FIELD_ANY), offsetof(Type, member) \
    }
#define FIELD(Type, member) FIELD_AS(#member, Type, member)
#define DEFINE_SHAPE(name, Type, ...)                 \
    const Shape name = {(const Field[]){__VA_ARGS__}, \
                        sizeof((const Field[]){__VA_ARGS__}) / sizeof(Field), sizeof(Type)}

typedef struct {
    const Shape *shape;
    const void *items;
    size_t count;
} Records;

#define RECORDS(shape, list) ((Records){&(shape), (list).items, (list).count})

const Field *shape_field(const Shape *shape, const char *name);
const void *record_at(Records records, size_t position);
Value field_get(const Field *field, const void *record);
// Text and blobs are copied into the arena.
void field_set(const Field *field, void *record, Value value, Arena *arena);
// The name of the first field that differs by more than rounding, "count", or NULL if all agree.
const char *records_differ(Records a, Records b);

typedef struct {
    const char *key, *value;
} Pair;
typedef LIST(Pair) Pairs;

extern const Shape PAIR;

const char *pairs_get(const Pairs *pairs, const char *key);
// Copies the pair in, over any earlier value of the key.
void pairs_set(Arena *arena, Pairs *pairs, Slice key, Slice value);
