// Tables in a figure: of bars, of intervals, and of words. Each shows a limited number of rows, and
// says so if there were more.
#pragma once

#include "render/html/chart.h"

typedef struct {
    const char *label;
    double value;
    double low, high; // of its interval; NAN without one
    Tone tone;
    const char *figure, *remark; // the value in words, and what to make of it
} Bar;

typedef struct {
    const char *label_heading, *figure_heading;
    AxisChoice axis;
    bool as_intervals; // a point with whiskers, in place of a bar from zero
    LIST(Bar) bars;
} BarTable;

void draw_bars(Page *page, const BarTable *table);
// `cells` holds the headings, and then one row after another.
void draw_words(Page *page, Strings cells, size_t columns);
