-- Format version 1. Tables are private, which their underscore says; programs read the views.
--
-- Facts are what the files said. Decisions are what people said. The derived tables can be made
-- again from those two. Every table of a run is keyed by run_id first, so that a run's rows lie
-- together and an import only appends.

---------------------------------------------------------------------------------------------- runs

CREATE TABLE _run (
    run_id      INTEGER PRIMARY KEY AUTOINCREMENT,
    run_key     TEXT NOT NULL UNIQUE,
    content_key TEXT NOT NULL,      -- differs from run_key only after import --again
    kind        TEXT NOT NULL,
    format      TEXT NOT NULL,
    source      TEXT NOT NULL,
    extent      INTEGER NOT NULL,   -- of two forms of one run, the larger has more in it
    pruned      INTEGER NOT NULL,
    -- How the files were read, for reading them again.
    encoding    TEXT,
    ranks       INTEGER NOT NULL,
    date_order  INTEGER NOT NULL,
    decimal     TEXT,
    -- Decisions.
    suite       TEXT NOT NULL,
    machine     TEXT NOT NULL,
    branch      TEXT,
    commit_id   TEXT,
    commit_time INTEGER,
    time        INTEGER NOT NULL,
    time_source TEXT NOT NULL,
    excluded    TEXT,
    edited      INTEGER NOT NULL,
    -- An A/B log's first line.
    header      TEXT,
    -- What the marks are offsets from. steady_ns is NULL if only the wall clock timed them.
    steady_ns   INTEGER,
    wall_us     INTEGER,
    vm_kb       INTEGER NOT NULL,
    rss_kb      INTEGER NOT NULL
) STRICT;
CREATE INDEX _run_by_suite ON _run (suite, time);
CREATE INDEX _run_by_commit ON _run (commit_id, time, commit_time) WHERE commit_id IS NOT NULL;

-- Every hash that means "this is stored": of a run, of its earlier and poorer forms, and of the
-- whole set of files that it came in. A run of call trees also has "part:HASH" for each of its files.
CREATE TABLE _run_key (
    key    TEXT NOT NULL,
    run_id INTEGER NOT NULL REFERENCES _run,
    PRIMARY KEY (key, run_id)
) STRICT, WITHOUT ROWID;
CREATE INDEX _run_key_by_run ON _run_key (run_id);

-- Recognises a run that continues another: see Trail in src/model/run.h.
CREATE TABLE _trail (
    run_id  INTEGER NOT NULL REFERENCES _run,
    head    INTEGER NOT NULL,
    partial INTEGER NOT NULL,
    steps   BLOB NOT NULL,
    UNIQUE (run_id, partial)
) STRICT;
CREATE INDEX _trail_by_head ON _trail (head);

CREATE TABLE _tag (
    run_id INTEGER NOT NULL REFERENCES _run,
    key    TEXT NOT NULL,
    value  TEXT NOT NULL,
    PRIMARY KEY (run_id, key)
) STRICT, WITHOUT ROWID;

CREATE TABLE _context (
    run_id INTEGER NOT NULL REFERENCES _run,
    key    TEXT NOT NULL,
    value  TEXT NOT NULL,
    PRIMARY KEY (run_id, key)
) STRICT, WITHOUT ROWID;

CREATE TABLE _finding (
    run_id   INTEGER NOT NULL REFERENCES _run,
    number   INTEGER NOT NULL,
    rule     TEXT NOT NULL,
    severity TEXT NOT NULL,
    line     INTEGER,
    message  TEXT NOT NULL,
    PRIMARY KEY (run_id, number)
) STRICT, WITHOUT ROWID;

----------------------------------------------------------------------------------------- originals

CREATE TABLE _original (
    original_id INTEGER PRIMARY KEY,
    hash        TEXT NOT NULL UNIQUE,   -- XXH3-128 of the content
    size        INTEGER NOT NULL
) STRICT;

-- Each is a zstd frame of at most 1 MiB of content. Joined in order, they are a .zst file.
CREATE TABLE _original_frame (
    original_id INTEGER NOT NULL REFERENCES _original,
    number      INTEGER NOT NULL,
    data        BLOB NOT NULL,
    UNIQUE (original_id, number)
) STRICT;

CREATE TABLE _file (
    run_id      INTEGER NOT NULL REFERENCES _run,
    origin      TEXT NOT NULL,      -- the run's content_key, or that of a report that joined it
    name        TEXT NOT NULL,
    format      TEXT NOT NULL,
    measuring   INTEGER NOT NULL,
    extract     INTEGER NOT NULL,   -- only an allow-listed part of the file is kept
    original_id INTEGER NOT NULL REFERENCES _original,
    PRIMARY KEY (run_id, origin, name)
) STRICT, WITHOUT ROWID;
CREATE INDEX _file_by_original ON _file (original_id);

