-- One row per range: the time between two marks that a definition pairs. A definition made today
-- applies to every stored run.
CREATE VIEW ranges (
    run_id,        -- integer: the run
    label,         -- text: the definition's label
    side,          -- text: the side of its event; NULL for a range outside any one event
    event,         -- integer: the number of its event
    occurrence,    -- integer: 0, or more where the run used that number again
    slice,         -- integer: which of its label within the event, from 0
    clock,         -- text: steady, or wall for a file without a monotonic clock
    start_ns,      -- integer: its start, from the run's first mark
    duration_ns,   -- integer: its length
    rss_delta_kb,  -- integer: the growth of the resident size over it, in KiB
    vm_delta_kb,   -- integer: the growth of the virtual size
    from_position, -- integer: the position of the mark that opens it
    to_position    -- integer: the position of the mark that closes it
) AS
SELECT run_id, label, side, event, occurrence, slice, clock, start_ns, duration_ns, rss_delta_kb,
       vm_delta_kb, from_position, to_position
FROM _range
WHERE active;
