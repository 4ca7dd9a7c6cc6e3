-- Whether a run is new, known, or another form of a stored one.

-- name: all_run_keys
SELECT key FROM _run_key WHERE key NOT GLOB 'part:*';

-- name: newest_run_id
SELECT coalesce(max(run_id), 0) FROM _run;

-- name: runs_with_key
SELECT run_id FROM _run_key WHERE key = :key ORDER BY run_id;

-- name: runs_on_trail
-- Two trails of Index marks alone prove nothing: the marks between them may differ.
SELECT t.run_id, r.extent, r.format
FROM _trail t CROSS JOIN _run r USING (run_id)
WHERE t.head = :head AND NOT (t.partial AND :partial) AND r.kind = :kind
  AND substr(t.steps, 1, length(:steps)) = substr(:steps, 1, length(t.steps))
  AND t.run_id > coalesce(:after, 0)
ORDER BY r.extent DESC, t.run_id;

-- name: runs_sharing_files
-- Those whose measuring files are all among these, or include them all.
SELECT k.run_id, r.extent, r.format, r.content_key
FROM new_files(:rows) given
CROSS JOIN _run_key k ON k.key = 'part:' || given.hash
CROSS JOIN _run r USING (run_id)
WHERE given.measuring
GROUP BY k.run_id
HAVING count(DISTINCT k.key) IN (r.extent, :extent)
ORDER BY r.extent DESC, k.run_id;

-- name: add_part_keys
-- The measuring files of a run of calls. As keys they outlast a prune, which the files do not.
INSERT OR IGNORE INTO _run_key (key, run_id)
SELECT 'part:' || hash, :run_id FROM new_files(:rows) WHERE measuring;

-- name: load_part_keys
SELECT substr(key, length('part:') + 1) AS hash, 1 AS measuring
FROM _run_key WHERE run_id = :run_id AND key GLOB 'part:*';

-- name: add_run_key
INSERT OR IGNORE INTO _run_key (key, run_id) VALUES (:key, :run_id);

-- name: keys_of_run
SELECT key FROM _run_key WHERE run_id = :run_id;

-- name: run_of_same_moment
SELECT r.run_id FROM _run r CROSS JOIN new_points(:rows) given
CROSS JOIN _point p ON p.run_id = r.run_id AND p.series_id = given.series_id
WHERE r.suite = :suite AND r.time = :time AND r.machine = :machine AND +r.commit_id IS :commit_id
  AND r.branch IS :branch AND r.excluded IS NULL
LIMIT 1;
