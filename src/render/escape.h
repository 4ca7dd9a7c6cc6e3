// Makes users' text stay text wherever it is written. Bytes that are not UTF-8 become U+FFFD.
#pragma once

#include "base/text.h"

// Control characters and direction overrides are spelled out, as in \x1b.
const char *for_terminal(Arena *arena, Slice text);
const char *for_markdown(Arena *arena, Slice text);
// For the content and the quoted attributes of XML, HTML and SVG.
const char *for_markup(Arena *arena, Slice text);

// The columns that text from for_terminal takes up.
size_t display_width(Slice text);
// Shortens such text to `width` columns by cutting out its middle, where paths say the least.
const char *elide(Arena *arena, const char *text, size_t width);
