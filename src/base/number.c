#include "base/number.h"

#include <stdio.h>
#include <stdlib.h>

bool parse_integer(Slice text, int64_t *value) {
    bool negative = text.length && text.data[0] == '-';
    size_t i = negative || (text.length && text.data[0] == '+');
    while (i + 1 < text.length && text.data[i] == '0')
        i++;
    // Nineteen digits cannot wrap an unsigned 64-bit sum, so the loop needs no overflow test.
    if (i == text.length || text.length - i > 19)
        return false;
    uint64_t magnitude = 0;
    for (; i < text.length; i++) {
        if (!is_digit(text.data[i]))
            return false;
        magnitude = magnitude * 10 + (uint64_t)(text.data[i] - '0');
    }
    if (magnitude > INT64_MAX)
        return false;
    *value = negative ? -(int64_t)magnitude : (int64_t)magnitude;
    return true;
}

bool parse_real(Slice text, double *value) {
    char copy[128];
    if (!text.length || text.length >= sizeof copy)
        return false;
    memcpy(copy, text.data, text.length);
    copy[text.length] = '\0';
    if (strspn(copy, "0123456789+-.eE") != text.length)
        return false;
    char *end;
    double parsed = strtod(copy, &end);
    if (*end || !isfinite(parsed))
        return false;
    *value = parsed;
    return true;
}

bool take_count(Slice *text, int64_t *value) {
    return parse_integer(slice_take_digits(text), value);
}

int64_t round_to_integer(double value) {
    return fabs(value) < 0x1p63 ? llround(value) : NO_INTEGER;
}

int64_t difference(int64_t a, int64_t b) {
    int64_t result;
    return known(a) && known(b) && !__builtin_sub_overflow(a, b, &result) ? result : NO_INTEGER;
}

int64_t total_of(int64_t a, int64_t b) {
    if (!known(a) || !known(b))
        return known(a) ? a : b;
    int64_t sum;
    if (__builtin_add_overflow(a, b, &sum))
        return a > 0 ? INT64_MAX : -INT64_MAX;
    return sum;
}

double as_real(int64_t value) {
    return known(value) ? (double)value : NAN;
}

Digits exact_digits(double value) {
    Digits digits;
    for (int precision = 15; precision <= 17; precision++) {
        snprintf(digits.text, sizeof digits.text, "%.*g", precision, value);
        if (strtod(digits.text, NULL) == value)
            break;
    }
    return digits;
}
