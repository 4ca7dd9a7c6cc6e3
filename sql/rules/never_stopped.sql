-- A region with no laps.
CREATE VIEW _rule_never_stopped (run_id, rule, severity, place, message) AS
SELECT run_id, 'never_stopped', 'warning', place,
       printf('''%s'' was started and never stopped, so it has no value', label)
FROM _placed_node
WHERE laps = 0;
