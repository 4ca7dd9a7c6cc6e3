-- One row per fact that a run's files gave about its setting: driver, versions, build, workload.
CREATE VIEW context (
    run_id, -- integer: the run
    key,    -- text: the producer's name for the fact
    value   -- text: its value
) AS
SELECT run_id, key, value FROM _context;
