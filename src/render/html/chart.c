#include "render/html/chart.h"

#include <math.h>

enum { MOST_DOTS = 200, MOST_FLAGS = 40, NAMED_TICKS = 3, LABEL_GAP_PERCENT = 24 };

static const struct {
    const char *colour, *marker, *line;
} STYLES[] = {
    [DRAW_JOINED_DOTS] = {"blue", "dot", "thin"}, [DRAW_DOTS] = {"blue", "dot", NULL},
    [DRAW_SQUARES] = {"orange", "square", NULL},  [DRAW_TRIANGLES] = {"green", "triangle", NULL},
    [DRAW_RINGS] = {"grey", "ring", NULL},        [DRAW_STEPS] = {"ink", NULL, "thick"},
    [DRAW_FIT] = {"orange", NULL, "dashed"},
};

typedef struct {
    Arena *arena;
    Text *out;
    Axis x, y;
} Plot;

const char *tone_class(Tone tone) {
    return tone == TONE_BAD ? "red" : tone == TONE_GOOD ? "green" : "grey";
}

void add_dot(Arena *arena, Dots *dots, Dot dot) {
    if (isfinite(dot.x) && isfinite(dot.y))
        LIST_ADD(arena, *dots, dot);
}

// Keeps both ends, and the lowest and highest of each stretch between, so that no spike is lost.
static Dots thinned(Arena *arena, Dots dots) {
    if (dots.count <= MOST_DOTS)
        return dots;
    Dots kept = {0};
    size_t stretches = MOST_DOTS / 2 - 1;
    LIST_ADD(arena, kept, dots.items[0]);
    for (size_t i = 0; i < stretches; i++) {
        const Dot *lowest = dots.items + 1 + i * (dots.count - 2) / stretches;
        const Dot *end = dots.items + 1 + (i + 1) * (dots.count - 2) / stretches;
        const Dot *highest = lowest;
        for (const Dot *dot = lowest; dot < end; dot++) {
            lowest = dot->y < lowest->y ? dot : lowest;
            highest = dot->y >= highest->y ? dot : highest;
        }
        LIST_ADD(arena, kept, *(lowest < highest ? lowest : highest));
        if (lowest != highest)
            LIST_ADD(arena, kept, *(lowest < highest ? highest : lowest));
    }
    LIST_ADD(arena, kept, LIST_LAST(dots));
    return kept;
}

static Axis named_axis(Arena *arena, const Chart *chart) {
    size_t count = chart->x_names.count;
    size_t ticks = count < NAMED_TICKS ? count : NAMED_TICKS;
    Axis axis = {chart->x.title, .low = -0.5, .high = (double)count - 0.5};
    for (size_t i = 0; i < ticks; i++) {
        size_t place = (2 * i + 1) * count / (2 * ticks);
        LIST_ADD(arena, axis.ticks, (Tick){(double)place, chart->x_names.items[place]});
    }
    return axis;
}

static Plot plot_of(Page *page, const Chart *chart) {
    Dot least = {INFINITY, INFINITY, NULL};
    Dot most = {-INFINITY, -INFINITY, NULL};
    FOR_EACH (const Layer, layer, chart->layers)
        FOR_EACH (const Dot, dot, layer->dots) {
            least = (Dot){fmin(least.x, dot->x), fmin(least.y, dot->y), NULL};
            most = (Dot){fmax(most.x, dot->x), fmax(most.y, dot->y), NULL};
        }
    return (Plot){page->arena, &page->body,
                  chart->x_names.count ? named_axis(page->arena, chart)
                                       : make_axis(page->arena, chart->x, least.x, most.x),
                  make_axis(page->arena, chart->y, least.y, most.y)};
}

static double from_top(const Plot *plot, double y) {
    return 100 - axis_percent(&plot->y, y);
}

static void draw_axes(const Plot *plot) {
    text_format(plot->out, "<text x=\"-52\" y=\"-19\">%s</text><g class=\"y\">",
                html_text(plot->arena, plot->y.title));
    FOR_EACH (const Tick, tick, plot->y.ticks) {
        double y = from_top(plot, tick->value);
        text_format(plot->out,
                    "<line class=\"grid\" x2=\"100%%\" y1=\"%.1f%%\" y2=\"%.1f%%\"/>"
                    "<text x=\"-8\" y=\"%.1f%%\" dy=\"4\">%s</text>",
                    y, y, y, html_text(plot->arena, tick->label));
    }
    text_add(plot->out, slice("</g>\n<g class=\"x\">"));
    FOR_EACH (const Tick, tick, plot->x.ticks) {
        double x = axis_percent(&plot->x, tick->value);
        text_format(plot->out,
                    "<line class=\"grid\" x1=\"%.1f%%\" x2=\"%.1f%%\" y2=\"103%%\"/>"
                    "<text x=\"%.1f%%\" y=\"100%%\" dy=\"19\">%s</text>",
                    x, x, x, html_text(plot->arena, tick->label));
    }
    text_format(plot->out,
                "</g><text x=\"50%%\" y=\"100%%\" dy=\"36\" text-anchor=\"middle\">%s</text>\n",
                html_text(plot->arena, plot->x.title));
}

