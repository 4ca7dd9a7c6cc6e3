-- Each definition resolved to names, once from either end. A pattern with a number in the name
-- gives a pair for each number that occurs, and a definition with a fallback gives a second pair.
-- DISTINCT also keeps SQLite from folding this into the joins over the marks.
CREATE VIEW _range_side AS
WITH pattern (definition_id, text) AS (
    SELECT definition_id, from_name FROM _range_definition WHERE from_numbered
    UNION ALL
    SELECT definition_id, to_name FROM _range_definition WHERE to_numbered
), variant (definition_id, number, is_fallback) AS (
    SELECT definition_id, NULL, 0 FROM _range_definition WHERE NOT from_numbered AND NOT to_numbered
    UNION ALL
    SELECT definition_id, NULL, 1 FROM _range_definition WHERE from_fallback IS NOT NULL
    UNION ALL
    SELECT p.definition_id, CAST(substr(n.name, instr(p.text, '%')) AS INTEGER) AS number, 0
    FROM pattern p CROSS JOIN _mark_name n
    WHERE number >= 0 AND printf(p.text, number) = n.name
), pair AS (
    SELECT d.*, v.is_fallback,
           CASE WHEN v.is_fallback THEN from_fallback
                WHEN from_numbered THEN printf(from_name, v.number)
                ELSE from_name END AS first_name,
           iif(to_numbered, printf(to_name, v.number), to_name) AS last_name
    FROM variant v JOIN _range_definition d USING (definition_id)
)
SELECT DISTINCT definition_id, label, active, optional, is_from, is_fallback,
       (SELECT name_id FROM _mark_name WHERE name = from_name) AS preferred_id,
       (SELECT name_id FROM _mark_name WHERE name = from_fallback) AS fallback_id,
       iif(is_from, first_name, last_name) AS own_name,
       iif(is_from, last_name, first_name) AS other_name,
       (SELECT name_id FROM _mark_name WHERE name = iif(is_from, first_name, last_name)) AS own_id,
       (SELECT name_id FROM _mark_name WHERE name = iif(is_from, last_name, first_name)) AS other_id,
       iif(is_from, from_side, to_side) AS own_side,
       iif(is_from, to_side, from_side) AS other_side,
       iif(is_from, from_event, to_event) AS own_event,
       iif(is_from, to_event, from_event) AS other_event,
       iif(is_from, from_per_event, to_per_event) AS own_per_event,
       iif(is_from, to_per_event, from_per_event) AS other_per_event,
       -- A literal end can serve many ranges of a patterned one.
       iif(is_from, from_per_event + from_numbered < to_per_event + to_numbered,
                    from_per_event + from_numbered > to_per_event + to_numbered) AS is_shared,
       -- So each range is listed from the end that only it has.
       is_from = (from_per_event AND NOT to_per_event) AS lists_range
FROM pair CROSS JOIN (SELECT 1 AS is_from UNION ALL SELECT 0);
