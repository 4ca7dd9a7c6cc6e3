-- One row per event, from its marks, its folder or the per-event recorder. An event lasts from
-- SEvt__setIndex to SEvt__endIndex or, in a run without those, from QSim__simulate_HEAD to _TAIL.
CREATE VIEW events (
    run_id,         -- integer: the run
    side,           -- text: A for the GPU, B for the CPU
    event,          -- integer: its number; counted from 0 in a file without tags
    occurrence,     -- integer: 0, or more where the run used the number again
    start_ns,       -- integer: its start, from the run's first mark
    duration_ns,    -- integer: its length; NULL if it never ended
    rss_start_kb,   -- integer: resident size at its start, in KiB
    rss_end_kb,     -- integer: resident size at its end, before its memory is freed
    vm_start_kb,    -- integer: virtual size at its start
    vm_end_kb,      -- integer: virtual size at its end
    gensteps,       -- integer: gensteps collected
    photons,        -- integer: photons collected
    hits,           -- integer: hits on the GPU
    slices,         -- integer: launches that it was cut into
    cpu_pre_ns,     -- integer: recorder only: from its start to the submission
    gpu_queue_ns,   -- integer: recorder only: from the submission to the GPU's start
    gpu_ns,         -- integer: recorder only: time on the GPU
    cpu_post_ns,    -- integer: recorder only: from the GPU's end to its end
    process_cpu_ns, -- integer: recorder only: CPU time of the process
    thread_cpu_ns,  -- integer: recorder only: CPU time of its thread
    cpu_hits,       -- integer: recorder only: hits in Geant4
    worker,         -- integer: recorder only: the worker thread
    gpu             -- integer: recorder only: the GPU's number
) AS
SELECT e.run_id, side, event, occurrence, start_ns, duration_ns, rss_start_kb, rss_end_kb,
       vm_start_kb, vm_end_kb, gensteps, photons, hits, slices, cpu_pre_ns, gpu_queue_ns, gpu_ns,
       cpu_post_ns, process_cpu_ns, thread_cpu_ns, cpu_hits, worker, gpu
FROM _event e
LEFT JOIN _event_timing t ON t.run_id = e.run_id AND t.ordinal = e.ordinal;
