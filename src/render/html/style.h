// How the page looks.
#pragma once

extern const char PAGE_STYLE[];
// The shapes that charts refer to as #dot, #ring, #square and #triangle.
extern const char MARKER_DEFINITIONS[];
