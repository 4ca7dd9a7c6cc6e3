-- A run's own row, and its removal.

-- name: insert_run
INSERT INTO _run (run_key, content_key, kind, format, source, extent, pruned, encoding, ranks,
                  date_order, decimal, suite, machine, branch, commit_id, commit_time, time,
                  time_source, excluded, edited, header, steady_ns, wall_us, vm_kb, rss_kb)
VALUES (:run_key, :content_key, :kind, :format, :source, :extent, :pruned, :encoding, :ranks,
        :date_order, :decimal, :suite, :machine, :branch, :commit_id, :commit_time, :time,
        :time_source, :excluded, :edited, :header, :steady_ns, :wall_us, :vm_kb, :rss_kb);

-- name: update_run_facts
UPDATE _run
SET run_key = :run_key, content_key = :content_key, kind = :kind, format = :format,
    source = :source, extent = :extent, pruned = :pruned, encoding = :encoding, ranks = :ranks,
    date_order = :date_order, decimal = :decimal, header = :header, steady_ns = :steady_ns,
    wall_us = :wall_us, vm_kb = :vm_kb, rss_kb = :rss_kb
WHERE run_id = :run_id;

-- name: update_run_labels
UPDATE _run
SET suite = :suite, machine = :machine, branch = :branch, commit_id = :commit_id,
    commit_time = :commit_time, time = :time, time_source = :time_source, excluded = :excluded,
    edited = :edited
WHERE run_id = :run_id;
DELETE FROM _tag WHERE run_id = :run_id;

-- name: load_run
SELECT * FROM _run WHERE run_id = :run_id;

-- name: all_runs
SELECT run_id FROM _run ORDER BY run_id;

-- name: runs_with_marks
SELECT run_id FROM _run WHERE kind = 'profile' AND NOT pruned ORDER BY run_id;

-- name: delete_detail
DELETE FROM _mark WHERE run_id = :run_id;
DELETE FROM _event WHERE run_id = :run_id;
DELETE FROM _event_timing WHERE run_id = :run_id;
DELETE FROM _call_node WHERE run_id = :run_id;
DELETE FROM _call_metric WHERE run_id = :run_id;
DELETE FROM _ab_item WHERE run_id = :run_id;
DELETE FROM _ab_report WHERE run_id = :run_id;

-- name: delete_other_facts
DELETE FROM _ab_phase WHERE run_id = :run_id;
DELETE FROM _finding WHERE run_id = :run_id;
DELETE FROM _trail WHERE run_id = :run_id;

-- name: delete_summary
DELETE FROM _profile_summary WHERE run_id = :run_id;
DELETE FROM _range_summary WHERE run_id = :run_id;
DELETE FROM _leak WHERE run_id = :run_id;
DELETE FROM _ab_value WHERE run_id = :run_id;
DELETE FROM _ab_effect WHERE run_id = :run_id;
DELETE FROM _point WHERE run_id = :run_id;

-- name: mark_pruned
-- The start of a trail is enough to know a late report for what it is.
UPDATE _run SET pruned = 1 WHERE run_id = :run_id;
UPDATE _trail SET steps = substr(steps, 1, 512) WHERE run_id = :run_id;
DELETE FROM _file WHERE run_id = :run_id;

-- name: delete_run
-- A key that also stood for other runs no longer means that all its runs are stored.
DELETE FROM _run_key WHERE key IN (SELECT key FROM _run_key WHERE run_id = :run_id)
    AND (run_id = :run_id OR key NOT GLOB 'part:*'
         AND key <> (SELECT run_key FROM _run WHERE run_id = _run_key.run_id));
DELETE FROM _file WHERE run_id = :run_id;
DELETE FROM _tag WHERE run_id = :run_id;
DELETE FROM _context WHERE run_id = :run_id;
DELETE FROM _run WHERE run_id = :run_id;

-- name: delete_unused_names
DELETE FROM _call_path WHERE path_id NOT IN (SELECT path_id FROM _call_node);
DELETE FROM _series WHERE series_id NOT IN (SELECT series_id FROM _point);

-- name: runs_to_prune
SELECT run_id FROM (
    SELECT run_id, time, pruned,
           row_number() OVER (PARTITION BY suite, machine ORDER BY time DESC, run_id DESC) AS newness
    FROM runs)
WHERE run_id IN (SELECT value FROM json_each(:runs)) AND newness > :keep AND (:wholly OR NOT pruned)
ORDER BY time, run_id;
