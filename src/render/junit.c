#include "render/junit.h"

#include "render/escape.h"

static void write_case(FILE *file, const TestCase *test) {
    Arena scratch = {0};
    const char *message = for_markup(&scratch, slice(test->message));
    fprintf(file, "    <testcase classname=\"%s\" name=\"%s\">",
            for_markup(&scratch, slice(test->group)), for_markup(&scratch, slice(test->name)));
    if (test->result == CASE_FAILED)
        fprintf(file, "<failure message=\"%s\">%s</failure>", message, message);
    else if (test->result == CASE_SKIPPED)
        fprintf(file, "<skipped message=\"%s\"/>", message);
    else if (*message)
        fprintf(file, "<system-out>%s</system-out>", message);
    fputs("</testcase>\n", file);
    arena_free(&scratch);
}

void write_junit(FILE *file, const char *suite, TestCases cases) {
    size_t counts[CASE_SKIPPED + 1] = {0};
    FOR_EACH (const TestCase, test, cases)
        counts[test->result]++;
    fprintf(
        file,
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n"
        "  <testsuite name=\"%s\" tests=\"%zu\" failures=\"%zu\" errors=\"0\" skipped=\"%zu\">\n",
        suite, cases.count, counts[CASE_FAILED], counts[CASE_SKIPPED]);
    FOR_EACH (const TestCase, test, cases)
        write_case(file, test);
    fputs("  </testsuite>\n</testsuites>\n", file);
}
