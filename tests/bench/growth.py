#!/usr/bin/env python3
"""Show how api, coverage and diff grow on packages of awkward shapes. Times are of the CPU.

The index's size stands for the input: a chain of N classes has N * N / 2 entries in its MROs."""
import argparse
import os
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

Files = dict[str, str]


def deep_inheritance(size: int, is_new: bool) -> Files:
    result = "str" if is_new else "int"
    classes = [f"class C{i}(C{i - 1}):\n    def m{i}(self, x: C{i - 1}) -> None: ...\n" for i in range(1, size)]
    return {"__init__.py": f"class C0:\n    def m0(self, x) -> {result}: raise OSError\n" + "".join(classes)}


def deep_private_bases(size: int, is_new: bool) -> Files:
    chain = deep_inheritance(size, is_new)["__init__.py"].replace("C", "_C")
    return {"__init__.py": f"{chain}class Public(_C{size - 1}): ...\n"}


def circle_of_classes(size: int, is_new: bool) -> Files:
    classes = [f"class C{i}:\n    after: 'C{(i + 1) % size}'\n" for i in range(size)]
    return {"__init__.py": "".join(classes) + ("    gap = [1]\n" if is_new else "")}


def plain_classes(size: int) -> str:
    return "from typing import Union, overload\n" + "".join(f"class C{i}: ...\nclass D{i}: ...\n" for i in range(size))


def changed_union(size: int, is_new: bool) -> Files:
    members = ", ".join(f"{'D' if is_new and i % 2 else 'C'}{i}" for i in range(size))
    users = [f"def f{i}(x: Many) -> Many | None: ...\n" for i in range(size)]
    return {"__init__.py": f"{plain_classes(size)}Many = Union[{members}]\n" + "".join(users)}


def changed_overloads(size: int, is_new: bool) -> Files:
    order = reversed(range(size // 2)) if is_new else range(size // 2)
    extra, result = (", y: int", "D") if is_new else ("", "C")
    overloads = [f"@overload\ndef f(x: C{i}{extra}) -> {result}{i}: ...\n" for i in order]
    return {"__init__.py": plain_classes(size // 2) + "".join(overloads) + "def f(x, y=0): ...\n"}


def union_to_overloads(size: int, is_new: bool) -> Files:
    whole = f"def f(x: Union[{', '.join(f'C{i}' for i in range(size // 2))}]) -> None: ...\n"
    split = "".join(f"@overload\ndef f(x: C{i}) -> None: ...\n" for i in range(1, size // 2)) + "def f(x): ...\n"
    return {"__init__.py": plain_classes(size // 2) + (split if is_new else whole)}


SHAPES: dict[str, Callable[[int, bool], Files]] = {
    shape.__name__: shape
    for shape in (deep_inheritance, deep_private_bases, circle_of_classes, changed_union, changed_overloads, union_to_overloads)
}
COMMANDS = {
    "api": ["api", "lib", "--db", "new.db"],
    "coverage": ["coverage", "lib", "--db", "new.db"],
    "coverage --strict": ["coverage", "lib", "--strict", "--db", "new.db"],
    "diff": ["diff", "old.db", "new.db", "lib"],
}


def snapshot(mcidx: str, mypy: str, files: Files, folder: Path) -> None:
    """Leave an index beside the folder, under its name."""
    (folder / "lib").mkdir(parents=True)
    for name, text in files.items():
        (folder / "lib" / name).write_text(text)
    for command in [mypy, "lib"], [mcidx, "build", "--db", f"{folder}.db"]:
        done = subprocess.run(command, cwd=folder, capture_output=True, text=True)
        if done.returncode:
            sys.exit(done.stdout + done.stderr)


def cost(command: list[str], folder: Path) -> str:
    process = subprocess.Popen(command, cwd=folder, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode not in (0, 1):
        sys.exit(f"{' '.join(command)} exited {process.returncode}")
    return f"{(usage.ru_utime + usage.ru_stime) * 1000:8.0f} ms{usage.ru_maxrss / 1000:6.0f} MB"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("mcidx", type=lambda path: str(Path(path).resolve()))
    parser.add_argument("--mypy", default="mypy")
    parser.add_argument("--shapes", nargs="+", choices=SHAPES, default=list(SHAPES))
    parser.add_argument("--sizes", nargs="+", type=int, default=[250, 500, 1000])
    options = parser.parse_args()
    print(f"{'shape':20}{'size':>6}{'index':>10}" + "".join(f"{name:>20}" for name in COMMANDS))
    for shape in options.shapes:
        for size in options.sizes:
            with tempfile.TemporaryDirectory() as name:
                folder = Path(name)
                for side in "old", "new":
                    snapshot(options.mcidx, options.mypy, SHAPES[shape](size, side == "new"), folder / side)
                costs = [cost([options.mcidx, *words], folder) for words in COMMANDS.values()]
                megabytes = (folder / "new.db").stat().st_size / 1e6
                print(f"{shape:20}{size:6}{megabytes:7.1f} MB" + "".join(costs), flush=True)


if __name__ == "__main__":
    main()
