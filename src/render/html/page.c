#include "render/html/page.h"

#include "render/escape.h"
#include "render/html/style.h"
#include "render/human.h"

enum { MOST_ALERTS_OF_A_KIND = 12, MOST_TEXT_BYTES = 400, MOST_HOVER_BYTES = 150 };

static const struct {
    const char *name, *sign;
} ALERTS[] = {[ALERT_REGRESSION] = {"regression", "▲"},
              [ALERT_LEAK] = {"leak", "◆"},
              [ALERT_ERROR] = {"error", "✕"},
              [ALERT_WARNING] = {"warning", "!"}};

static const char *character_start(const char *text, const char *at) {
    while (at > text && (*at & 0xC0) == 0x80)
        at--;
    return at;
}

static const char *shortened(Arena *arena, const char *text, size_t most_bytes) {
    Slice whole = slice(text);
    if (whole.length <= most_bytes)
        return for_markup(arena, whole);
    const char *head_end = character_start(text, text + most_bytes / 2);
    const char *tail = text + whole.length - most_bytes / 2;
    return format_text(arena, "%s…%s", for_markup(arena, (Slice){text, (size_t)(head_end - text)}),
                       for_markup(arena, slice(character_start(tail - 3, tail))));
}

const char *html_text(Arena *arena, const char *text) {
    return shortened(arena, text, MOST_TEXT_BYTES);
}

const char *html_hover(Arena *arena, const char *text) {
    return shortened(arena, text, MOST_HOVER_BYTES);
}

Page page_new(Arena *arena) {
    Text empty = {.arena = arena};
    return (Page){arena, empty, empty, empty, .alerts = {empty, empty, empty, empty}};
}

void page_section(Page *page, Section section) {
    if (page->body.length > page->section_start)
        text_format(&page->body, "</div>%s</section>\n", page->section.folded ? "</details>" : "");
    page->section = section;
    page->section_start = page->body.length;
}

bool page_has_room(const Page *page) {
    return page->body.length - page->section_start < page->section.most_bytes;
}

size_t figure_begin(Page *page, const char *title, const char *subtitle) {
    const Section *section = &page->section;
    if (page->body.length == page->section_start) {
        text_format(&page->navigation, "<a href=\"#%s\">%s</a>", section->id, section->title);
        text_format(&page->body,
                    "<section id=\"%s\"><h2>%s</h2><p>%s</p>%s<div class=\"figures\">\n",
                    section->id, section->title, section->introduction,
                    section->folded ? "<details><summary>Show the charts</summary>" : "");
    }
    text_format(&page->body,
                "<figure id=\"figure-%zu\"><figcaption><h3>%s</h3><p>%s</p></figcaption>\n",
                ++page->figures, html_text(page->arena, title), html_text(page->arena, subtitle));
    return page->figures;
}

void figure_end(Page *page) {
    text_add(&page->body, slice("</figure>\n"));
}

void figure_note(Page *page, const char *format, ...) {
    Text note = {.arena = page->arena};
    va_list arguments;
    va_start(arguments, format);
    text_vformat(&note, format, arguments);
    va_end(arguments);
    text_format(&page->body, "<p class=\"note\">%s</p>\n", html_text(page->arena, note.data));
}

void page_alert(Page *page, AlertKind kind, size_t figure, const char *headline,
                const char *detail) {
    if (page->alert_counts[kind]++ >= MOST_ALERTS_OF_A_KIND)
        return;
    const char *shown = html_text(page->arena, headline);
    text_format(&page->alerts[kind],
                "<li class=\"%s\"><b><span aria-hidden=\"true\">%s</span> %s</b><div>%s<p>%s</p>"
                "</div></li>\n",
                ALERTS[kind].name, ALERTS[kind].sign, ALERTS[kind].name,
                figure ? format_text(page->arena, "<a href=\"#figure-%zu\">%s</a>", figure, shown)
                       : shown,
                html_text(page->arena, detail));
}

void page_omit(Page *page, size_t count, const char *noun, const char *reason) {
    if (count)
        text_format(&page->omissions, "<li>%s: %s</li>\n",
                    counted(page->arena, (int64_t)count, noun), html_text(page->arena, reason));
}

static void write_alerts(FILE *file, Page *page) {
    Text items = {.arena = page->arena};
    for (size_t kind = 0; kind < ALERT_KINDS; kind++) {
        size_t count = page->alert_counts[kind];
        text_add(&items, text_slice(&page->alerts[kind]));
        if (count <= MOST_ALERTS_OF_A_KIND)
            continue;
        const char *noun = format_text(page->arena, "more %s", ALERTS[kind].name);
        count -= MOST_ALERTS_OF_A_KIND;
        text_format(&items, "<li><p>… and %s</p></li>\n",
                    counted(page->arena, (int64_t)count, noun));
        page_omit(page, count, noun, "the list at the top holds only the newest of each kind.");
    }
    fputs("<section id=\"attention\"><h2>Needs attention</h2>\n", file);
    if (items.length)
        fprintf(file, "<ul class=\"alerts\">\n%s</ul>", items.data);
    else
        fputs("<p class=\"calm\">✓ No standing regression, leak or violation was found.</p>", file);
    fputs("</section>\n", file);
}

void write_page(FILE *file, Page *page, const char *title, const char *summary) {
    page_section(page, (Section){0});
    title = html_text(page->arena, title);
    fprintf(file,
            "<!DOCTYPE html>\n<html lang=\"en\"><head><meta charset=\"utf-8\">\n"
            "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
            "<meta http-equiv=\"Content-Security-Policy\" "
            "content=\"default-src 'none'; style-src 'unsafe-inline'; img-src data:\">\n"
            "<link rel=\"icon\" href=\"data:,\"><title>%s</title>\n<style>\n%s</style></head>\n"
            "<body>%s<header><h1>%s</h1><p>%s</p>\n"
            "<nav>%s<a href=\"#left-out\">Left out</a></nav></header><main>\n",
            title, PAGE_STYLE, MARKER_DEFINITIONS, title, html_text(page->arena, summary),
            text_string(&page->navigation));
    write_alerts(file, page);
    fputs(text_string(&page->body), file);
    fprintf(file,
            "<section id=\"left-out\"><h2>Left out</h2><ul>\n%s</ul></section></main>\n"
            "<footer>Made by profdb " PROFDB_VERSION ". Times are UTC.</footer></body></html>\n",
            page->omissions.length ? page->omissions.data : "<li>Nothing.</li>\n");
}
