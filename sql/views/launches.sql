-- One row per finished GPU launch: from QSim__simulate_PREL to QSim__simulate_POST.
CREATE VIEW launches (
    run_id,        -- integer: the run
    label,         -- text: always 'simulate slice'
    side,          -- text: the side of its event
    event,         -- integer: the number of its event
    occurrence,    -- integer: 0, or more where the run used that number again
    slice,         -- integer: which launch of the event, from 0
    clock,         -- text: steady, or wall for a file without a monotonic clock
    start_ns,      -- integer: its start, from the run's first mark
    duration_ns,   -- integer: its length
    rss_delta_kb,  -- integer: the growth of the resident size over it, in KiB
    vm_delta_kb,   -- integer: the growth of the virtual size
    from_position, -- integer: the position of its PREL
    to_position    -- integer: the position of its POST
) AS
SELECT run_id, label, side, event, occurrence, slice, clock, start_ns, duration_ns, rss_delta_kb,
       vm_delta_kb, from_position, to_position
FROM _range
WHERE definition_id = 6;
