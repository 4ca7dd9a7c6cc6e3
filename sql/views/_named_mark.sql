-- The marks with their offsets undone and their names spelled as written.
CREATE VIEW _named_mark AS
SELECT r.run_id, m.name_id, m.seq, m.seq + m.position_shift AS position, n.name AS base_name,
       CASE WHEN m.tag_form > 0
            THEN printf('%s%0*d_%s', e.side, m.tag_form + 2, e.event, n.name)
            WHEN m.tag_form < 0
            THEN printf('%s_%s%0*d', n.name, e.side, 2 - m.tag_form, e.event)
            ELSE n.name END AS name,
       iif(m.tag_form, e.side, NULL) AS side,
       iif(m.tag_form, e.event, NULL) AS event,
       m.time_ns,
       r.wall_us + m.time_ns / 1000 + m.wall_skew_us AS wall_time_us,
       r.steady_ns + m.time_ns AS steady_time_ns,
       r.vm_kb + m.vm_kb AS vm_kb,
       r.rss_kb + m.rss_kb AS rss_kb,
       CASE WHEN typeof(m.metadata) <> 'integer' THEN m.metadata
            WHEN m.metadata > 0 THEN printf('slice=%d,max_slot_M=%d', e.slices, m.metadata)
            ELSE printf('numGenstepCollected=%d,numPhotonCollected=%d,numHit=%d',
                        e.gensteps, e.photons, e.hits) END AS metadata
FROM _run r
CROSS JOIN _mark m ON m.run_id = r.run_id
CROSS JOIN _mark_name n ON n.name_id = m.name_id
LEFT JOIN _event e ON e.run_id = m.run_id AND e.ordinal = m.seq - m.event_lag;
