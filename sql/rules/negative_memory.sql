-- A virtual or resident size below zero.
CREATE VIEW _rule_negative_memory (run_id, rule, severity, place, message) AS
SELECT run_id, 'negative_memory', 'error', 'mark ' || position,
       printf('%s has negative memory (vm_kb %d, rss_kb %d): the sample is broken',
              name, vm_kb, rss_kb)
FROM _named_mark
WHERE vm_kb < 0 OR rss_kb < 0;
