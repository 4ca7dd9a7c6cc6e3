-- The ranges of every definition, removed ones too.
CREATE VIEW _range AS
SELECT c.run_id, c.definition_id, c.active, c.label, e.ordinal AS owner, e.side, e.event, e.occurrence,
       iif(e.ordinal IS NULL, NULL, (
           SELECT count(*) FROM _mark earlier
           WHERE earlier.run_id = c.run_id AND earlier.name_id = iif(c.is_from, c.own_id, c.other_id)
             AND earlier.seq >= e.ordinal AND earlier.seq < min(c.seq, p.seq)
             AND earlier.seq - earlier.event_lag = e.ordinal)) AS slice,
       c.clock,
       min(c.time_ns, p.time_ns) AS start_ns,
       abs(c.time_ns - p.time_ns) AS duration_ns,
       iif(c.is_from, p.rss_kb - c.rss_kb, c.rss_kb - p.rss_kb) AS rss_delta_kb,
       iif(c.is_from, p.vm_kb - c.vm_kb, c.vm_kb - p.vm_kb) AS vm_delta_kb,
       iif(c.is_from, c.position, p.seq + p.position_shift) AS from_position,
       iif(c.is_from, p.seq + p.position_shift, c.position) AS to_position
FROM _range_end c
CROSS JOIN _mark p ON p.run_id = c.run_id AND p.name_id = c.other_id AND p.seq = c.partner_seq
LEFT JOIN _event e ON e.run_id = c.run_id AND e.ordinal = c.owner
                  AND (c.own_per_event OR p.seq - p.event_lag = c.owner)
WHERE c.lists_range;