CREATE TRIGGER _drop_unused_original AFTER DELETE ON _file
WHEN NOT EXISTS (SELECT 1 FROM _file WHERE original_id = old.original_id)
BEGIN
    DELETE FROM _original_frame WHERE original_id = old.original_id;
    DELETE FROM _original WHERE original_id = old.original_id;
END;

--------------------------------------------------------------------------------------------- marks

CREATE TABLE _mark_name (
    name_id INTEGER PRIMARY KEY,
    name    TEXT NOT NULL UNIQUE    -- without its event tag
) STRICT;

-- Keyed so that "the last X before this mark" is one seek. The other columns are differences that
-- are mostly 0, 1 or small, because SQLite stores those in no bytes or few.
CREATE TABLE _mark (
    run_id         INTEGER NOT NULL REFERENCES _run,
    name_id        INTEGER NOT NULL REFERENCES _mark_name,
    seq            INTEGER NOT NULL,    -- its place in time order
    position_shift INTEGER NOT NULL,    -- its place in the file, less seq
    event_lag      INTEGER,             -- seq less the ordinal of its event
    tag_form       INTEGER NOT NULL,    -- 0: no tag; else its digits less 2, negative if it trails
    time_ns        INTEGER NOT NULL,    -- since the earliest mark
    wall_skew_us   INTEGER,             -- the wall clock, less _run.wall_us and time_ns
    vm_kb          INTEGER,             -- less _run.vm_kb
    rss_kb         INTEGER,             -- less _run.rss_kb
    -- Text, except that Opticks' two usual notes, which only repeat their event's counts, are
    -- numbers: 0 for the counts on BRES, and max_slot_M for the slices on LEND.
    metadata       ANY,
    PRIMARY KEY (run_id, name_id, seq)
) STRICT, WITHOUT ROWID;

CREATE TABLE _event (
    run_id       INTEGER NOT NULL REFERENCES _run,
    ordinal      INTEGER NOT NULL,      -- the seq of its first mark; past all marks if it has none
    side         TEXT NOT NULL,
    event        INTEGER NOT NULL,
    occurrence   INTEGER NOT NULL,
    start_ns     INTEGER,
    duration_ns  INTEGER,
    rss_start_kb INTEGER,
    rss_end_kb   INTEGER,
    vm_start_kb  INTEGER,
    vm_end_kb    INTEGER,
    gensteps     INTEGER,
    photons      INTEGER,
    hits         INTEGER,
    slices       INTEGER,
    PRIMARY KEY (run_id, ordinal)
) STRICT, WITHOUT ROWID;

CREATE TABLE _event_timing (
    run_id         INTEGER NOT NULL REFERENCES _run,
    ordinal        INTEGER NOT NULL,
    cpu_pre_ns     INTEGER,
    gpu_queue_ns   INTEGER,
    gpu_ns         INTEGER,
    cpu_post_ns    INTEGER,
    process_cpu_ns INTEGER,
    thread_cpu_ns  INTEGER,
    cpu_hits       INTEGER,
    worker         INTEGER,
    gpu            INTEGER,
    PRIMARY KEY (run_id, ordinal)
) STRICT, WITHOUT ROWID;

---------------------------------------------------------------------------------------- call trees

CREATE TABLE _call_path (
    path_id INTEGER PRIMARY KEY,
    path    TEXT NOT NULL UNIQUE,
    label   TEXT NOT NULL
) STRICT;

CREATE TABLE _call_metric (
    run_id   INTEGER NOT NULL REFERENCES _run,
    number   INTEGER NOT NULL,
    name     TEXT NOT NULL,
    unit     TEXT NOT NULL,
    gpu      INTEGER,
    additive INTEGER NOT NULL,
    PRIMARY KEY (run_id, number)
) STRICT, WITHOUT ROWID;

CREATE TABLE _call_node (
    run_id       INTEGER NOT NULL REFERENCES _run,
    number       INTEGER NOT NULL,      -- a tree's nodes are numbered in a row
    metric       INTEGER NOT NULL,      -- _call_metric.number
    rank         INTEGER NOT NULL,
    thread       INTEGER,
    position     INTEGER NOT NULL,
    parent       INTEGER,
    depth        INTEGER NOT NULL,
    laps         INTEGER,
    path_id      INTEGER NOT NULL REFERENCES _call_path,
    inclusive    REAL,
    self         REAL,
    thread_self  REAL,
    min          REAL,
    max          REAL,
    stddev       REAL,
    hash         TEXT,
    rolling_hash TEXT,
    PRIMARY KEY (run_id, number)
) STRICT, WITHOUT ROWID;

