-- One row per entry of the lists in an A/B report.
CREATE VIEW ab_report_items (
    run_id, -- integer: the run
    report, -- integer: the report, as in ab_reports
    kind,   -- text: program, class, drain or site
    name,   -- text: the program's key, the class, the reason for a drain, or the site of a wait
    count,  -- integer: how often it occurred
    ms      -- real: its total time
) AS
SELECT run_id, report, kind, name, count, ms FROM _ab_item;
