-- One row per run and series: the points of history. Excluded runs have none. Outlives `prune`.
CREATE VIEW measurements (
    run_id,    -- integer: the run
    suite,     -- text: its suite
    machine,   -- text: its machine, after any rename
    branch,    -- text: its branch
    commit_id, -- text: its commit
    time,      -- integer: its time, in Unix seconds
    series,    -- text: what was measured, such as launch/median, after any rename
    value,     -- real: the value
    unit       -- text: its unit; times are in ns and sizes in bytes
) AS
SELECT r.run_id, r.suite, r.machine, r.branch, r.commit_id, r.time, s.name, p.value, s.unit
FROM runs r
CROSS JOIN _point p ON p.run_id = r.run_id
JOIN _series s ON s.series_id = p.series_id
WHERE r.excluded IS NULL;
