-- What history is built from.

-- name: timeline_runs
-- A commit may be abbreviated in the run or in the log, to seven digits or more.
WITH placed AS MATERIALIZED (
    SELECT r.*, (SELECT c.commit_id FROM _commit c
                 WHERE c.commit_id >= substr(r.commit_id, 1, 7)
                   AND c.commit_id < substr(r.commit_id, 1, 7) || char(0x10FFFF)
                   AND (c.commit_id = r.commit_id
                        OR min(length(c.commit_id), length(r.commit_id)) >= 7
                           AND substr(c.commit_id, 1, length(r.commit_id))
                               = substr(r.commit_id, 1, length(c.commit_id)))) AS logged
    FROM runs r
    WHERE r.run_id IN (SELECT value FROM json_each(:runs))
), first_of_commit AS MATERIALIZED (
    SELECT commit_id, min(commit_time) AS commit_time, min(time) AS time, min(run_id) AS run_id
    FROM _run WHERE commit_id IN (SELECT commit_id FROM placed) GROUP BY commit_id
)
SELECT p.run_id, p.suite, p.machine, p.branch, p.commit_id,
       coalesce(p.logged, p.commit_id) AS commit_key,
       coalesce(f.commit_time, p.commit_time, f.time, p.time) AS time,
       coalesce(f.time, p.time) AS first_run_time, coalesce(f.run_id, p.run_id) AS first_run_id,
       c.chain, c.position, c.subject
FROM placed p
LEFT JOIN first_of_commit f USING (commit_id)
LEFT JOIN _commit c ON c.commit_id = p.logged;

-- name: points_of_run
SELECT series_id, value FROM _point WHERE run_id = :run_id;

-- name: describe_series
SELECT name, unit, better FROM _series WHERE series_id = :series_id;

-- name: setting_differences
-- What else differs between two runs. Keys that differ in every run say nothing.
WITH setting (run_id, key, value) AS (
    SELECT run_id, key, value FROM _context WHERE run_id IN (:before, :after)
    UNION ALL
    SELECT run_id, key, value FROM _tag WHERE run_id IN (:before, :after)
    UNION ALL
    SELECT run_id, 'photons', photons FROM _profile_summary WHERE run_id IN (:before, :after)
    UNION ALL
    SELECT run_id, 'events', events FROM _profile_summary WHERE run_id IN (:before, :after)
), compared AS (
    SELECT key, max(iif(run_id = :before, value, NULL)) AS earlier,
           max(iif(run_id = :after, value, NULL)) AS later
    FROM setting
    WHERE key NOT IN ('InitTimestamp', 'LAUNCH_DATE', 'LAUNCH_TIME', 'CI_PIPELINE_ID', 'CI_JOB_ID',
                      'OpticksGitHash', 'ci_run', 'ci_attempt', 'ci_job_id')
    GROUP BY key
)
SELECT group_concat(
    iif(length(earlier) + length(later) > 80, key || ' differs',
        printf('%s %s -> %s', key, coalesce(earlier, '(none)'), coalesce(later, '(none)'))), '; ')
FROM compared
WHERE earlier IS NOT later;
