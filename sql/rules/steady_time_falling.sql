-- A mark whose steady time is less than that of the mark before it in the file. Only a run with a
-- mark out of place is sorted to find them.
CREATE VIEW _rule_steady_time_falling (run_id, rule, severity, place, message) AS
SELECT r.run_id, 'steady_time_falling', 'error', 'mark ' || (step.value ->> 0),
       printf('steady time falls by %d ns at %s: was a second run appended to the file?',
              step.value ->> 2, step.value ->> 1)
FROM _run r
CROSS JOIN json_each((
    SELECT json_group_array(json_array(position, name, fall))
    FROM (SELECT position, name, lag(time_ns) OVER (ORDER BY position) - time_ns AS fall
          FROM _named_mark WHERE run_id = r.run_id)
    WHERE fall > 0)) step
WHERE r.steady_ns IS NOT NULL
  AND EXISTS (SELECT 1 FROM _mark WHERE run_id = r.run_id AND position_shift <> 0);
