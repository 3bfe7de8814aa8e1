#!/usr/bin/env python3
"""Time updates and the heavier commands on a copy of a project, as shares of its full build."""
import argparse
import itertools
import os
import shlex
import shutil
import subprocess
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from bench import Cost, measure, remove_index

COUNTER = itertools.count()


def append(path: Path, text: str) -> None:
    with path.open("a") as file:
        file.write(text.format(next(COUNTER)))


def git(*words: str) -> None:
    subprocess.run(["git", "-c", "user.name=bench", "-c", "user.email=bench@example.com", *words], check=True)


@contextmanager
def in_empty_project() -> Iterator[None]:
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        Path("pyproject.toml").touch()
        yield


def build_copies(mcidx: str, package: Path, count: int) -> Cost:
    """Each copy has a name of its own, also in its imports. There is no cache."""
    with in_empty_project():
        for number in range(count):
            name = f"{package.name}{number}"
            for path in Path(shutil.copytree(package, name)).rglob("*.py"):
                path.write_bytes(path.read_bytes().replace(package.name.encode(), name.encode()))
        return measure([mcidx, "build"], 1, remove_index)


def benchmark(mcidx: str, options: argparse.Namespace) -> None:
    full = measure([mcidx, "build"], options.runs, remove_index)

    def report(label: str, cost: Cost) -> None:
        print(f"{label:44}{cost.seconds * 1000:9.1f} ms{cost.seconds / full.seconds:7.3f}{cost.megabytes:7.0f} MB", flush=True)

    def time(label: str, *words: str, prepare: Callable[[], None] = lambda: None) -> None:
        # Exit 1 is a verdict here.
        report(label, measure(["sh", "-c", '"$@" || [ $? = 1 ]', "sh", mcidx, *words], options.runs, prepare))

    def extend_leaf() -> None:
        append(options.leaf, "def added{}(): ...\n")
        subprocess.run(shlex.split(options.mypy), stdout=subprocess.DEVNULL)

    report(f"full build, of {os.path.getsize('.mcidx/index.db') / 1e6:.0f} MB", full)
    files = sorted(map(str, Path().glob("[!.]*/**/*.py")))
    forms: list[list[str]] = [[], ["--json"]]
    for form in forms:
        for words in (
            ["refs", options.name], ["refs", options.name, "--transitive"], ["outline", str(options.central)],
            ["show", options.name, "--source"], ["calls", options.name], ["unused"], ["cycles"], ["status"],
            ["rename", options.popular, "renamed"],
        ):
            time(" ".join([words[0], *[word for word in words + form if word.startswith("-")]]), *words, *form)
    time(f"affected --tests, for {len(files[::5])} paths", "affected", "--tests", *files[::5])
    leaf: Path = options.leaf
    time("add an empty file", "resolve", "int", prepare=lambda: leaf.with_name(f"e{next(COUNTER)}.py").touch())
    time("add a comment to the central file", "resolve", "int", prepare=lambda: append(options.central, "# {}\n"))
    time("add a function to the leaf, and run mypy", "resolve", "int", prepare=extend_leaf)
    Path(".gitignore").write_text(".mypy_cache\n")
    git("init", "-q")
    git("add", ".")
    git("commit", "-qm", "all")
    for path in files[:: len(files) // 10][:10]:
        append(Path(path), "def added{}(): ...\n")
    time("changes, for ten files", "changes")

    package = Path(options.central.parts[0]).resolve()
    for count in 1, 10:
        report(f"{count} x {package.name}, without a cache", build_copies(mcidx, package, count))
    with in_empty_project():
        Path("table.py").write_text("".join(f"K{number} = {number}\n" for number in range(600_000)))
        report("one file of 600,000 assignments", measure([mcidx, "build"], 1, remove_index))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("mcidx", type=Path)
    parser.add_argument("project", type=Path, help="a folder with sources and their .mypy_cache")
    parser.add_argument("--name", required=True, help="a method to ask about")
    parser.add_argument("--popular", required=True, help="a definition with many uses, to rename")
    parser.add_argument("--central", type=Path, required=True, help="a file that most others use")
    parser.add_argument("--leaf", type=Path, required=True, help="one that none imports")
    parser.add_argument("--mypy", required=True, help="the command that made the cache")
    parser.add_argument("--runs", type=int, default=3)
    options = parser.parse_args()
    mcidx = str(options.mcidx.resolve())
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(shutil.copytree(options.project, Path(folder, "project"), ignore=shutil.ignore_patterns(".mcidx")))
        benchmark(mcidx, options)


if __name__ == "__main__":
    main()
