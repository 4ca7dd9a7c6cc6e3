// The 95 % interval of an A/B effect holds the true effect about 95 % of the time.
#include "unit.h"

#include "analysis/ab_estimate.h"

enum { RUNS = 4000, MOST_PHASES = 81, EFFECT = 3 };

static double no_drift(double time) {
    return 0 * time;
}

static double linear_drift(double time) {
    return 2 * time;
}

static double warm_up(double time) {
    return 10 * exp(-time / 3);
}

// Phases last from a third to five thirds of one unit of time.
static double coverage(double (*drift)(double), const char *const *plan, size_t arms,
                       size_t cycles) {
    uint64_t seed = 7 + cycles;
    AbPhase phases[MOST_PHASES];
    double values[MOST_PHASES];
    AbLog log = {.phases = {phases, arms * cycles + 1, MOST_PHASES}};
    int held = 0;
    for (int run = 0; run < RUNS; run++) {
        double time = 0;
        for (size_t i = 0; i < log.phases.count; i++) {
            double end = time + (1 + 4 * uniform(&seed)) / 3;
            phases[i] =
                (AbPhase){(int64_t)i, (int64_t)i, plan[i % arms], .settled_s = time, .end_s = end};
            values[i] =
                100 + drift((time + end) / 2) + (i % arms == 1 ? EFFECT : 0) + normal(&seed);
            time = end;
        }
        AbEffect effect;
        estimate_ab_effect(&log, values, "A", "B", &effect);
        assert_int_equal(effect.n, cycles);
        held += effect.low <= EFFECT && EFFECT <= effect.high;
    }
    return 100.0 * held / RUNS;
}

static void check_coverage(double (*drift)(double), size_t arms) {
    static const char *const PLAN[] = {"A", "B", "C", "D"};
    static const size_t CYCLES[] = {3, 5, 10, 20};
    for (size_t i = 0; i < COUNT_OF(CYCLES); i++) {
        double percent = coverage(drift, PLAN, arms, CYCLES[i]);
        print_message("%zu B phases: %.1f %%\n", CYCLES[i], percent);
        assert_true(percent >= 93 && percent <= 97);
    }
}

TEST(holds_without_drift) {
    check_coverage(no_drift, 2);
}

TEST(holds_under_linear_drift) {
    check_coverage(linear_drift, 2);
}

TEST(holds_under_warm_up) {
    check_coverage(warm_up, 2);
}

TEST(holds_with_other_arms_between) {
    check_coverage(linear_drift, 4);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(holds_without_drift), cmocka_unit_test(holds_under_linear_drift),
        cmocka_unit_test(holds_under_warm_up), cmocka_unit_test(holds_with_other_arms_between)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
