#!/usr/bin/env python3
"""Measure mcidx's lines against Python's ast, for every definition in a project's index.

usage: lines.py MCIDX    (in a project that mypy has checked)

A line is wrong if no statement there binds the name. Coverage is of the classes and functions that
are written once in their scope. Exits 1 if any line is wrong.
"""
import ast
import json
import subprocess
import sys
from collections import Counter, defaultdict
from pathlib import Path

DEFINITIONS = (ast.ClassDef, ast.FunctionDef, ast.AsyncFunctionDef)
Bindings = dict[str, list[tuple[int, bool]]]  # qualname: (line, is a class or def)


def collect(node: ast.AST, prefix: str, in_function: bool, line: int, found: Bindings) -> None:
    for child in ast.iter_child_nodes(node):
        at = line if isinstance(child, ast.alias) else getattr(child, "lineno", line)
        stores = isinstance(getattr(child, "ctx", None), ast.Store)
        if in_function:
            if isinstance(child, ast.Attribute) and stores:
                found[prefix + child.attr].append((at, False))
        elif isinstance(child, DEFINITIONS):
            found[prefix + child.name].append((at, True))
        elif isinstance(child, ast.Name) and stores:
            found[prefix + child.id].append((at, False))
        elif isinstance(child, ast.ExceptHandler) and child.name:
            found[prefix + child.name].append((child.lineno, False))
        elif isinstance(child, ast.alias):
            found[prefix + (child.asname or child.name.split(".")[0])].append((at, False))
        if isinstance(child, DEFINITIONS[1:]) and not in_function:
            collect(child.args, prefix, False, at, found)  # A default may hold a walrus.
        if isinstance(child, ast.ClassDef):
            if not in_function:
                collect(child, f"{prefix}{child.name}.", False, at, found)
        else:
            collect(child, prefix, in_function or isinstance(child, DEFINITIONS), at, found)


def main(mcidx: str) -> int:
    output = subprocess.run([mcidx, "search", "*", "--json"], stdout=subprocess.PIPE, check=True)
    files: dict[str, Bindings] = {}
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    for row in map(json.loads, output.stdout.splitlines()):
        if row["kind"] == "module":
            continue
        if row["path"] not in files:
            files[row["path"]] = defaultdict(list)
            collect(ast.parse(Path(row["path"]).read_bytes()), "", False, 0, files[row["path"]])
        written = files[row["path"]][row["fullname"][len(row["module"]) + 1 :]]
        count = counts[row["origin"]]
        count["given"] += row["line"] is not None
        if len(written) == 1 and written[0][1]:
            count["once"] += 1
            count["found"] += row["line"] is not None
        if row["line"] is not None and row["line"] not in [line for line, _ in written]:
            count["wrong"] += 1
            print(f"wrong: {row['fullname']} at {row['path']}:{row['line']}")
    for origin, count in sorted(counts.items()):
        print(
            f"{origin}: {count['found']} of {count['once']} written once"
            f" ({count['found'] / max(count['once'], 1):.2%});"
            f" {count['wrong']} wrong of {count['given']} lines given"
        )
    return int(any(count["wrong"] for count in counts.values()))


if __name__ == "__main__":
    sys.exit(main(sys.argv[1]) if len(sys.argv) == 2 else __doc__)
