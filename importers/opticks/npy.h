// NumPy's NPY format, versions 1.0 to 3.0, for arrays of integers and of strings.
#pragma once

#include <stdint.h>

#include "base/text.h"

typedef struct {
    char kind; // 'i', 'u', 'U', 'S'...
    size_t item_size;
    bool big_endian, fortran_order;
    size_t dimensions, rows, columns;
    Slice data;
} Npy;

// Reads the header alone, so the head of a file is enough.
bool npy_read_header(Slice bytes, Npy *array, Error *error);
// Also checks that the data is as long as the header says, after which the shape can be trusted.
bool npy_read(Slice bytes, Npy *array, Error *error);
// For 8-byte integers. NO_INTEGER if an unsigned one does not fit.
int64_t npy_integer(const Npy *array, size_t row, size_t column);
// For 'U' and 'S' arrays; as UTF-8 in the arena.
Slice npy_string(Arena *arena, const Npy *array, size_t row);
