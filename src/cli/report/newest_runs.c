#include "cli/report/sections.h"

static DEFINE_SHAPE(NEWEST_RUN, NewestRun, FIELD(NewestRun, run_id), FIELD(NewestRun, runs),
                    FIELD(NewestRun, place), FIELD(NewestRun, title));

void draw_newest_runs(Report *report, const char *sql, const char *noun,
                      void (*draw)(Report *report, const NewestRun *run)) {
    LIST(NewestRun) runs;
    STORE_LOAD(report->store, report->arena, sql, PARAMS(PARAM("runs", report->runs)), NEWEST_RUN,
               runs);
    size_t earlier = 0;
    size_t crowded_out = 0;
    FOR_EACH (const NewestRun, run, runs) {
        earlier += (size_t)run->runs - 1;
        if (page_has_room(&report->page))
            draw(report, run);
        else
            crowded_out++;
    }
    page_omit(&report->page, earlier, format_text(report->arena, "earlier %s", noun),
              "only the newest of its kind is drawn; --run selects another.");
    page_omit(&report->page, crowded_out, noun, NO_ROOM);
}
