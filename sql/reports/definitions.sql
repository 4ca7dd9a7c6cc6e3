-- `profdb define list`.
SELECT 'range' AS kind, label AS subject, NULL AS suite, NULL AS machine, NULL AS commit_id,
       spec AS value, iif(built_in, 'built in', NULL) AS reason
FROM range_definitions
UNION ALL
SELECT * FROM decisions
UNION ALL
SELECT 'commits', printf('chain %d', chain), NULL, NULL, commit_id,
       printf('%d commits', max(position) + 1), NULL
FROM commits GROUP BY chain;
