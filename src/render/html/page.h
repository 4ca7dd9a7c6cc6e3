// One self-contained HTML page: what needs attention, sections of figures, and what was left out.
//
// Every text that these functions take is plain, and is escaped here. Each section has a budget of
// bytes and each figure a bounded size, which together keep any page under 5 MB.
#pragma once

#include <stdio.h>

#include "base/text.h"

// In the order in which the page lists them.
typedef enum { ALERT_REGRESSION, ALERT_LEAK, ALERT_ERROR, ALERT_WARNING, ALERT_KINDS } AlertKind;

typedef struct {
    const char *id, *title, *introduction;
    size_t most_bytes; // it takes no further figure once it is this large
    bool folded;       // until the reader opens it
} Section;

typedef struct {
    Arena *arena;
    Text navigation, body, omissions, alerts[ALERT_KINDS];
    size_t alert_counts[ALERT_KINDS];
    Section section;      // the current one
    size_t section_start; // in the body
    size_t figures;       // so far; the last one's number
} Page;

Page page_new(Arena *arena);
// A section appears only once it has a figure.
void page_section(Page *page, Section section);
bool page_has_room(const Page *page);

// What is drawn between these two is the figure. The first returns its number, from 1.
size_t figure_begin(Page *page, const char *title, const char *subtitle);
void figure_end(Page *page);
PRINTF_LIKE(2) void figure_note(Page *page, const char *format, ...);

// `figure` is the number of the evidence, or 0 if there was no room for it.
void page_alert(Page *page, AlertKind kind, size_t figure, const char *headline,
                const char *detail);
// Says "3 nouns: reason", unless the count is zero.
void page_omit(Page *page, size_t count, const char *noun, const char *reason);

void write_page(FILE *file, Page *page, const char *title, const char *summary);

// Text for an element or an attribute. A very long one loses its middle.
const char *html_text(Arena *arena, const char *text);
// The same with a tighter limit, for what is repeated at every point of a chart.
const char *html_hover(Arena *arena, const char *text);
