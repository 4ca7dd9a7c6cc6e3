-- A report with batches that lack a completion record, or with ranges dropped at the cap.
CREATE VIEW _rule_incomplete_gpu_times (run_id, rule, severity, place, message) AS
SELECT run_id, 'incomplete_gpu_times', 'warning', 'line ' || line,
       printf('the [%s] report in phase %s %d has incomplete GPU times, which read too low',
              kind, arm, phase)
FROM ab_reports
WHERE incomplete;