------------------------------------------------------------------------------------------ A/B logs

CREATE TABLE _ab_phase (
    run_id          INTEGER NOT NULL REFERENCES _run,
    position        INTEGER NOT NULL,
    phase           INTEGER NOT NULL,
    arm             TEXT NOT NULL,
    settings        TEXT,
    line            INTEGER NOT NULL,
    begin_present   INTEGER,
    settled_present INTEGER,
    end_present     INTEGER,
    begin_s         REAL,
    settled_s       REAL,
    end_s           REAL,
    PRIMARY KEY (run_id, position)
) STRICT, WITHOUT ROWID;

CREATE TABLE _ab_report (
    run_id     INTEGER NOT NULL REFERENCES _run,
    number     INTEGER NOT NULL,
    line       INTEGER NOT NULL,
    position   INTEGER NOT NULL,        -- of its phase
    kind       TEXT NOT NULL,
    readable   INTEGER NOT NULL,
    clean      INTEGER NOT NULL,
    incomplete INTEGER NOT NULL,
    presents   INTEGER,
    dropped    INTEGER,
    commits    INTEGER,
    enqueued   INTEGER,
    busy_ms    REAL,
    gaps_ms    REAL,
    commit_us  REAL,
    room_us    REAL,
    total_ms   REAL,
    PRIMARY KEY (run_id, position, number)
) STRICT, WITHOUT ROWID;

CREATE TABLE _ab_item (
    run_id INTEGER NOT NULL REFERENCES _run,
    number INTEGER NOT NULL,
    report INTEGER NOT NULL,
    kind   TEXT NOT NULL,
    name   TEXT NOT NULL,
    count  INTEGER,
    ms     REAL NOT NULL,
    PRIMARY KEY (run_id, report, number)
) STRICT, WITHOUT ROWID;

------------------------------------------------------------------------------------------- derived

CREATE TABLE _profile_summary (
    run_id        INTEGER PRIMARY KEY REFERENCES _run,
    marks         INTEGER NOT NULL,
    events        INTEGER NOT NULL,
    span_ns       INTEGER,
    uncovered_ns  INTEGER,
    peak_rss_kb   INTEGER,
    launches      INTEGER NOT NULL,
    unfinished    INTEGER NOT NULL,
    total_ns      INTEGER NOT NULL,
    min_ns        INTEGER,
    median_ns     INTEGER,
    p95_ns        INTEGER,
    max_ns        INTEGER,
    first_ns      INTEGER,
    photons       INTEGER,
    ns_per_photon REAL
) STRICT;

CREATE TABLE _range_summary (
    run_id       INTEGER NOT NULL REFERENCES _run,
    number       INTEGER NOT NULL,
    label        TEXT NOT NULL,
    count        INTEGER NOT NULL,
    total_ns     INTEGER NOT NULL,
    min_ns       INTEGER,
    median_ns    INTEGER,
    p95_ns       INTEGER,
    max_ns       INTEGER,
    rss_delta_kb INTEGER,
    PRIMARY KEY (run_id, number)
) STRICT, WITHOUT ROWID;

CREATE TABLE _leak (
    run_id          INTEGER NOT NULL REFERENCES _run,
    side            TEXT NOT NULL,
    events          INTEGER NOT NULL,
    verdict         TEXT NOT NULL,
    shape           TEXT,
    kb_per_event    REAL,
    low             REAL,
    high            REAL,
    start_event     INTEGER,
    onset           TEXT,
    vm_verdict      TEXT NOT NULL,
    vm_kb_per_event REAL,
    PRIMARY KEY (run_id, side)
) STRICT, WITHOUT ROWID;

CREATE TABLE _ab_value (
    run_id   INTEGER NOT NULL REFERENCES _run,
    number   INTEGER NOT NULL,
    position INTEGER NOT NULL,          -- of its phase
    metric   TEXT NOT NULL,
    kind     TEXT NOT NULL,
    value    REAL NOT NULL,
    PRIMARY KEY (run_id, number)
) STRICT, WITHOUT ROWID;

CREATE TABLE _ab_effect (
    run_id   INTEGER NOT NULL REFERENCES _run,
    number   INTEGER NOT NULL,
    arm      TEXT NOT NULL,
    switches TEXT NOT NULL,
    metric   TEXT NOT NULL,
    kind     TEXT NOT NULL,
    better   TEXT NOT NULL,
    n        INTEGER NOT NULL,
    baseline REAL,
    effect   REAL,
    low      REAL,
    high     REAL,
    percent  REAL,
    mean_a   REAL,
    mean_b   REAL,
    verdict  TEXT NOT NULL,
    note     TEXT,
    PRIMARY KEY (run_id, number)
) STRICT, WITHOUT ROWID;

