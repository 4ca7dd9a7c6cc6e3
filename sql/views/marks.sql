-- One row per mark: a name, a time and the size of the process.
CREATE VIEW marks (
    run_id,         -- integer: the run
    position,       -- integer: its place among the file's marks, from 0
    name,           -- text: its name as written, with any event tag
    base_name,      -- text: its name without the tag
    side,           -- text: the tag's letter, A for the GPU and B for the CPU; NULL without a tag
    event,          -- integer: the tag's number
    time_ns,        -- integer: time since the run's earliest mark, on the run's clock
    wall_time_us,   -- integer: microseconds since 1970
    steady_time_ns, -- integer: the monotonic clock, where the file has one
    vm_kb,          -- integer: virtual size in KiB
    rss_kb,         -- integer: resident size in KiB
    metadata        -- text: the free text beside the mark
) AS
SELECT run_id, position, name, base_name, side, event, time_ns, wall_time_us, steady_time_ns,
       vm_kb, rss_kb, metadata
FROM _named_mark;
