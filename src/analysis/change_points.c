#include "analysis/change_points.h"

#include <math.h>
#include <stdint.h>
#include <string.h>

#include "analysis/statistics.h"

enum {
    SHORTEST_LEVEL = 5,
    REACH = 100, // in ticks: a point further from a level says nothing about it
    WINDOW = 7,  // points on either side of the running median
};

typedef struct {
    Arena scratch;
    size_t count;
    double tick;               // a fifth of the noise
    int32_t *ticks;            // the series, in ticks
    double fit[2 * REACH + 3]; // how well a point fits a level, by distance; zero at both ends
    double evidence;           // what a cut must gain, more for long or correlated series
} Series;

typedef struct {
    size_t start;
    int32_t level;
    double strength; // of the cut at its start
} Segment;
typedef LIST(Segment) Segments;

double *scale_values(Arena *arena, const double *values, size_t count) {
    double *scaled = NEW(arena, double, count);
    size_t nonzero = 0;
    size_t positive = 0;
    for (size_t i = 0; i < count; i++) {
        positive += values[i] > 0;
        if (values[i] != 0)
            scaled[nonzero++] = fabs(values[i]);
    }
    double typical = positive == count || !nonzero ? 1 : select_nth(scaled, nonzero, nonzero / 2);
    for (size_t i = 0; i < count; i++)
        scaled[i] = positive == count ? log(values[i])
                                      : asinh(fmax(-1e300, fmin(1e300, values[i] / typical)));
    return scaled;
}

double scaled_shift(double percent, bool rises) {
    return rises ? log1p(percent / 100) : percent < 100 ? -log1p(-percent / 100) : INFINITY;
}

static void quantise(Series *series, const double *x) {
    double *gaps = NEW(&series->scratch, double, 3 * series->count);
    size_t count = 0;
    for (size_t lag = 1; lag <= 3; lag++)
        for (size_t i = lag; i < series->count; i++)
            gaps[count++] = fabs(x[i] - x[i - lag]);
    // The lower quartile gives sigma for normal noise, and is not moved by steps or spikes.
    series->tick = fmax(2.22 * select_nth(gaps, count, count / 4), 0.005) / 5;
    series->ticks = NEW(&series->scratch, int32_t, series->count);
    for (size_t i = 0; i < series->count; i++)
        series->ticks[i] = (int32_t)floor((x[i] - x[0]) / series->tick + 0.5);
}

// Each point less the median of those around it, from a window that is kept sorted.
static int32_t *residuals(Series *series) {
    size_t reach = series->count / 4 < WINDOW ? series->count / 4 : WINDOW;
    int32_t *result = NEW(&series->scratch, int32_t, series->count);
    int32_t window[2 * WINDOW + 2] = {0};
    size_t size = 0;
    for (size_t entering = 0; entering < series->count + reach; entering++) {
        if (entering > 2 * reach) {
            size_t place = 0;
            while (place + 1 < size && window[place] != series->ticks[entering - 2 * reach - 1])
                place++;
            memmove(window + place, window + place + 1, (--size - place) * sizeof *window);
        }
        if (entering < series->count) {
            size_t place = size++;
            for (; place && window[place - 1] > series->ticks[entering]; place--)
                window[place] = window[place - 1];
            window[place] = series->ticks[entering];
        }
        if (entering >= reach)
            result[entering - reach] = series->ticks[entering - reach] - window[size / 2];
    }
    return result;
}

static void learn_noise(Series *series, const int32_t *residual) {
    enum { BLUR = 24 }; // past this the kernel is below rounding
    double kernel[BLUR + 1];
    for (int distance = 0; distance <= BLUR; distance++)
        kernel[distance] = exp(-distance * distance / 12.5);
    double counts[2 * REACH + 1] = {0};
    for (size_t i = 0; i < series->count; i++)
        if (residual[i] >= -REACH && residual[i] <= REACH)
            counts[residual[i] + REACH]++;
    double *density = series->fit + 1;
    double peak = 1;
    for (int k = 0; k <= 2 * REACH; k++) {
        for (int j = k < BLUR ? 0 : k - BLUR; j <= k + BLUR && j <= 2 * REACH; j++)
            density[k] += counts[j] * kernel[j < k ? k - j : j - k];
        peak = fmax(peak, density[k]);
    }
    // Being bounded, this lets no spike pull a level its way.
    for (int k = 0; k <= 2 * REACH; k++)
        density[k] = log1p(100 * density[k] / peak);
}

static void weigh_evidence(Series *series, const int32_t *residual) {
    double *clamped = NEW(&series->scratch, double, series->count);
    for (size_t i = 0; i < series->count; i++)
        clamped[i] = residual[i] < -10 ? -10 : residual[i] > 10 ? 10 : residual[i];
    double centre = mean(clamped, series->count);
    double products = 0;
    double squares = 0;
    for (size_t i = 0; i < series->count; i++) {
        products += i ? (clamped[i] - centre) * (clamped[i - 1] - centre) : 0;
        squares += (clamped[i] - centre) * (clamped[i] - centre);
    }
    double correlation = squares > 0 ? fmax(0, fmin(0.6, products / squares)) : 0;
    series->evidence = log((double)series->count) * (1 + correlation) / (1 - correlation);
}

