-- A node more than one level below its parent, or below the top without one.
CREATE VIEW _rule_depth_gap (run_id, rule, severity, place, message) AS
SELECT run_id, 'depth_gap', 'warning', place,
       printf('''%s'' is at depth %d with no parent at depth %d: timemory dropped a node above it',
              label, depth, depth - 1)
FROM _placed_node n
WHERE depth > 1 + coalesce((SELECT depth FROM _call_node
                            WHERE run_id = n.run_id AND number = n.number - n.position + n.parent), -1);