-- The suite and the machine of a series are its runs', so that relabelling a run moves its points.
CREATE TABLE _series (
    series_id INTEGER PRIMARY KEY,
    name      TEXT NOT NULL,            -- after any rename
    imported  TEXT,                     -- the name in the files, where that differs
    unit      TEXT NOT NULL,
    better    TEXT                      -- NULL where the files do not say
) STRICT;
CREATE INDEX _series_by_name ON _series (name);

-- Derived, except in a run of plain measurements, whose facts these are.
CREATE TABLE _point (
    run_id    INTEGER NOT NULL REFERENCES _run,
    series_id INTEGER NOT NULL REFERENCES _series,
    value     REAL NOT NULL,
    PRIMARY KEY (run_id, series_id)
) STRICT, WITHOUT ROWID;

----------------------------------------------------------------------------------------- decisions

-- See RangeEnd in src/model/range_definition.h. A removed definition stays, inactive.
CREATE TABLE _range_definition (
    definition_id  INTEGER PRIMARY KEY,
    label          TEXT NOT NULL,
    spec           TEXT NOT NULL,
    from_name      TEXT NOT NULL,
    from_side      TEXT,
    from_event     INTEGER,
    from_per_event INTEGER NOT NULL DEFAULT 0,
    from_numbered  INTEGER NOT NULL DEFAULT 0,
    to_name        TEXT NOT NULL,
    to_side        TEXT,
    to_event       INTEGER,
    to_per_event   INTEGER NOT NULL DEFAULT 0,
    to_numbered    INTEGER NOT NULL DEFAULT 0,
    from_fallback  TEXT,
    optional       INTEGER NOT NULL DEFAULT 0,  -- a sound run may have one end and never the other
    built_in       INTEGER NOT NULL DEFAULT 0,
    active         INTEGER NOT NULL DEFAULT 1
) STRICT;

WITH defaults (id, label, first, last, per_event, optional) AS (VALUES
    (1, 'init', 'EventTimingProfile__Configure', 'CSGFoundry__Load_HEAD', 0, 1),
    (2, 'load_geom', 'CSGFoundry__Load_HEAD', 'CSGFoundry__Load_TAIL', 0, 0),
    (3, 'upload_geom', 'CSGOptiX__Create_HEAD', 'CSGOptiX__Create_TAIL', 0, 0),
    (4, 'slice_genstep', 'QSim__simulate_HEAD', 'QSim__simulate_LBEG', 1, 1),
    (5, 'upload genstep slice', 'QSim__simulate_PRUP', 'QSim__simulate_PREL', 1, 1),
    (6, 'simulate slice', 'QSim__simulate_PREL', 'QSim__simulate_POST', 1, 0),
    (7, 'download slice', 'QSim__simulate_POST', 'QSim__simulate_DOWN', 1, 1),
    (8, 'concat slices', 'QSim__simulate_LEND', 'QSim__simulate_PCAT', 1, 0),
    (9, 'save arrays', 'QSim__simulate_BRES', 'QSim__simulate_TAIL', 1, 1))
INSERT INTO _range_definition (definition_id, label, spec, from_name, from_per_event, to_name,
                               to_per_event, from_fallback, optional, built_in)
SELECT id, label, iif(per_event, 'A%0.3d_' || first || ':A%0.3d_' || last, first || ':' || last),
       first, per_event, last, per_event, iif(id = 1, 'SEvt__Init_RUN_META', NULL), optional, 1
FROM defaults;

-- Every other decision. An empty suite, machine or commit means any.
--   kind            subject            value
--   prefix          a required prefix
--   tree            a metric           JSON: [[label, count, depth], ...]
--   threshold       a series pattern   percent
--   direction       a series pattern   lower, higher or neither
--   mute            a series pattern
--   accept          a series pattern
--   rename_series   the earlier name   the current name
--   rename_machine  the earlier name   the current name
CREATE TABLE _decision (
    decision_id INTEGER PRIMARY KEY,    -- where two patterns match, the later decision holds
    kind        TEXT NOT NULL,
    subject     TEXT NOT NULL,
    suite       TEXT NOT NULL,
    machine     TEXT NOT NULL,
    commit_id   TEXT NOT NULL,
    value       TEXT,
    reason      TEXT,
    UNIQUE (kind, subject, suite, machine, commit_id)
) STRICT;

-- Git's first-parent order. Logs that share no commit, as of two repositories, are separate chains.
CREATE TABLE _commit (
    commit_id TEXT PRIMARY KEY,
    chain     INTEGER NOT NULL,
    position  INTEGER NOT NULL,
    subject   TEXT
) STRICT, WITHOUT ROWID;
