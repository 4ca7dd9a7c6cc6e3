-- One row per run and range label. Outlives `prune`.
CREATE VIEW range_summaries (
    run_id,      -- integer: the run
    position,    -- integer: the label's place in the order of the definitions
    label,       -- text: the label
    count,       -- integer: the number of its ranges
    total_ns,    -- integer: their total length
    min_ns,      -- integer: the shortest
    median_ns,   -- integer: their median
    p95_ns,      -- integer: their 95th percentile, interpolated
    max_ns,      -- integer: the longest
    rss_delta_kb -- integer: the growth of the resident size over them all, in KiB
) AS
SELECT run_id, number, label, count, total_ns, min_ns, median_ns, p95_ns, max_ns, rss_delta_kb
FROM _range_summary;
