"""Writes the benchmark's seeded inputs: inputs.py KIND SIZE DIR"""
import json
import random
import struct
import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "examples"))
import synthetic

EVENTS = 300


def put(path: Path, content: str | bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content if isinstance(content, bytes) else content.encode())


def marks(night: int, events: int) -> list[list[str]]:
    return [line.split(",", 5) for line in synthetic.profile_csv(night, events).splitlines()[1:]]


def profiles(nights: int, root: Path) -> None:
    for night in range(nights):
        put(root / f"{night:05d}/profile.csv", synthetic.profile_csv(night, EVENTS))


def one_night(night: int, root: Path) -> None:
    put(root / "profile.csv", synthetic.profile_csv(night, EVENTS))


def huge_profile(events: int, root: Path) -> None:
    put(root / "profile.csv", synthetic.profile_csv(0, events))


def sprof(nights: int, root: Path) -> None:
    for night in range(nights):
        put(root / f"{night:05d}/SProf.txt", "".join(f"{row[0]}:{row[1]},{row[3]},{row[4]}\n" for row in marks(night, 100)))


def arrays(nights: int, root: Path) -> None:
    for night in range(nights):
        rows = marks(night, 100)
        header = f"{{'descr': '<i8', 'fortran_order': False, 'shape': ({len(rows)}, 4), }}\n".encode()
        data = b"".join(struct.pack("<4q", *map(int, row[1:5])) for row in rows)
        put(root / f"{night:05d}/runprof.npy", b"\x93NUMPY\1\0" + struct.pack("<H", len(header)) + header + data)
        put(root / f"{night:05d}/runprof_names.txt", "".join(row[0] + "\n" for row in rows))


def recorders(nights: int, root: Path) -> None:
    rng = random.Random(1)
    for night in range(nights):
        put(root / f"{night:05d}/events.csv", "event_id,start_offset_s,runtime_s,gpu_runtime_s,num_photons\n" + "".join(
            f"{event},{event + rng.random()},{rng.random()},{rng.random()},500\n" for event in range(EVENTS)))


def call_tree(seed: int, size: int) -> str:
    """The same shape every night, with other values."""
    shape, rng = random.Random(0), random.Random(seed)
    nodes, depth = [], 0
    for number in range(size):
        nodes.append((f"function_{number}", depth, shape.randrange(1, 999), shape.uniform(1, 2) / 3**depth * rng.gauss(1, 0.01)))
        depth = shape.randint(1, min(depth + 1, 6)) if shape.random() < 0.4 else min(depth + 1, 6)
    return synthetic.timemory_json(nodes)


def trees(nights: int, root: Path) -> None:
    for night in range(nights):
        put(root / f"{night:05d}/wall.json", call_tree(night, 2000))


def one_tree(nodes: int, root: Path) -> None:
    put(root / "wall.json", call_tree(0, nodes))


def logs(nights: int, root: Path) -> None:
    for night in range(nights):
        put(root / f"{night:05d}/run.log", synthetic.ab_log(night, phases=41))


def huge_log(megabytes: int, root: Path) -> None:
    rng = random.Random(1)
    lines = synthetic.ab_log(phases=41).splitlines(True)
    root.mkdir(parents=True)
    with open(root / "run.log", "w") as file:
        for line in lines:
            file.write(line)
            file.writelines(f"[gpu] queue 0 submitted batch {rng.getrandbits(30)} at 0x{rng.getrandbits(40):x}, and waits for its fence\n"
                            for _ in range(megabytes * 10**6 // len(lines) // 79))


def series(count: int, root: Path) -> None:
    rng = random.Random(1)
    steps = [rng.randrange(2000) for _ in range(count)]
    root.mkdir(parents=True)
    with open(root / "history.csv", "w") as file:
        file.write("time,commit,branch,series,value,unit\n")
        for commit in range(1000):
            file.writelines(f"{synthetic.FIRST_NIGHT + 3600 * commit},c{commit},main,s{i},{rng.gauss(1, 0.02) * (1.1 if commit > step else 1):.5f},ms\n"
                            for i, step in enumerate(steps))


def benchmarks(nights: int, root: Path) -> None:
    rng = random.Random(1)
    for night in range(nights):
        rows = [{"name": f"b{i}", "run_type": "iteration", "real_time": rng.random(), "cpu_time": rng.random(), "time_unit": "us"} for i in range(100)]
        put(root / f"{night:05d}/benchmark.json", json.dumps({"context": {"num_cpus": 2}, "benchmarks": rows}))
        put(root / f"{night:05d}/hyperfine.json", json.dumps({"results": [{"command": f"c{i}", "mean": rng.random()} for i in range(20)]}))


if __name__ == "__main__":
    globals()[sys.argv[1]](int(sys.argv[2]), Path(sys.argv[3]))
