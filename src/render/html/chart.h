// A chart of points and lines, as inline SVG in a figure.
#pragma once

#include "render/html/axis.h"
#include "render/html/page.h"

// No two of these differ in colour alone.
typedef enum {
    DRAW_JOINED_DOTS,
    DRAW_DOTS,
    DRAW_SQUARES,
    DRAW_TRIANGLES,
    DRAW_RINGS,
    DRAW_STEPS, // a solid line, without markers
    DRAW_FIT,   // a dashed one
} LayerStyle;

typedef enum { TONE_NEUTRAL, TONE_BAD, TONE_GOOD } Tone;

typedef struct {
    double x, y;
    const char *hover; // may be NULL
} Dot;
typedef LIST(Dot) Dots;

typedef struct {
    LayerStyle style;
    const char *name; // for the legend
    Dots dots;        // from left to right
} Layer;

// A vertical line at something that happened.
typedef struct {
    double x;
    Tone tone;
    const char *label, *hover;
} Flag;

typedef struct {
    AxisChoice x, y;
    Strings x_names; // if there are any, x counts 0, 1, 2... and its ticks show these
    LIST(Layer) layers;
    LIST(Flag) flags;
} Chart;

// Adds a dot unless a coordinate is missing.
void add_dot(Arena *arena, Dots *dots, Dot dot);
// A crowded layer is thinned to its extremes, and a note says so.
void draw_chart(Page *page, const Chart *chart);
// The CSS class of a tone.
const char *tone_class(Tone tone);
