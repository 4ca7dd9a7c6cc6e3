#include "render/html/tables.h"

#include <math.h>

enum { MOST_ROWS = 30, MOST_LABELLED_TICKS = 4 };

static size_t rows_shown(size_t count) {
    return count < MOST_ROWS ? count : MOST_ROWS;
}

static void end_table(Page *page, size_t count) {
    text_add(&page->body, slice("</tbody></table>\n"));
    if (count > MOST_ROWS)
        figure_note(page, "The first %d of %zu rows are shown.", MOST_ROWS, count);
}

static Axis axis_of(Arena *arena, const BarTable *table) {
    double low = 0;
    double high = 0;
    for (size_t i = 0; i < rows_shown(table->bars.count); i++) {
        const Bar *bar = &table->bars.items[i];
        low = fmin(low, fmin(bar->value, bar->low));
        high = fmax(high, fmax(bar->value, bar->high));
    }
    return make_axis(arena, table->axis, low, high);
}

// The column is narrow on a phone, so a long axis labels every other tick, zero among them.
static void draw_scale(Page *page, const Axis *axis) {
    size_t zero = 0;
    while (zero < axis->ticks.count && axis->ticks.items[zero].value < 0)
        zero++;
    size_t stride = axis->ticks.count > MOST_LABELLED_TICKS ? 2 : 1;
    text_format(
        &page->body,
        "<svg class=\"x\" width=\"100%%\" height=\"34\"><text x=\"50%%\" y=\"12\">%s</text>",
        html_text(page->arena, axis->title));
    for (size_t i = zero % stride; i < axis->ticks.count; i += stride)
        text_format(&page->body, "<text x=\"%.1f%%\" y=\"29\">%s</text>",
                    axis_percent(axis, axis->ticks.items[i].value), axis->ticks.items[i].label);
    text_add(&page->body, slice("</svg>"));
}

static void draw_interval(Text *out, const Axis *axis, const Bar *bar) {
    double zero = axis_percent(axis, 0);
    text_format(out, "<line class=\"mark grey\" x1=\"%.1f%%\" x2=\"%.1f%%\" y2=\"24\"/>", zero,
                zero);
    text_format(out, "<g class=\"mark %s\">", tone_class(bar->tone));
    if (bar->low <= bar->high)
        text_format(out, "<line class=\"thick\" x1=\"%.1f%%\" x2=\"%.1f%%\" y1=\"12\" y2=\"12\"/>",
                    axis_percent(axis, bar->low), axis_percent(axis, bar->high));
    if (!isnan(bar->value))
        text_format(out, "<use href=\"#%s\" x=\"%.1f%%\" y=\"12\"/>",
                    bar->tone == TONE_NEUTRAL ? "ring" : "dot", axis_percent(axis, bar->value));
    text_add(out, slice("</g>"));
}

static void draw_row(Page *page, const BarTable *table, const Axis *axis, const Bar *bar) {
    Text *out = &page->body;
    text_format(out, "<tr><td>%s</td><td><svg width=\"100%%\" height=\"24\" aria-hidden=\"true\">",
                html_text(page->arena, bar->label));
    FOR_EACH (const Tick, tick, axis->ticks) {
        double x = axis_percent(axis, tick->value);
        text_format(out, "<line class=\"grid\" x1=\"%.1f%%\" x2=\"%.1f%%\" y2=\"24\"/>", x, x);
    }
    double zero = axis_percent(axis, 0);
    double end = axis_percent(axis, bar->value);
    if (table->as_intervals)
        draw_interval(out, axis, bar);
    else
        text_format(
            out, "<rect class=\"mark blue\" x=\"%.1f%%\" y=\"6\" width=\"%.2f%%\" height=\"12\"/>",
            fmin(zero, end), fabs(end - zero));
    text_format(out, "</svg></td><td>%s <small>%s</small></td></tr>\n",
                html_text(page->arena, bar->figure), html_text(page->arena, bar->remark));
}

void draw_bars(Page *page, const BarTable *table) {
    Axis axis = axis_of(page->arena, table);
    text_format(&page->body, "<table class=\"bars\"><thead><tr><th>%s</th><th>",
                html_text(page->arena, table->label_heading));
    draw_scale(page, &axis);
    text_format(&page->body, "</th><th>%s</th></tr></thead><tbody>\n",
                html_text(page->arena, table->figure_heading));
    for (size_t i = 0; i < rows_shown(table->bars.count); i++)
        draw_row(page, table, &axis, &table->bars.items[i]);
    end_table(page, table->bars.count);
}

void draw_words(Page *page, Strings cells, size_t columns) {
    size_t rows = cells.count / columns - 1;
    text_add(&page->body, slice("<table class=\"words\"><thead>"));
    for (size_t row = 0; row <= rows_shown(rows); row++) {
        text_add(&page->body, slice("<tr>"));
        for (size_t column = 0; column < columns; column++)
            text_format(&page->body, row ? "<td>%s</td>" : "<th>%s</th>",
                        html_text(page->arena, cells.items[row * columns + column]));
        text_add(&page->body, slice(row ? "</tr>\n" : "</tr></thead><tbody>\n"));
    }
    end_table(page, rows);
}
