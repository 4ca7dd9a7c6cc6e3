-- A prefix that `define prefixes` requires of the suite, and that no mark's name begins with.
CREATE VIEW _rule_missing_prefix (run_id, rule, severity, place, message) AS
SELECT r.run_id, 'missing_prefix', 'error', 'run',
       printf('no mark begins with %s: the code that records those did not run', d.subject)
FROM _run r
CROSS JOIN _decision d ON d.kind = 'prefix' AND d.suite IN ('', r.suite)
WHERE r.kind = 'profile' AND NOT r.pruned
  AND NOT EXISTS (SELECT 1 FROM _named_mark
                  WHERE run_id = r.run_id AND substr(name, 1, length(d.subject)) = d.subject);
