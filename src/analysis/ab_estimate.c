#include "analysis/ab_estimate.h"

#include "analysis/statistics.h"
#include "base/index.h"

static double middle_of(const AbPhase *phase) {
    return (phase->settled_s + phase->end_s) / 2;
}

static bool has_value(const AbLog *log, const double *values, size_t position) {
    return position != NOT_FOUND && ab_phase_usable(&log->phases.items[position]) &&
           !isnan(values[position]);
}

// The nearest baseline phase in one direction. Other arms may lie between, as in A B C D, but no
// phase may be missing.
static size_t neighbour(const AbLog *log, size_t position, int direction,
                        const char *baseline_arm) {
    enum { MOST_ARMS = 16 };
    const AbPhase *phases = log->phases.items;
    for (int step = 0; step < MOST_ARMS; step++) {
        size_t next = position + (size_t)direction;
        if (next >= log->phases.count || phases[next].phase - phases[position].phase != direction)
            break;
        if (same_text(phases[next].arm, baseline_arm))
            return next;
        position = next;
    }
    return NOT_FOUND;
}

static double plain_mean(const AbLog *log, const double *values, const char *arm) {
    double sum = 0;
    double count = 0;
    for (size_t i = 0; i < log->phases.count; i++)
        if (has_value(log, values, i) && same_text(log->phases.items[i].arm, arm)) {
            sum += values[i];
            count++;
        }
    return sum / count;
}

void estimate_ab_effect(const AbLog *log, const double *values, const char *baseline_arm,
                        const char *arm, AbEffect *effect) {
    Arena scratch = {0};
    const AbPhase *phases = log->phases.items;
    Doubles differences = {0}, bases = {0};
    double *weights =
        NEW(&scratch, double, log->phases.count); // of each phase in the sum of differences
    double own_variance = 0;                      // of the differences, each alone
    for (size_t i = 0; i < log->phases.count; i++) {
        if (!same_text(phases[i].arm, arm) || !has_value(log, values, i))
            continue;
        size_t before = neighbour(log, i, -1, baseline_arm);
        size_t after = neighbour(log, i, 1, baseline_arm);
        if (!has_value(log, values, before) || !has_value(log, values, after))
            continue;
        double along = (middle_of(&phases[i]) - middle_of(&phases[before])) /
                       (middle_of(&phases[after]) - middle_of(&phases[before]));
        double base = values[before] + along * (values[after] - values[before]);
        LIST_ADD(&scratch, bases, base);
        LIST_ADD(&scratch, differences, values[i] - base);
        weights[i] = 1;
        weights[before] += 1 - along;
        weights[after] += along;
        own_variance += 1 + along * along + (1 - along) * (1 - along);
    }
    double sum_variance = 0;
    for (size_t i = 0; i < log->phases.count; i++)
        sum_variance += weights[i] * weights[i];
    double n = (double)differences.count;
    double spread = standard_deviation(differences.items, differences.count);
    double error = spread * sqrt((n - 1) / (own_variance - sum_variance / n) * sum_variance) / n;
    double half_width = differences.count > 1 ? t_95(differences.count - 1) * error : NAN;
    effect->n = (int64_t)differences.count;
    effect->baseline = mean(bases.items, bases.count);
    effect->effect = mean(differences.items, differences.count);
    // What is left of subtracting equal phases is no effect, and no error either.
    double rounding = 1e-12 * fabs(effect->baseline);
    effect->effect = fabs(effect->effect) < rounding ? 0 : effect->effect;
    half_width = half_width < rounding ? 0 : half_width;
    effect->low = effect->effect - half_width;
    effect->high = effect->effect + half_width;
    effect->percent = percent_change(effect->baseline, effect->baseline + effect->effect);
    effect->mean_a = plain_mean(log, values, baseline_arm);
    effect->mean_b = plain_mean(log, values, arm);
    arena_free(&scratch);
}

const char *ab_verdict(double low, double high, const char *better) {
    if (isnan(low) || isnan(high))
        return "too_few";
    // Equal phases can differ in the last bit, with an interval as narrow.
    const double rounding = 1e-9;
    if (low <= rounding && high >= -rounding)
        return "inconclusive";
    return (low > 0) == same_text(better, "higher") ? "better" : "worse";
}