static double fit(const Series *series, size_t i, int32_t level) {
    uint32_t place = (uint32_t)(series->ticks[i] - level + REACH + 1);
    return series->fit[place <= 2 * REACH + 1 ? place : 0];
}

static int by_value(const void *a, const void *b) {
    return COMPARE(*(const int32_t *)a, *(const int32_t *)b);
}

static size_t distinct_levels(const Series *series, int32_t *levels) {
    memcpy(levels, series->ticks, series->count * sizeof *levels);
    sort_items(levels, series->count, sizeof *levels, by_value);
    size_t count = 0;
    for (size_t i = 0; i < series->count; i++)
        if (!count || levels[count - 1] != levels[i])
            levels[count++] = levels[i];
    return count;
}

static Segments segment(Series *series) {
    typedef struct {
        double score, recent; // the best ending at this level; the fit of the last five points
        size_t start;
    } Candidate;
    Arena *scratch = &series->scratch;
    int32_t *levels = NEW(scratch, int32_t, series->count);
    size_t level_count = distinct_levels(series, levels);
    Candidate *candidates = NEW(scratch, Candidate, level_count);
    double *best = NEW(scratch, double, series->count + 1);
    Segment *last = NEW(scratch, Segment, series->count + 1); // of the best cutting of each prefix
    for (size_t g = 0; g < level_count; g++)
        candidates[g].score = -INFINITY;
    for (size_t end = 1; end <= series->count; end++) {
        double opening =
            end < SHORTEST_LEVEL ? -INFINITY : best[end - SHORTEST_LEVEL] - 1.5 * series->evidence;
        double top = -INFINITY;
        size_t winner = 0;
        for (size_t g = 0; g < level_count; g++) {
            Candidate *candidate = &candidates[g];
            double gain = fit(series, end - 1, levels[g]);
            candidate->score += gain;
            candidate->recent +=
                gain -
                (end > SHORTEST_LEVEL ? fit(series, end - 1 - SHORTEST_LEVEL, levels[g]) : 0);
            if (opening + candidate->recent > candidate->score + 1e-9) {
                candidate->score = opening + candidate->recent;
                candidate->start = end - SHORTEST_LEVEL;
            }
            if (candidate->score > top) {
                top = candidate->score;
                winner = g;
            }
        }
        best[end] = top;
        last[end] = (Segment){candidates[winner].start, levels[winner], 0};
    }
    Segments segments = {0};
    for (size_t end = series->count; end; end = last[end].start)
        segments.count++;
    segments.items = NEW(scratch, Segment, segments.count + 1);
    segments.items[segments.count].start = series->count; // so that each segment has an end
    for (size_t end = series->count, i = segments.count; end; end = last[end].start)
        segments.items[--i] = last[end];
    return segments;
}

// Sets the strength of the cut that starts `right`, and returns how much better its points and its
// predecessor's together fit the earlier level than the later.
static double test_cut(const Series *series, Segment *right, double least_percent) {
    const Segment *left = right - 1;
    double sums[2] = {0, 0};
    double squares = 0;
    for (size_t i = left->start; i < right[1].start; i++) {
        double preference = fit(series, i, left->level) - fit(series, i, right->level);
        sums[i >= right->start] += preference;
        squares += preference * preference;
    }
    double a = (double)(right->start - left->start);
    double b = (double)(right[1].start - right->start);
    double centre = (sums[0] + sums[1]) / (a + b);
    double variance = squares / (a + b) - centre * centre;
    double contrast = sums[0] / a - sums[1] / b;
    double separation = variance > 1e-12 ? a * b / (a + b) * contrast * contrast / variance : 0;
    double shift = series->tick * fabs((double)(left->level - right->level));
    right->strength =
        fmin(separation / (2.5 * series->evidence),
             shift / fmax(scaled_shift(least_percent, right->level > left->level), 1e-12));
    return sums[0] + sums[1];
}

static void drop_weak_cuts(const Series *series, Segments *segments, double least_percent) {
    Segment *items = segments->items;
    for (size_t i = 1; i < segments->count; i++)
        test_cut(series, &items[i], least_percent);
    while (segments->count > 1) {
        size_t weakest = 1;
        for (size_t i = 2; i < segments->count; i++)
            weakest = items[i].strength < items[weakest].strength ? i : weakest;
        if (items[weakest].strength >= 1)
            return;
        if (test_cut(series, &items[weakest], least_percent) < 0)
            items[weakest - 1].level = items[weakest].level;
        memmove(items + weakest, items + weakest + 1,
                (segments->count-- - weakest) * sizeof *items);
        for (size_t i = weakest > 1 ? weakest - 1 : 1; i <= weakest && i < segments->count; i++)
            test_cut(series, &items[i], least_percent);
    }
}

Cuts find_cuts(Arena *arena, const double *scaled, size_t count, double least_percent) {
    Cuts cuts = {0};
    if (count < LEAST_HISTORY)
        return cuts;
    Series series = {.count = count};
    quantise(&series, scaled);
    const int32_t *residual = residuals(&series);
    learn_noise(&series, residual);
    weigh_evidence(&series, residual);
    Segments segments = segment(&series);
    drop_weak_cuts(&series, &segments, least_percent);
    for (size_t i = 1; i < segments.count; i++)
        LIST_ADD(arena, cuts, segments.items[i].start);
    arena_free(&series.scratch);
    return cuts;
}
