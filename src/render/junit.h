// JUnit XML, as CI systems read it.
#pragma once

#include <stdio.h>

#include "base/text.h"

typedef enum { CASE_PASSED, CASE_FAILED, CASE_SKIPPED } CaseResult;

typedef struct {
    const char *group, *name;
    CaseResult result;
    const char *message; // may be NULL
} TestCase;
typedef LIST(TestCase) TestCases;

void write_junit(FILE *file, const char *suite, TestCases cases);
