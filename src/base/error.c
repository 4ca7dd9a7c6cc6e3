#include "base/error.h"

#include <stdarg.h>
#include <stdio.h>

void error_set(Error *error, Status status, int64_t line, const char *format, ...) {
    if (failed(error))
        return;
    error->status = status;
    error->line = line;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(error->message, sizeof error->message, format, arguments);
    va_end(arguments);
}

void error_copy(Error *error, const Error *cause) {
    if (!failed(error))
        *error = *cause;
}
