"""Runs profdb and its peers in turn on seeded inputs, and prints a table of ratios.

usage: run.py BUILD_DIR [SECTION...]    with the sections: import warehouse memory changes timemory scaling
"""
import os
import shutil
import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

BUILD = Path(sys.argv[1]).resolve()
WORK = BUILD / "bench"
USUAL = 250
ROUNDS = 9

PANDAS_LOAD = """
import sqlite3, sys, pandas
with sqlite3.connect(sys.argv[1]) as db:
    for path in sys.argv[2:]:
        pandas.read_csv(path).to_sql("marks", db, if_exists="append", index=False)
"""
JSON_LOAD = """
import json, sys, time
start = time.perf_counter()
for path in sys.argv[1:]:
    json.load(open(path))
print(time.perf_counter() - start, file=sys.stderr)
"""
DUCKDB_MEDIANS = """
SELECT file, median(post - prel) FROM (
    SELECT filename AS file, max(steady_time_ns) AS post, min(steady_time_ns) AS prel FROM marks
    WHERE name LIKE '%simulate_PREL' OR name LIKE '%simulate_POST' GROUP BY filename, split_part(name, '_', 1))
GROUP BY file"""


class Cost(NamedTuple):
    seconds: float
    megabytes: float


Step = Callable[[], Cost]


def inputs(kind: str, size: int) -> Path:
    """Made in another process, since a child's peak memory starts from its parent's."""
    path = WORK / f"{kind}-{size}"
    if not path.exists():
        shutil.rmtree(WORK / "partial", ignore_errors=True)
        subprocess.run([sys.executable, "-B", Path(__file__).with_name("inputs.py"), kind, str(size), WORK / "partial"], check=True)
        (WORK / "partial").rename(path)
        os.sync()
    return path


def size_of(path: Path) -> int:
    return sum(file.stat().st_size for file in path.rglob("*") if file.is_file())


