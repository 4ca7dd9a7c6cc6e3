-- A mark without its partner. Older producers never write some of the built-in ends, so those count
-- only in a run that has the partner elsewhere.
CREATE VIEW _rule_unpaired_mark (run_id, rule, severity, place, message) AS
SELECT run_id, 'unpaired_mark', 'warning', 'mark ' || position,
       printf('%s has no %s %s it, so one range of ''%s'' is left out',
              name, other_name, iif(is_from, 'after', 'before'), label)
FROM _unpaired_mark u
WHERE NOT optional OR EXISTS (SELECT 1 FROM _mark WHERE run_id = u.run_id AND name_id = u.other_id);