// A path cannot be given in percent, so it gets a stretched picture of its own.
static void draw_line(const Plot *plot, Dots dots, const char *line_class) {
    text_format(
        plot->out,
        "<svg viewBox=\"0 0 100 100\" preserveAspectRatio=\"none\"><path class=\"%s\" d=\"M",
        line_class);
    FOR_EACH (const Dot, dot, dots)
        text_format(plot->out, " %.2f,%.1f", axis_percent(&plot->x, dot->x),
                    from_top(plot, dot->y));
    text_add(plot->out, slice("\"/></svg>\n"));
}

static void draw_layer(const Plot *plot, LayerStyle style, Dots dots) {
    text_format(plot->out, "<g class=\"mark %s\">", STYLES[style].colour);
    if (STYLES[style].line && dots.count)
        draw_line(plot, dots, STYLES[style].line);
    for (size_t i = 0; STYLES[style].marker && i < dots.count; i++)
        text_format(plot->out,
                    "<use href=\"#%s\" x=\"%.2f%%\" y=\"%.1f%%\"><title>%s</title></use>\n",
                    STYLES[style].marker, axis_percent(&plot->x, dots.items[i].x),
                    from_top(plot, dots.items[i].y), html_hover(plot->arena, dots.items[i].hover));
    text_add(plot->out, slice("</g>\n"));
}

// From the right, so that where labels would collide the newest is the one shown.
static void draw_flags(const Plot *plot, const Chart *chart) {
    double labelled = INFINITY;
    for (size_t i = 0; i < chart->flags.count && i < MOST_FLAGS; i++) {
        const Flag *flag = &chart->flags.items[chart->flags.count - 1 - i];
        double x = axis_percent(&plot->x, flag->x);
        text_format(plot->out,
                    "<g class=\"mark flag %s\"><title>%s</title>"
                    "<line x1=\"%.2f%%\" x2=\"%.2f%%\" y2=\"100%%\"/>",
                    tone_class(flag->tone), html_hover(plot->arena, flag->hover), x, x);
        if (labelled - x >= LABEL_GAP_PERCENT) {
            labelled = fmin(x, 94);
            text_format(plot->out, "<text x=\"%.2f%%\" y=\"-4\">%s</text>", labelled,
                        html_text(plot->arena, flag->label));
        }
        text_add(plot->out, slice("</g>\n"));
    }
}

static void draw_legend(const Plot *plot, const Chart *chart) {
    text_add(plot->out, slice("<p class=\"legend\">"));
    FOR_EACH (const Layer, layer, chart->layers) {
        if (!layer->dots.count)
            continue;
        text_format(plot->out,
                    "<span><svg class=\"mark %s\" width=\"18\" height=\"10\" aria-hidden=\"true\">",
                    STYLES[layer->style].colour);
        if (STYLES[layer->style].line)
            text_format(plot->out, "<path class=\"%s\" d=\"M0,5H18\"/>", STYLES[layer->style].line);
        if (STYLES[layer->style].marker)
            text_format(plot->out, "<use href=\"#%s\" x=\"9\" y=\"5\"/>",
                        STYLES[layer->style].marker);
        text_format(plot->out, "</svg>%s</span>", html_text(plot->arena, layer->name));
    }
    text_add(plot->out, slice("</p>\n"));
}

void draw_chart(Page *page, const Chart *chart) {
    Plot plot = plot_of(page, chart);
    text_format(plot.out, "<svg class=\"plot\" role=\"img\" aria-label=\"%s against %s\">\n",
                html_text(plot.arena, plot.y.title), html_text(plot.arena, plot.x.title));
    draw_axes(&plot);
    draw_flags(&plot, chart);
    size_t given = 0;
    size_t drawn = 0;
    FOR_EACH (const Layer, layer, chart->layers) {
        Dots dots = thinned(plot.arena, layer->dots);
        draw_layer(&plot, layer->style, dots);
        given += STYLES[layer->style].marker ? layer->dots.count : 0;
        drawn += STYLES[layer->style].marker ? dots.count : 0;
    }

    text_add(plot.out, slice("</svg>\n"));
    draw_legend(&plot, chart);
    if (drawn < given)
        figure_note(page, "%zu of %zu points are drawn: the lowest and highest of each stretch.",
                    drawn, given);
    if (chart->flags.count > MOST_FLAGS)
        figure_note(page, "The last %d of %zu changes are marked.", MOST_FLAGS, chart->flags.count);
}
