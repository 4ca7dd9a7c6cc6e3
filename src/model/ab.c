#include "model/ab.h"

#include <ctype.h>

DEFINE_SHAPE(AB_PHASE, AbPhase, FIELD(AbPhase, position), FIELD(AbPhase, phase),
             FIELD(AbPhase, arm), FIELD(AbPhase, settings), FIELD(AbPhase, line),
             FIELD(AbPhase, begin_present), FIELD(AbPhase, settled_present),
             FIELD(AbPhase, end_present), FIELD(AbPhase, begin_s), FIELD(AbPhase, settled_s),
             FIELD(AbPhase, end_s));

DEFINE_SHAPE(AB_REPORT, AbReport, FIELD(AbReport, number), FIELD(AbReport, line),
             FIELD(AbReport, position), FIELD(AbReport, kind), FIELD(AbReport, readable),
             FIELD(AbReport, clean), FIELD(AbReport, incomplete), FIELD(AbReport, presents),
             FIELD(AbReport, dropped), FIELD(AbReport, commits), FIELD(AbReport, enqueued),
             FIELD(AbReport, busy_ms), FIELD(AbReport, gaps_ms), FIELD(AbReport, commit_us),
             FIELD(AbReport, room_us), FIELD(AbReport, total_ms));

DEFINE_SHAPE(AB_ITEM, AbItem, FIELD(AbItem, report), FIELD(AbItem, kind), FIELD(AbItem, name),
             FIELD(AbItem, count), FIELD(AbItem, ms));

bool ab_phase_usable(const AbPhase *phase) {
    return known(phase->settled_present) && known(phase->end_present) &&
           phase->end_s > phase->settled_s;
}

const char *ab_program_key(Arena *arena, const char *text, bool lenient) {
    Slice digits = slice(text);
    bool prefixed = slice_take(&digits, "0x") || (lenient && slice_take(&digits, "0X"));
    if (!prefixed && !lenient)
        return NULL;
    if (!digits.length || strspn(digits.data, "0123456789abcdefABCDEF") != digits.length)
        return NULL;
    while (digits.length > 1 && slice_take(&digits, "0"))
        continue;
    char *key = format_text(arena, "0x%s", digits.data);
    for (char *c = key; *c; c++)
        *c = (char)tolower((unsigned char)*c);
    return key;
}
