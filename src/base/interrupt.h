// Ctrl-C and SIGTERM, which an import holds back while it writes.
#pragma once

#include <stdbool.h>

// Whether one of them has arrived and is being held back.
bool is_interrupted(void);
