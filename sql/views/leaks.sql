-- One row per run and side: whether its resident size leaks from event to event. Outlives `prune`.
CREATE VIEW leaks (
    run_id,         -- integer: the run
    side,           -- text: A for the GPU's events, B for the CPU's
    events,         -- integer: events with a memory sample
    verdict,        -- text: leak, none or too_short
    shape,          -- text: a hint, such as steady, chunked, sawtooth, steps or flat
    kb_per_event,   -- real: the rate of growth, in KiB
    low,            -- real: the lower end of its 95 % interval
    high,           -- real: the upper end
    start_event,    -- integer: the event at which a leak's growth starts
    onset,          -- text: from the start, after warm-up or late start
    vm_verdict,     -- text: the same verdict for the virtual size, as a note
    vm_kb_per_event -- real: its rate of growth
) AS
SELECT run_id, side, events, verdict, shape, kb_per_event, low, high, start_event, onset,
       vm_verdict, vm_kb_per_event
FROM _leak;
