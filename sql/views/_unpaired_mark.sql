-- The unpaired marks, with what the rule about them needs to know.
CREATE VIEW _unpaired_mark AS
SELECT c.run_id, c.label, c.is_from, c.other_name, c.other_id, c.optional, m.position, m.name,
       m.side, m.event, m.time_ns
FROM _range_end c
CROSS JOIN _named_mark m ON m.run_id = c.run_id AND m.name_id = c.own_id AND m.seq = c.seq
WHERE c.active AND NOT c.is_shared AND c.partner_seq IS NULL;
