// A flame graph in a figure, with the top-level calls at the top.
#pragma once

#include "analysis/call_totals.h"
#include "render/html/page.h"

// A frame is as wide as the self values in and below it, so that threads fit under their creator.
void draw_flame_graph(Page *page, CallTotals totals, const char *unit);
