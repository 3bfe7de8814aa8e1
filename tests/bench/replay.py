#!/usr/bin/env python3
"""Replay a repository's history, and hold each update against a fresh build. Exits 1 if one differs."""
import argparse
import contextlib
import os
import shlex
import sqlite3
import subprocess
import sys
import tempfile
from pathlib import Path


def rows(index: str) -> dict[str, list[str]]:
    with contextlib.closing(sqlite3.connect(f"file:{index}?mode=ro", uri=True)) as db:
        views = db.execute("SELECT name FROM sqlite_master WHERE type = 'view' AND name NOT GLOB '_*'").fetchall()
        return {view: sorted(map(repr, db.execute(f"SELECT * FROM {view}"))) for (view,) in views}


def replay(mcidx: str, count: int, mypy: list[str]) -> int:
    log = subprocess.check_output(["git", "log", "--first-parent", "--format=%h", f"-{count}", "--", "*.py"], text=True)
    differing = alarms = 0
    for number, commit in enumerate(reversed(log.split())):
        subprocess.run(["git", "checkout", "-q", commit], check=True)
        if number % 5 == 0:
            subprocess.run(mypy, stdout=subprocess.DEVNULL)
        if subprocess.run([mcidx, "changes", "HEAD~"], capture_output=True).returncode:
            print(f"{commit}: changes does not pass")
            alarms += 1
        subprocess.run([mcidx, "build", "--fresh", "--db", ".git/fresh.db"], capture_output=True, check=True)
        updated, fresh = rows(".mcidx/index.db"), rows(".git/fresh.db")
        for view in fresh:
            if updated[view] != fresh[view]:
                print(f"{commit}: {view} differs, as in {min(set(updated[view]) ^ set(fresh[view]), default='a count')}")
        differing += updated != fresh
    print(f"{len(log.split())} commits: {differing} updates differ, and changes fails on {alarms}")
    return differing


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("mcidx", type=Path)
    parser.add_argument("repository", type=Path)
    parser.add_argument("--mypy", required=True, help="the command to run at every fifth commit")
    parser.add_argument("--count", type=int, default=100)
    options = parser.parse_args()
    mcidx = str(options.mcidx.resolve())
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run(["git", "clone", "-q", options.repository, folder], check=True)
        os.chdir(folder)
        sys.exit(replay(mcidx, options.count, shlex.split(options.mypy)) > 0)


if __name__ == "__main__":
    main()