def execute(*command: object, fresh: Path | None = None) -> Cost:
    if fresh:
        fresh.unlink(missing_ok=True)
    start = time.perf_counter()
    process = subprocess.Popen(list(map(str, command)), stdout=subprocess.DEVNULL, stdin=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    seconds = time.perf_counter() - start
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode:
        sys.exit(f"failed with status {process.returncode}: {command[:4]}")
    return Cost(seconds, usage.ru_maxrss * 1024 / 1e6)


def profdb(db: str, *arguments: object) -> Step:
    return lambda: execute(BUILD / "profdb", *arguments, "--db", WORK / db)


def first_import(db: str, path: Path) -> Step:
    return lambda: execute(BUILD / "profdb", "import", path, "--db", WORK / db, fresh=WORK / db)


def race(*steps: Step | None, rounds: int = ROUNDS) -> list[Cost | None]:
    """Runs the steps in turn, so that a slow spell hits all alike. Gives median times and peak memory."""
    costs = [[step and step() for step in steps] for _ in range(rounds)]
    return [column[0] and Cost(statistics.median(cost.seconds for cost in column), max(cost.megabytes for cost in column))
            for column in zip(*costs)]


def row(work: str, measured: str, value: float, limit: float, at_least: bool = False, unit: str = "×") -> None:
    met = value >= limit if at_least else value <= limit
    print(f"| {work} | {measured} | {value:.3g}{unit} | {'≥' if at_least else '≤'} {limit:g}{unit} | {'met' if met else '**missed**'} |", flush=True)


def shown(cost: Cost) -> str:
    return f"{cost.seconds:.2f} s" if cost.seconds >= 0.1 else f"{cost.seconds * 1000:.1f} ms"


def faster(work: str, ours: Cost, peer: Cost | None, limit: float) -> None:
    if peer:
        row(work, f"{shown(ours)} against {shown(peer)}", peer.seconds / ours.seconds, limit, at_least=True)
    else:
        print(f"| {work} | the peer is not installed | | ≥ {limit:g}× | skipped |")


def within(work: str, ours: Cost, other: Cost, limit: float) -> None:
    row(work, f"{shown(ours)} against {shown(other)}", ours.seconds / other.seconds, limit)


def python_with_pandas() -> str | None:
    return next((python for python in (sys.executable, "/usr/bin/python3")
                 if shutil.which(python) and subprocess.run([python, "-c", "import pandas"], capture_output=True).returncode == 0), None)


def bench_import() -> None:
    source = inputs("profiles", USUAL)
    files = sorted(source.glob("*/*.csv"))
    peer, duck = WORK / "peer.sqlite", WORK / "peer.duckdb"
    table = "CREATE TABLE marks (name TEXT, wall_time_us INTEGER, steady_time_ns INTEGER, vm_kb INTEGER, rss_kb INTEGER, metadata TEXT)"
    imports = [f".import --csv --skip 1 '{file}' marks" for file in files]
    python, duckdb = python_with_pandas(), shutil.which("duckdb")
    ours, again, shell, pandas, loaded = race(
        first_import("usual.db", source), profdb("usual.db", "import", source),
        lambda: execute("sqlite3", peer, table, "BEGIN", *imports, "COMMIT", fresh=peer),
        python and (lambda: execute(python, "-c", PANDAS_LOAD, peer, *files, fresh=peer)),
        duckdb and (lambda: execute(duckdb, duck, f"CREATE TABLE marks AS FROM read_csv('{source}/*/*.csv', filename = true)", fresh=duck)))
    faster("Import: speed over `sqlite3 .import`", ours, shell, 2.5)
    faster("Import: speed over pandas `to_sql`", ours, pandas, 7)
    faster("Import: speed over DuckDB `read_csv`", ours, loaded, 1)
    faster("The same import again: speed over the first", again, ours, 10)
    stored = (WORK / "usual.db").stat().st_size
    row("Database size over input size", f"{stored / 1e6:.1f} MB for {size_of(source) / 1e6:.1f} MB", stored / size_of(source), 0.70)
    row(f"Peak memory, {USUAL} files", "", ours.megabytes, 100, unit=" MB")
    launches, leaks, medians = race(profdb("usual.db", "launches"), profdb("usual.db", "leaks"),
                                    duckdb and (lambda: execute(duckdb, "-readonly", duck, DUCKDB_MEDIANS)), rounds=21)
    faster("`launches`: speed over DuckDB's launch medians", launches, medians, 10)
    faster("`leaks`: speed over the same", leaks, medians, 10)


def bench_warehouse() -> None:
    (large,) = race(first_import("large.db", inputs("profiles", 10 * USUAL)), rounds=1)
    row(f"Peak memory, {10 * USUAL:,} files", "", large.megabytes, 100, unit=" MB")
    nights = [inputs("one_night", 9000 + night) for night in range(21)]
    for_large, for_empty = iter(nights), iter(nights)
    nothing = WORK / "nothing"
    nothing.mkdir(exist_ok=True)
    into_large, _, into_empty = race(lambda: profdb("large.db", "import", next(for_large))(), first_import("empty.db", nothing),
                                     lambda: profdb("empty.db", "import", next(for_empty))(), rounds=len(nights))
    within(f"One more night into {10 * USUAL:,} runs, over the same into none", into_large, into_empty, 1.5)


def bench_memory() -> None:
    profile = inputs("huge_profile", 200_000)
    huge, log = race(first_import("huge.db", profile), first_import("huge.db", inputs("huge_log", 1000)), rounds=1)
    row("Peak memory over file size, one huge CSV", f"{huge.megabytes:.0f} MB for {size_of(profile) / 1e6:.0f} MB, in {shown(huge)}",
        huge.megabytes * 1e6 / size_of(profile), 3)
    row("Peak memory, a 1 GB log", f"in {shown(log)}", log.megabytes, 200, unit=" MB")


def bench_changes() -> None:
    first_import("series.db", inputs("series", 2000))()
    ours, shell = race(profdb("series.db", "changes"),
                       lambda: execute("sqlite3", WORK / "series.db", "SELECT series, commit_id, value FROM measurements"), rounds=3)
    within("`changes` on 2,000 × 1,000 points, over `sqlite3` printing them", ours, shell, 3)


def json_load(source: Path) -> Cost:
    """Without Python's own start-up."""
    result = subprocess.run([sys.executable, "-c", JSON_LOAD, *source.rglob("*.json")], capture_output=True, check=True)
    return Cost(float(result.stderr), 0)


def bench_timemory() -> None:
    for shape, source in (("100 runs of 2,000 nodes", inputs("trees", 100)), ("one run of 200,000 call paths", inputs("one_tree", 200_000))):
        ours, python = race(first_import("trees.db", source), lambda source=source: json_load(source), rounds=5)
        within(f"timemory, {shape}, over `json.load`", ours, python, 2)


def bench_scaling() -> None:
    work = (("profiles", USUAL, "profile CSV", ("runs", "launches", "leaks", "ranges", "validate", "history", "changes")),
            ("sprof", USUAL, "SProf.txt", ()), ("arrays", USUAL, "runprof.npy", ()), ("recorders", USUAL, "recorder CSV", ()),
            ("trees", 100, "timemory runs", ()), ("one_tree", 20_000, "one timemory tree", ("tree",)),
            ("logs", USUAL, "A/B logs", ("ab",)), ("series", 200, "measurement CSV", ("changes", "gate --baseline main --threshold 50")),
            ("benchmarks", USUAL, "benchmark JSON", ()))
    for kind, size, title, reports in work:
        small, large = race(first_import("small.db", inputs(kind, size)), first_import("large.db", inputs(kind, 10 * size)), rounds=3)
        within(f"Ten times the size: import of {title}", large, small, 12)
        for report in reports:
            small, large = race(profdb("small.db", *report.split()), profdb("large.db", *report.split()), rounds=3)
            within(f"Ten times the size: `{report.split()[0]}` on those", large, small, 12)


SECTIONS = {"import": bench_import, "warehouse": bench_warehouse, "memory": bench_memory, "changes": bench_changes,
            "timemory": bench_timemory, "scaling": bench_scaling}

if __name__ == "__main__":
    if set(sys.argv[2:]) - set(SECTIONS):
        sys.exit(__doc__)
    WORK.mkdir(exist_ok=True)
    print("| Work | Measured | Result | Target | |\n|---|---|--:|--:|---|")
    for section in sys.argv[2:] or SECTIONS:
        SECTIONS[section]()
