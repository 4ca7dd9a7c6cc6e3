// Numbers, dates, lines, units and selection.
#include "unit.h"

#include "analysis/statistics.h"
#include "base/date.h"
#include "base/number.h"
#include "base/stream.h"
#include "base/units.h"

TEST(integers_are_exact_and_strict) {
    int64_t value;
    assert_true(parse_integer(slice("9223372036854775807"), &value) && value == INT64_MAX);
    assert_true(parse_integer(slice("-000000000000000000000012"), &value) && value == -12);
    const char *const bad[] = {
        "",         "-",        "9223372036854775808", "18446744073709551617", "1 ", "1e3", "0x1",
        "1234567:", "123/5678", "12345678901234 6"};
    for (size_t i = 0; i < COUNT_OF(bad); i++)
        assert_false(parse_integer(slice(bad[i]), &value));
}

TEST(one_moment_in_many_spellings) {
    const char *const spellings[] = {"1774447500",
                                     "2026-03-25T14:05:00Z",
                                     "2026-03-25 14:05",
                                     "2026-03-25T15:05:00.250+01:00",
                                     "2026-03-25 09:05:00 -0500",
                                     "2026/03/25 14:05:00 UTC",
                                     "25.03.2026 14:05",
                                     "25/03/2026 14:05",
                                     "3/25/2026 2:05 PM",
                                     "3/25/26 14:05",
                                     "25 Mar 2026 14:05",
                                     "March 25, 2026 14:05",
                                     "Wed Mar 25 14:05:00 2026 +0000",
                                     "20260325T140500Z",
                                     "2026-03-25_14.05",
                                     "25-Mar-26 14:05"};
    for (size_t i = 0; i < COUNT_OF(spellings); i++) {
        int64_t seconds = 0;
        parse_time(slice(spellings[i]), DATES_UNSTATED, &seconds, &(Error){0});
        if (seconds != 1774447500)
            fail_msg("'%s' gave %lld", spellings[i], (long long)seconds);
    }
}

TEST(doubtful_dates_are_refused) {
    const char *const bad[] = {
        "03/04/2025",    "03-04-25", "10/11/12", "2026-02-30", "2026-03-25 14:05 CEST",
        "1774447500000", "1.77E+09", "soon",     "46106.5"};
    int64_t seconds;
    for (size_t i = 0; i < COUNT_OF(bad); i++)
        if (parse_time(slice(bad[i]), DATES_UNSTATED, &seconds, &(Error){0}))
            fail_msg("'%s' gave %lld", bad[i], (long long)seconds);
    assert_true(parse_time(slice("03/04/2025"), DATES_DAY_FIRST, &seconds, &(Error){0}) &&
                seconds == 1743638400);
    assert_true(parse_time(slice("03/04/2025"), DATES_MONTH_FIRST, &seconds, &(Error){0}) &&
                seconds == 1741046400);
}

// Long enough to cross the reader's buffer at every kind of ending.
TEST(lines_come_back_as_they_were_joined) {
    enum { LINES = 200000 };
    const char *const endings[] = {"\n", "\r\n", "\r"};
    Arena arena = {0};
    Text text = {.arena = &arena};
    uint64_t seed = 1;
    for (int i = 0; i < LINES; i++)
        text_format(&text, "%d%s", i, endings[(int)(3 * uniform(&seed))]);
    Slice bytes = text_slice(&text);
    Lines lines = lines_open(memory_stream(&bytes), &(Error){0});
    for (int64_t number; lines_next(&lines);)
        assert_true(parse_integer(lines.text, &number) && number == lines.number - 1);
    assert_int_equal(lines.number, LINES);
    lines_close(&lines);
    arena_free(&arena);
}

TEST(units_become_canonical) {
    Arena arena = {0};
    assert_true(canonical_unit(&arena, " MS ").factor == 1e6);
    assert_string_equal(canonical_unit(&arena, "MB/sec").name, "bytes/s");
    assert_true(canonical_unit(&arena, "KiB/ms").factor == 1024e3);
    assert_string_equal(canonical_unit(&arena, "frames").name, "frames");
    // Megabits are not megabytes.
    assert_string_equal(canonical_unit(&arena, "Mb/s").name, "bits/s");
    arena_free(&arena);
}

static int by_value(const void *a, const void *b) {
    return COMPARE(*(const double *)a, *(const double *)b);
}

TEST(selection_agrees_with_sorting) {
    uint64_t seed = 2;
    for (size_t count = 1; count <= 60; count++)
        for (size_t place = 0; place < count; place++) {
            double values[60];
            for (size_t i = 0; i < count; i++)
                values[i] = floor(20 * uniform(&seed));
            double selected = select_nth(values, count, place);
            sort_items(values, count, sizeof *values, by_value);
            assert_true(selected == values[place]);
        }
    assert_true(median((double[]){4, 1, 3, 2}, 4) == 2.5);
}

TEST(wildcards_leave_brackets_alone) {
    assert_true(wildcard_matches("call/*/f[1]*", "call/wall/main/f[1]/g"));
    assert_false(wildcard_matches("call/*/f", "call/wall/f/g"));
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(integers_are_exact_and_strict),
                                       cmocka_unit_test(one_moment_in_many_spellings),
                                       cmocka_unit_test(doubtful_dates_are_refused),
                                       cmocka_unit_test(lines_come_back_as_they_were_joined),
                                       cmocka_unit_test(units_become_canonical),
                                       cmocka_unit_test(selection_agrees_with_sorting),
                                       cmocka_unit_test(wildcards_leave_brackets_alone)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
