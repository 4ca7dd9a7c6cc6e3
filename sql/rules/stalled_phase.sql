-- A phase at under half the frame rate of most other phases of its arm, or without a single flip.
CREATE VIEW _rule_stalled_phase (run_id, rule, severity, place, message) AS
SELECT run_id, 'stalled_phase', 'warning', 'phase ' || phase,
       printf('phase %s %d stalled at %.2f flips a second%s', arm, phase,
              (end_present - coalesce(settled_present, begin_present))
              / (end_s - coalesce(settled_s, begin_s)),
              iif(settled_s IS NULL, '', ', and distorts the effects beside it'))
FROM _ab_phase p
WHERE end_s > settled_s AND end_present <= settled_present
   OR (SELECT avg((end_present - coalesce(settled_present, begin_present))
                  / (end_s - coalesce(settled_s, begin_s))
                  > 2 * (p.end_present - coalesce(p.settled_present, p.begin_present))
                  / (p.end_s - coalesce(p.settled_s, p.begin_s)))
       FROM _ab_phase
       WHERE run_id = p.run_id AND arm = p.arm AND position <> p.position
         AND position BETWEEN p.position - 20 AND p.position + 20) > 0.5;
