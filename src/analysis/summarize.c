#include "analysis/summarize.h"

void summarize_run(Run *run, const RangeDefinitions *definitions) {
    run->summary = (Summary){0};
    if (run->profile.marks.count || run->profile.events.count)
        summarize_profile(run, definitions);
    if (run->calls.nodes.count)
        summarize_calls(run);
    if (run->ab.phases.count)
        summarize_ab(run);
    if (run->measured.count)
        run->summary.points = run->measured;
}
