-- A usable phase without one clean report, in a run that prints reports.
CREATE VIEW _rule_no_clean_report (run_id, rule, severity, place, message) AS
SELECT run_id, 'no_clean_report', 'warning', 'phase ' || phase,
       printf('phase %s %d has no clean report, so it gives only a frame rate: %s', arm, phase,
              iif(end_s - settled_s < 20, 'make phases 20 s longer than the settling time',
                  'its reports were lost'))
FROM ab_phases p
WHERE usable AND clean_reports = 0 AND EXISTS (SELECT 1 FROM _ab_report WHERE run_id = p.run_id);
