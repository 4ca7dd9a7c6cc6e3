-- A phase that ended without having settled. The last phase may simply have been cut off.
CREATE VIEW _rule_never_settled (run_id, rule, severity, place, message) AS
SELECT run_id, 'never_settled', 'warning', 'phase ' || phase,
       printf('phase %s %d ended without settling, so it is left out: it may have hung', arm, phase)
FROM _ab_phase
WHERE settled_present IS NULL AND end_present IS NOT NULL;
