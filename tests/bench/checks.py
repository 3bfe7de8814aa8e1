#!/usr/bin/env python3
"""Time the checks on a copy of a project that mypy has checked. Times are medians."""
import argparse
import os
import shutil
import tempfile
from pathlib import Path

from bench import measure, report

RULES = """
[rule layers]
layers = {first}, {last}
[rule cycles]
acyclic = {package}
[rule environment]
forbid = os.environ, builtins.print
[rule calls]
sql = rule.sql
"""


def benchmark(mcidx: str, package: str, library: str, runs: int) -> None:
    files = sorted(Path(package).glob("[a-z]*.py"))
    modules = [f"{package}.{path.stem}" for path in files]
    Path("mcidx.ini").write_text(RULES.format(package=package, first=modules[0], last=modules[-1]))
    Path("rule.sql").write_text("SELECT path, line FROM occurrences WHERE target = 'builtins.eval'")
    measure([mcidx, "build"], 1)
    measure([mcidx, "build", "--db", "old.db"], 1)
    for words in (
        ["unused"],
        ["unused", "--kind", "variable,attribute"],
        ["affected", str(files[-1])],
        ["check"],
        ["diff", "old.db", ".", library, "--used"],
    ):
        # Exit 1 is a verdict here.
        command = ["sh", "-c", '"$@" 2>/dev/null || [ $? = 1 ]', "sh", mcidx, *words]
        report(" ".join(words)[:33], measure(command, runs))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("mcidx", type=Path)
    parser.add_argument("project", type=Path, help="a folder with sources and a .mypy_cache")
    parser.add_argument("package", help="a package at the top of it")
    parser.add_argument("--library", default="collections", help="the package for diff --used")
    parser.add_argument("--runs", type=int, default=5)
    options = parser.parse_args()
    mcidx = str(options.mcidx.resolve())
    with tempfile.TemporaryDirectory() as folder:
        shutil.copytree(options.project, folder, dirs_exist_ok=True, ignore=shutil.ignore_patterns(".mcidx"))
        os.chdir(folder)
        benchmark(mcidx, options.package, options.library, options.runs)


if __name__ == "__main__":
    main()
