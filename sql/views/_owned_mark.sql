-- The marks with the event that each belongs to, which is looked up only where it is asked for.
CREATE VIEW _owned_mark AS
SELECT m.*, m.seq - m.event_lag AS owner,
       (SELECT side FROM _event WHERE run_id = m.run_id AND ordinal = m.seq - m.event_lag) AS side,
       (SELECT event FROM _event WHERE run_id = m.run_id AND ordinal = m.seq - m.event_lag) AS event
FROM _mark m;
