-- One row per mark that should open or close a range, and has no partner.
CREATE VIEW unpaired_marks (
    run_id,   -- integer: the run
    label,    -- text: the label of the range
    role,     -- text: from if nothing closed it, to if nothing was open
    position, -- integer: the mark's position
    name,     -- text: its name as written
    side,     -- text: its tag's letter
    event,    -- integer: its tag's number
    time_ns,  -- integer: its time, from the run's first mark
    missing   -- text: the base name of the partner that it lacks
) AS
SELECT run_id, label, iif(is_from, 'from', 'to'), position, name, side, event, time_ns, other_name
FROM _unpaired_mark;
