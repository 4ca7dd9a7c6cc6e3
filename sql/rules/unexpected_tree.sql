-- A node that is not as `define tree` expects. Expectation i is held against node i of the metric's
-- first tree, and one past the last node fails.
CREATE VIEW _rule_unexpected_tree (run_id, rule, severity, place, message) AS
SELECT r.run_id,
       CASE WHEN n.number IS NULL THEN 'missing_node'
            WHEN n.label <> e.value ->> 0 THEN 'unexpected_label'
            WHEN n.laps IS NOT e.value ->> 1 THEN 'unexpected_count'
            ELSE 'unexpected_depth' END,
       'error', coalesce(n.place, printf('%s node %d', d.subject, e.key)),
       printf('expected ''%s'' with count %d at depth %d, but %s',
              e.value ->> 0, e.value ->> 1, e.value ->> 2,
              iif(n.number IS NULL, 'the tree has no such node',
                  printf('found ''%s'' with count %d at depth %d', n.label, n.laps, n.depth)))
FROM _run r
CROSS JOIN _decision d ON d.kind = 'tree' AND d.suite IN ('', r.suite)
CROSS JOIN json_each(d.value) e
LEFT JOIN _placed_node n ON n.run_id = r.run_id AND n.position = e.key AND n.number = e.key + (
    SELECT min(number) FROM _placed_node WHERE run_id = r.run_id AND metric = d.subject)
WHERE r.kind = 'calls' AND NOT r.pruned
  AND (n.label, n.laps, n.depth) IS NOT (e.value ->> 0, e.value ->> 1, e.value ->> 2);
