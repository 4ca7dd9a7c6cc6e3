#include "render/html/flame.h"

#include "base/hash.h"
#include "render/human.h"

#define NARROWEST_PERCENT 0.2
#define NARROWEST_LABELLED_PERCENT 2.0

enum { MOST_FRAMES = 800, DEEPEST = 40, ROW_PIXELS = 22, SHADES = 4 };

typedef struct {
    double width;
    double next_child; // where that begins
    bool drawn;
} Extent;

// One for each total, and a last one for the whole graph.
static Extent *measure(Arena *arena, CallTotals totals) {
    Extent *extents = NEW(arena, Extent, totals.count + 1);
    for (size_t i = totals.count; i--;) {
        size_t parent = totals.items[i].parent;
        extents[i].width += fmax(totals.items[i].self, 0);
        extents[parent == NOT_FOUND ? totals.count : parent].width += extents[i].width;
    }
    extents[totals.count].drawn = true;
    return extents;
}

// The frame is a picture of its own, which clips its label at any width of the page.
static void draw_frame(Text *out, const CallTotal *total, double left, double width,
                       const char *unit) {
    Arena scratch = {0};
    const char *label = html_text(&scratch, total->label);
    text_format(out,
                "<svg x=\"%.2f%%\" y=\"%d\" width=\"%.2f%%\" height=\"%d\">"
                "<title>%s: %s, self %s, %.1f%% of the graph</title>"
                "<rect class=\"f%d\" width=\"100%%\" height=\"100%%\" rx=\"3\"/>",
                left, (int)total->depth * ROW_PIXELS, width, ROW_PIXELS, label,
                isnan(total->inclusive)
                    ? "no value"
                    : html_text(&scratch, human_quantity(&scratch, total->inclusive, unit)),
                html_text(&scratch, human_quantity(&scratch, fmax(total->self, 0), unit)), width,
                (int)(short_hash(label, strlen(label), 0) % SHADES));
    if (width >= NARROWEST_LABELLED_PERCENT)
        text_format(out, "<text x=\"5\" y=\"15\">%s</text>", label);
    text_add(out, slice("</svg>\n"));
    arena_free(&scratch);
}

void draw_flame_graph(Page *page, CallTotals totals, const char *unit) {
    const size_t most_bytes = 200000; // long labels must not make one figure outgrow the page
    Extent *extents = measure(page->arena, totals);
    double whole = extents[totals.count].width;
    Text frames = {.arena = page->arena};
    size_t drawn = 0;
    int64_t rows = 0;
    for (size_t i = 0; i < totals.count && drawn < MOST_FRAMES && frames.length < most_bytes; i++) {
        const CallTotal *total = &totals.items[i];
        Extent *parent = &extents[total->parent == NOT_FOUND ? totals.count : total->parent];
        double width = 100 * extents[i].width / whole;
        if (!parent->drawn || !(width >= NARROWEST_PERCENT) || total->depth >= DEEPEST)
            continue;
        draw_frame(&frames, total, parent->next_child, width, unit);
        extents[i].next_child = parent->next_child;
        extents[i].drawn = true;
        parent->next_child += width;
        rows = total->depth < rows ? rows : total->depth + 1;
        drawn++;
    }
    text_format(&page->body,
                "<svg class=\"flame\" width=\"100%%\" height=\"%d\" role=\"img\" "
                "aria-label=\"flame graph\">\n%s</svg>\n",
                (int)rows * ROW_PIXELS, text_string(&frames));
    figure_note(page, "The full width is %s. Each call lies under its caller.",
                human_quantity(page->arena, whole, unit));
    if (drawn < totals.count)
        figure_note(page,
                    "%zu of %zu call paths are drawn; the rest are too narrow, too deep or too "
                    "many. 'profdb tree' has them all.",
                    drawn, totals.count);
}
