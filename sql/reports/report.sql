-- `profdb report`. :runs is oldest first, so the greatest key of a group is its newest run. A bare
-- column beside max() comes from the row that has that maximum.

-- name: report_scope
SELECT count(*) AS runs, count(DISTINCT suite) AS suites, count(DISTINCT machine) AS machines,
       min(suite) AS suite, min(machine) AS machine, min(time) AS first, max(time) AS last
FROM json_each(:runs) chosen CROSS JOIN runs r ON r.run_id = chosen.value;

-- name: report_leaks
-- For each suite, machine and side: its newest run that leaks, or else its newest run.
WITH judged AS MATERIALIZED (
    SELECT chosen.key AS recency, r.place, r.title, r.pruned, l.*, verdict = 'leak' AS leaks,
           row_number() OVER (alike ORDER BY verdict = 'leak' DESC, chosen.key DESC) AS preference,
           sum(verdict = 'leak') OVER alike AS leaking_runs, count(*) OVER alike AS runs,
           chosen.key = max(chosen.key) OVER alike AS is_newest
    FROM json_each(:runs) chosen
    CROSS JOIN _titled_run r ON r.run_id = chosen.value
    CROSS JOIN leaks l ON l.run_id = r.run_id
    WHERE l.events > 1
    WINDOW alike AS (PARTITION BY r.suite, r.machine, l.side)
)
SELECT * FROM judged WHERE preference = 1 ORDER BY leaks DESC, recency DESC, side;

-- name: report_memory
SELECT event, rss_start_kb FROM _event WHERE run_id = :run_id AND side = :side ORDER BY ordinal;

-- name: report_ab_runs
-- The newest run of each comparison.
SELECT r.run_id, r.place, r.title, count(*) AS runs, max(chosen.key) AS recency
FROM json_each(:runs) chosen
CROSS JOIN _titled_run r ON r.run_id = chosen.value
WHERE r.kind = 'ab'
GROUP BY r.suite, r.machine,
         (SELECT group_concat(DISTINCT switches) FROM ab_effects WHERE run_id = r.run_id)
ORDER BY recency DESC;

-- name: report_ab_phases
SELECT p.phase, p.arm, (p.settled_s + p.end_s) / 2, v.value
FROM _ab_value v
CROSS JOIN _ab_phase p ON p.run_id = v.run_id AND p.position = v.position
WHERE v.run_id = :run_id AND v.metric = 'frame ms' AND p.end_s > p.settled_s
ORDER BY p.position;

-- name: report_launching_places
-- Each suite and machine that has launches, with its runs.
SELECT place, json_group_array(run_id) AS run_ids, max(recency) AS newest
FROM (SELECT r.*, chosen.key AS recency
      FROM json_each(:runs) chosen
      CROSS JOIN _titled_run r ON r.run_id = chosen.value
      CROSS JOIN profiles p ON p.run_id = r.run_id
      WHERE p.launches > 0)
GROUP BY suite, machine
ORDER BY newest DESC;

-- name: report_launches
SELECT r.run_id, r.time, r.commit_id, p.launches, p.median_ns, p.p95_ns, p.max_ns
FROM json_each(:runs) chosen
CROSS JOIN runs r ON r.run_id = chosen.value
CROSS JOIN profiles p ON p.run_id = r.run_id
ORDER BY r.time, r.run_id;

-- name: report_runs_with_photons
SELECT r.run_id
FROM json_each(:runs) chosen
CROSS JOIN runs r ON r.run_id = chosen.value
CROSS JOIN profiles p ON p.run_id = r.run_id
WHERE p.photons > 0 AND NOT r.pruned
ORDER BY r.time DESC, r.run_id DESC
LIMIT :most;

-- name: report_photons
-- The launch time of each event that counted its photons.
SELECT l.run_id, l.side, l.event, e.photons, total(l.duration_ns)
FROM json_each(:runs) chosen
CROSS JOIN _range l ON l.run_id = chosen.value
CROSS JOIN _event e ON e.run_id = l.run_id AND e.ordinal = l.owner
WHERE l.definition_id = 6 AND e.photons > 0
GROUP BY l.run_id, l.owner
ORDER BY e.photons, l.run_id, l.owner;

-- name: report_range_runs
-- The newest run with ranges of each suite and machine.
SELECT r.run_id, r.place, r.title, count(*) AS runs, max(chosen.key) AS recency
FROM json_each(:runs) chosen
CROSS JOIN _titled_run r ON r.run_id = chosen.value
WHERE EXISTS (SELECT 1 FROM range_summaries WHERE run_id = r.run_id)
GROUP BY r.suite, r.machine
ORDER BY recency DESC;

-- name: report_ranges
SELECT label, part_ns, 100.0 * part_ns / span_ns
FROM (SELECT label, total_ns AS part_ns FROM range_summaries WHERE run_id = :run_id
      UNION ALL
      SELECT '(not covered)', uncovered_ns FROM profiles WHERE run_id = :run_id)
CROSS JOIN profiles p ON p.run_id = :run_id
WHERE part_ns IS NOT NULL
ORDER BY part_ns DESC, label;

-- name: report_call_runs
-- The newest call tree of each suite and machine.
SELECT r.run_id, r.place, r.title, count(*) AS runs, max(chosen.key) AS recency
FROM json_each(:runs) chosen
CROSS JOIN _titled_run r ON r.run_id = chosen.value
WHERE r.kind = 'calls' AND NOT r.pruned
GROUP BY r.suite, r.machine
ORDER BY recency DESC;

-- name: report_pruned_runs
SELECT count(*) FROM json_each(:runs) chosen CROSS JOIN runs r ON r.run_id = chosen.value
WHERE r.pruned;

-- name: report_runs_to_validate
-- The rules read every mark, so only so many runs are checked: the newest of each suite and machine
-- in turn. They come newest first.
SELECT run_id FROM (
    SELECT r.run_id, chosen.key AS recency,
           row_number() OVER (PARTITION BY r.suite, r.machine ORDER BY chosen.key DESC) AS turn
    FROM json_each(:runs) chosen CROSS JOIN runs r ON r.run_id = chosen.value
    ORDER BY turn, recency DESC
    LIMIT :most)
ORDER BY recency DESC;
