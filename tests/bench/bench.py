#!/usr/bin/env python3
"""Time mcidx on a copy of a cache, beside a baseline indexer. Every time is a median."""
import argparse
import contextlib
import os
import shlex
import shutil
import sqlite3
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

JOINS = {
    "join on fullname": "symbols a JOIN parameters b USING (fullname)",
    "join on target = fullname": "cross_refs a JOIN symbols b ON a.target = b.fullname",
    "join on module, qualname": "symbols a JOIN parameters b USING (module, qualname)",
    "left join on target = fullname": "cross_refs a LEFT JOIN symbols b ON a.target = b.fullname",
}


class Cost(NamedTuple):
    seconds: float
    megabytes: float


def run_once(command: Sequence[str]) -> Cost:
    start = time.perf_counter()
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode:
        sys.exit(f"{shlex.join(command)} exited {process.returncode}")
    return Cost(time.perf_counter() - start, usage.ru_maxrss * 1024 / 1e6)


def measure(command: Sequence[str], runs: int, prepare: Callable[[], None] = lambda: None) -> Cost:
    costs = []
    for _ in range(runs + 1):
        prepare()
        costs.append(run_once(command))
    seconds, megabytes = zip(*costs[1:])  # The first run only warms the page cache.
    return Cost(statistics.median(seconds), statistics.median(megabytes))


def toggle(record: bytes) -> bytes:
    old, new = (b"__doc__", b"__dod__") if b"__doc__" in record else (b"__dod__", b"__doc__")
    return record.replace(old, new)


def change_one_module(cache: Path) -> None:
    """Rewrite the data record of median size, as mypy would."""
    loose = sorted(cache.rglob("*.data.*"), key=lambda path: (path.stat().st_size, path))
    if loose:
        record = loose[len(loose) // 2]
        record.with_suffix(".new").write_bytes(toggle(record.read_bytes()))
        record.with_suffix(".new").replace(record)
        return
    store = max(cache.glob("*/cache*.db"), key=lambda path: path.stat().st_size)
    with contextlib.closing(sqlite3.connect(store)) as db, db:
        query = "SELECT path FROM files2 WHERE path GLOB '*.data.*' ORDER BY length(data), path"
        names = db.execute(query).fetchall()
        [name] = names[len(names) // 2]
        [data] = db.execute("SELECT data FROM files2 WHERE path = ?", (name,)).fetchone()
        db.execute("UPDATE files2 SET data = ? WHERE path = ?", (toggle(data), name))


def remove_index() -> None:
    shutil.rmtree(".mcidx", ignore_errors=True)
    os.sync()


def report(label: str, cost: Cost, baseline: Cost | None = None) -> None:
    ratio = f"{baseline.seconds / cost.seconds:7.1f}x as fast" if baseline else ""
    print(f"{label:34}{cost.seconds * 1000:9.1f} ms{ratio}", flush=True)


def compare_builds(mcidx: str, other: str, runs: int) -> None:
    """In turns, so that a machine that changes its pace favours neither."""
    seconds: dict[str, list[float]] = {other: [], mcidx: []}
    for _ in range(runs):
        for program, times in seconds.items():
            remove_index()
            times.append(run_once([program, "build"]).seconds)
    theirs, ours = (Cost(statistics.median(times), 0) for times in seconds.values())
    report("full build by the other mcidx", theirs)
    report("full build, in turns with it", ours, theirs)


def benchmark(mcidx: str, baseline_command: Sequence[str], runs: int) -> None:
    cache = Path(".mypy_cache")
    baseline = measure([*baseline_command, "baseline.db"], runs) if baseline_command else None
    if baseline:
        report("baseline", baseline)
    full = measure([mcidx, "build"], runs, remove_index)
    report("full build", full, baseline)
    print(f"{'peak memory':34}{full.megabytes:9.1f} MB")
    print(f"{'index size':34}{os.path.getsize('.mcidx/index.db') / 1e6:9.1f} MB")
    report("build with no change", measure([mcidx, "build"], runs * 3), baseline)

    python = measure([sys.executable, "-I", "-c", "import sqlite3"], runs * 10)
    report("python3 -I -c 'import sqlite3'", python)
    report("resolve typing.Dict", measure([mcidx, "resolve", "typing.Dict"], runs * 10), python)
    for label, join in JOINS.items():
        query = f"SELECT count(a.module), count(b.qualname) FROM {join}"
        report(label, measure(["sqlite3", ".mcidx/index.db", query], runs), baseline)
    update = measure([mcidx, "build"], runs, lambda: change_one_module(cache))
    report("update after one module changed", update, baseline)

    for number, folder in enumerate(sorted(cache.glob("*.*/")) * 9):
        if folder.is_dir():
            shutil.copytree(folder, cache / f"9.{number}", copy_function=os.link)
    tenfold = measure([mcidx, "build"], 1, remove_index)
    print(
        f"{'ten times the input':34}{tenfold.seconds / full.seconds:9.1f}x the time,"
        f" {tenfold.megabytes / full.megabytes:.1f}x the memory"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("mcidx", type=Path)
    parser.add_argument("cache", type=Path, help="a .mypy_cache")
    parser.add_argument("--baseline", default="", help="a command that takes a cache and an output file")
    parser.add_argument("--baseline-cache", default="", help="its cache, if it cannot read the other")
    parser.add_argument("--against", type=Path, help="another mcidx, to time full builds in turns with")
    parser.add_argument("--runs", type=int, default=5)
    options = parser.parse_args()
    mcidx = str(options.mcidx.resolve())
    other = options.against and str(options.against.resolve())
    baseline = [os.path.abspath(word) if "/" in word else word for word in shlex.split(options.baseline)]
    if baseline:
        baseline.append(os.path.abspath(options.baseline_cache or options.cache))
    with tempfile.TemporaryDirectory() as folder:
        shutil.copytree(options.cache, Path(folder, ".mypy_cache"))
        os.chdir(folder)
        if other:
            compare_builds(mcidx, other, options.runs * 2)
        benchmark(mcidx, baseline, options.runs)


if __name__ == "__main__":
    main()
