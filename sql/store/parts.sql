-- The lists of a run, in and out. Each new_*(:rows) is a table-valued function over an array in
-- memory, with the members of its C struct as columns. OR FAIL spares SQLite a statement journal;
-- on any failure the whole transaction is rolled back anyway.

-- name: insert_tags
INSERT OR REPLACE INTO _tag SELECT :run_id, * FROM new_pairs(:rows);
-- name: load_tags
SELECT * FROM _tag WHERE run_id = :run_id;

-- name: insert_context
INSERT OR REPLACE INTO _context SELECT :run_id, * FROM new_pairs(:rows);
-- name: load_context
SELECT * FROM _context WHERE run_id = :run_id;

-- name: insert_findings
INSERT OR FAIL INTO _finding SELECT :run_id, rowid, * FROM new_findings(:rows);
-- name: load_findings
SELECT * FROM _finding WHERE run_id = :run_id ORDER BY number;

-- name: insert_trails
INSERT OR FAIL INTO _trail SELECT :run_id, head, partial, steps FROM new_trails(:rows);
-- name: load_trails
SELECT * FROM _trail WHERE run_id = :run_id;

-- name: insert_marks
-- What all rows of a batch share is bound, which costs less than a column.
INSERT OR FAIL INTO _mark
SELECT :run_id, :name_id, seq, :position_shift, event_lag, :tag_form, time_ns, wall_skew_us, vm_kb,
       rss_kb, metadata
FROM new_marks(:rows);
-- name: load_marks
SELECT m.*, n.name FROM _mark m CROSS JOIN _mark_name n USING (name_id) WHERE run_id = :run_id;
-- name: count_marks
SELECT count(*) FROM _mark WHERE run_id = :run_id;

-- name: insert_events
INSERT OR FAIL INTO _event SELECT :run_id, * FROM new_events(:rows);
-- name: load_events
SELECT * FROM _event WHERE run_id = :run_id ORDER BY ordinal;

-- name: insert_event_timings
INSERT OR FAIL INTO _event_timing SELECT :run_id, * FROM new_event_timings(:rows);
-- name: load_event_timings
SELECT * FROM _event_timing WHERE run_id = :run_id ORDER BY ordinal;

-- name: insert_call_metrics
INSERT OR FAIL INTO _call_metric SELECT :run_id, * FROM new_call_metrics(:rows);
-- name: load_call_metrics
SELECT * FROM _call_metric WHERE run_id = :run_id ORDER BY number;

-- name: insert_call_nodes
INSERT OR FAIL INTO _call_node
SELECT :run_id, rowid, metric, rank, thread, position, parent, depth, laps, path_id, inclusive, self,
       thread_self, min, max, stddev, hash, rolling_hash
FROM new_call_nodes(:rows);
-- name: load_call_nodes
SELECT * FROM _call_node CROSS JOIN _call_path USING (path_id) WHERE run_id = :run_id ORDER BY number;

-- name: insert_ab_phases
INSERT OR FAIL INTO _ab_phase SELECT :run_id, * FROM new_ab_phases(:rows);
-- name: load_ab_phases
SELECT * FROM _ab_phase WHERE run_id = :run_id ORDER BY position;

-- name: insert_ab_reports
INSERT OR FAIL INTO _ab_report SELECT :run_id, * FROM new_ab_reports(:rows);
-- name: load_ab_reports
SELECT * FROM _ab_report WHERE run_id = :run_id ORDER BY position, number;

-- name: insert_ab_items
INSERT OR FAIL INTO _ab_item SELECT :run_id, rowid, * FROM new_ab_items(:rows);
-- name: load_ab_items
SELECT * FROM _ab_item WHERE run_id = :run_id ORDER BY report, number;

-- name: insert_profile_summary
INSERT OR FAIL INTO _profile_summary SELECT :run_id, * FROM new_profile_summary(:rows);
-- name: load_profile_summary
SELECT * FROM _profile_summary WHERE run_id = :run_id;

-- name: insert_range_summaries
INSERT OR FAIL INTO _range_summary SELECT :run_id, rowid, * FROM new_range_summaries(:rows);
-- name: load_range_summaries
SELECT * FROM _range_summary WHERE run_id = :run_id ORDER BY number;

-- name: insert_leaks
INSERT OR FAIL INTO _leak SELECT :run_id, * FROM new_leaks(:rows);
-- name: load_leaks
SELECT * FROM _leak WHERE run_id = :run_id ORDER BY side;

-- name: insert_ab_values
INSERT OR FAIL INTO _ab_value SELECT :run_id, rowid, * FROM new_ab_values(:rows);
-- name: load_ab_values
SELECT * FROM _ab_value WHERE run_id = :run_id ORDER BY number;

-- name: insert_ab_effects
INSERT OR FAIL INTO _ab_effect SELECT :run_id, rowid, * FROM new_ab_effects(:rows);
-- name: load_ab_effects
SELECT * FROM _ab_effect WHERE run_id = :run_id ORDER BY number;

-- name: insert_points
INSERT OR FAIL INTO _point SELECT :run_id, series_id, value FROM new_points(:rows);
-- name: load_points
SELECT coalesce(s.imported, s.name) AS name, s.unit, s.better, p.value
FROM _point p CROSS JOIN _series s USING (series_id)
WHERE p.run_id = :run_id;
