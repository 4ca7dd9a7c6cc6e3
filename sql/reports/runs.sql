-- `profdb runs`.
SELECT r.run_id, run_key, kind, suite, machine, branch, commit_id, commit_time, time, time_source,
       format, source, excluded, pruned, tail AS _file, 'excluded: ' || excluded AS _note
FROM json_each(:runs) chosen
CROSS JOIN _titled_run r ON r.run_id = chosen.value;
