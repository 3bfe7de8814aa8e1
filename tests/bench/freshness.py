#!/usr/bin/env python3
"""Time what it costs to find that nothing has changed, in made-up projects. Times are CPU medians."""
import argparse
import hashlib
import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from pathlib import Path


def cache_module(root: Path, name: str, path: str, text: str) -> None:
    symbol = {".class": "SymbolTableNode", "kind": "Gdef", "node": {".class": "Var", "type": "builtins.int"}}
    data = {".class": "MypyFile", "_fullname": name, "path": path, "names": {".class": "SymbolTable", "x": symbol}}
    digest = hashlib.sha1(text.encode()).hexdigest()
    meta = {"id": name, "path": path, "size": len(text), "hash": digest, "version_id": "1.19.1"}
    stem = root / ".mypy_cache/3.12" / path.removesuffix(".py")
    stem.parent.mkdir(parents=True, exist_ok=True)
    stem.with_suffix(".data.json").write_text(json.dumps(data))
    stem.with_suffix(".meta.json").write_text(json.dumps(meta))


def write_source(root: Path, path: str, text: str) -> None:
    (root / path).parent.mkdir(parents=True, exist_ok=True)
    (root / path).write_text(text)


def living_files(root: Path, count: int) -> None:
    """Packages of ten files."""
    for number in range(count):
        package, leaf = f"p{number // 10}", f"m{number % 10}" if number % 10 else "__init__"
        path, text = f"{package}/{leaf}.py", f"x = {number}\n"
        cache_module(root, f"{package}.{leaf}".removesuffix(".__init__"), path, text)
        write_source(root, path, text)


def deleted_packages(root: Path, count: int) -> None:
    """Each was renamed, so as many files have the name and the content that it had."""
    living_files(root, 10)
    for number in range(count):
        cache_module(root, f"gone{number}", f"gone{number}/__init__.py", "x = 1\n")
        write_source(root, f"renamed{number}/__init__.py", "x = 1\n")


def measure(label: str, command: Sequence[str], root: Path, runs: int) -> float:
    seconds: list[float] = []
    for run in range(runs + 2):
        process = subprocess.Popen(command, cwd=root, stdout=subprocess.DEVNULL)
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(status)
        if process.returncode:
            sys.exit(f"{label}: exited {process.returncode}")
        seconds.append(usage.ru_utime + usage.ru_stime)
        if run == 0:
            time.sleep(0.1)  # The first builds the index, and the second notes that all is settled.
    median = statistics.median(seconds[2:])
    print(f"{label:52}{median * 1000:9.1f} ms{usage.ru_maxrss * 1024 / 1e6:7.0f} MB", flush=True)
    return median


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("mcidx", type=Path)
    mcidx = str(parser.parse_args().mcidx.resolve())
    with tempfile.TemporaryDirectory() as folder:
        root = Path(folder, "living")
        living_files(root, 1000)
        python = measure("python3 -I -c 'import sqlite3'", [sys.executable, "-I", "-c", "import sqlite3"], root, 50)
        look_up = measure("resolve, among 1,000 files", [mcidx, "resolve", "p7.m3.x"], root, 50)
        print(f"{'  as a share of that':52}{look_up / python:9.2f}")
        for count in 1000, 10000:
            root = Path(folder, str(count))
            deleted_packages(root, count)
            measure(f"build with nothing to do, {count:,} deleted packages", [mcidx, "build"], root, 3)


if __name__ == "__main__":
    main()
