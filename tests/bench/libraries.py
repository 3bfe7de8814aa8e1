#!/usr/bin/env python3
"""Time a full build with its libraries' sources present, and without them. Times are medians.

Run it with the Python that has mypy and the packages installed.
"""
import argparse
import keyword
import os
import shutil
import subprocess
import sys
import sysconfig
import tempfile
from collections.abc import Iterator
from pathlib import Path

from bench import measure, remove_index, report


def modules(site: Path, package: str) -> Iterator[str]:
    for path in sorted((site / package).rglob("*.py")):
        parts = path.relative_to(site).with_suffix("").parts
        if all(part.isidentifier() and not keyword.iskeyword(part) for part in parts):
            yield ".".join(parts).removesuffix(".__init__")


def make_program(site: Path, project: Path, packages: list[str]) -> None:
    """mypy, its typeshed and the packages all come from a copy of site-packages, which can be hidden."""
    shutil.copytree(sysconfig.get_path("purelib"), site, ignore=shutil.ignore_patterns("__pycache__"))
    project.mkdir()
    imports = (f"import {name}\n" for package in packages for name in modules(site, package))
    (project / "app.py").write_text("".join(imports))
    subprocess.run([sys.executable, "-m", "mypy", "--follow-untyped-imports", "app.py"],
                   cwd=project, env={**os.environ, "PYTHONPATH": str(site)}, stdout=subprocess.DEVNULL)


def benchmark(mcidx: str, site: Path, runs: int) -> None:
    present = measure([mcidx, "build"], runs, remove_index)
    hidden = site.rename(site.with_name("hidden"))
    try:
        absent = measure([mcidx, "build"], runs, remove_index)
    finally:
        hidden.rename(site)
    subprocess.run([mcidx, "build", "--fresh"], check=True)
    report("without the libraries' sources", absent)
    report("with them", present)
    print(f"{'':34}{present.seconds / absent.seconds:9.2f}x the time,"
          f" {present.megabytes:.0f} MB for {absent.megabytes:.0f} MB")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("mcidx", type=Path)
    parser.add_argument("packages", nargs="+")
    parser.add_argument("--folder", type=Path, help="keeps the program, so that mypy runs only once")
    parser.add_argument("--runs", type=int, default=5)
    options = parser.parse_args()
    mcidx = str(options.mcidx.resolve())
    with tempfile.TemporaryDirectory() as temporary:
        folder = Path(options.folder or temporary).resolve()
        site, project = folder / "environment/site-packages", folder / "project"
        if not project.exists():
            make_program(site, project, options.packages)
        os.chdir(project)
        benchmark(mcidx, site, options.runs)


if __name__ == "__main__":
    main()
