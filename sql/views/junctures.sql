-- One row per turning point of a run: its start mark, SEvt__BeginOfRun and SEvt__EndOfRun. Each is
-- the first mark of its name, whatever its tag.
CREATE VIEW junctures (
    run_id,           -- integer: the run
    name,             -- text: the mark's base name
    position,         -- integer: its position
    time_ns,          -- integer: its time, from the run's first mark
    since_previous_ns -- integer: time since the juncture before it; NULL for the first
) AS
WITH juncture AS NOT MATERIALIZED (
    SELECT r.run_id, n.name, m.seq, m.seq + m.position_shift AS position, m.time_ns
    FROM _run r
    CROSS JOIN _mark_name n
    CROSS JOIN _mark m ON m.run_id = r.run_id AND m.name_id = n.name_id
         AND m.seq = (SELECT min(seq) FROM _mark WHERE run_id = r.run_id AND name_id = n.name_id)
    WHERE n.name IN ('EventTimingProfile__Configure', 'SEvt__Init_RUN_META', 'SEvt__BeginOfRun',
                     'SEvt__EndOfRun')
)
SELECT run_id, name, position, time_ns,
       time_ns - (SELECT max(time_ns) FROM juncture WHERE run_id = j.run_id AND seq < j.seq)
FROM juncture j;
