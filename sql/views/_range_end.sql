-- Every mark that matches an end of a definition, with the seq of its partner if it has one.
-- src/analysis/pairing.h states the rule, and a test holds the two equal.
--
-- The partner is the nearest mark of the other end, unless a rival of this mark lies between. Both
-- are found by seeks in correlated subqueries: a window or a GROUP BY would make SQLite compute the
-- view for every run before it applied a filter on `runs`.
CREATE VIEW _range_end AS
WITH candidate AS (
    SELECT r.run_id, iif(r.steady_ns IS NULL, 'wall', 'steady') AS clock, s.*,
           m.seq, m.seq + m.position_shift AS position, m.owner, m.time_ns, m.rss_kb, m.vm_kb,
           -- The event that the partner must belong to, if any; -1 if there is none such.
           CASE WHEN NOT (s.own_per_event AND s.other_per_event) THEN NULL
                WHEN s.own_side IS s.other_side THEN m.owner
                ELSE coalesce((SELECT min(twin.ordinal) FROM _event own CROSS JOIN _event twin
                               WHERE own.run_id = m.run_id AND own.ordinal = m.owner
                                 AND twin.run_id = m.run_id AND twin.side = s.other_side
                                 AND twin.event = own.event AND twin.occurrence = own.occurrence),
                              -1) END AS partner_owner
    FROM _run r
    CROSS JOIN _range_side s
    CROSS JOIN _owned_mark m ON m.run_id = r.run_id AND m.name_id = s.own_id
    WHERE s.is_fallback = (
              s.fallback_id IS NOT NULL
              AND EXISTS (SELECT 1 FROM _mark WHERE run_id = r.run_id AND name_id = s.fallback_id)
              AND NOT EXISTS (SELECT 1 FROM _mark WHERE run_id = r.run_id AND name_id = s.preferred_id))
      AND (NOT s.own_per_event OR m.owner IS NOT NULL)
      AND (s.own_side IS NULL OR m.side = s.own_side AND (s.own_event IS NULL OR m.event = s.own_event))
)
SELECT c.*,
       CASE WHEN c.is_from THEN (
           SELECT iif(EXISTS (
                      SELECT 1 FROM _owned_mark rival
                      WHERE rival.run_id = c.run_id AND rival.name_id = c.own_id
                        AND rival.seq > c.seq AND rival.seq <= p.seq
                        AND iif(c.own_per_event, rival.owner = c.owner, c.own_side IS NULL
                                OR rival.side = c.own_side AND rival.event = c.own_event)),
                      NULL, p.seq)
           FROM _owned_mark p
           WHERE p.run_id = c.run_id AND p.name_id = c.other_id AND p.seq >= c.seq
             AND coalesce(p.owner = c.partner_owner, c.partner_owner IS NULL AND (
                     c.other_side IS NULL OR p.side = c.other_side
                     AND (c.other_event IS NULL OR p.event = c.other_event)))
           ORDER BY p.seq LIMIT 1
       ) ELSE (
           SELECT iif(EXISTS (
                      SELECT 1 FROM _owned_mark rival
                      WHERE rival.run_id = c.run_id AND rival.name_id = c.own_id
                        AND rival.seq >= p.seq AND rival.seq < c.seq
                        AND iif(c.own_per_event, rival.owner = c.owner, c.own_side IS NULL
                                OR rival.side = c.own_side AND rival.event = c.own_event)),
                      NULL, p.seq)
           FROM _owned_mark p
           WHERE p.run_id = c.run_id AND p.name_id = c.other_id
             AND p.seq BETWEEN coalesce(c.partner_owner, 0) AND c.seq
             AND coalesce(p.owner = c.partner_owner, c.partner_owner IS NULL AND (
                     c.other_side IS NULL OR p.side = c.other_side
                     AND (c.other_event IS NULL OR p.event = c.other_event)))
           ORDER BY p.seq DESC LIMIT 1
       ) END AS partner_seq
FROM candidate c;
