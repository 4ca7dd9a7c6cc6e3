-- What only the reader of a file could see: cut lines, lost output and the like.
CREATE VIEW _rule_import_finding (run_id, rule, severity, place, message) AS
SELECT run_id, rule, severity, coalesce('line ' || line, 'run'), message
FROM _finding;
