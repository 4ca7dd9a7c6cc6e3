-- One row per run with marks or events: its totals and its launches in brief. Outlives `prune`.
CREATE VIEW profiles (
    run_id,       -- integer: the run
    marks,        -- integer: the number of its marks
    events,       -- integer: the number of its events
    span_ns,      -- integer: from its first mark to its last
    uncovered_ns, -- integer: the part of that which no range covers
    peak_rss_kb,  -- integer: the largest resident size at any mark, in KiB
    launches,     -- integer: finished launches
    unfinished,   -- integer: launches that began and did not finish
    total_ns,     -- integer: the time of all finished launches
    min_ns,       -- integer: the shortest
    median_ns,    -- integer: their median
    p95_ns,       -- integer: their 95th percentile, interpolated
    max_ns,       -- integer: the longest
    first_ns,     -- integer: the first, which also pays for warming up
    photons,      -- integer: photons of the events that have a count and a launch
    ns_per_photon -- real: the launch time of those events, over their photons
) AS
SELECT run_id, marks, events, span_ns, uncovered_ns, peak_rss_kb, launches, unfinished, total_ns,
       min_ns, median_ns, p95_ns, max_ns, first_ns, photons, ns_per_photon
FROM _profile_summary;
