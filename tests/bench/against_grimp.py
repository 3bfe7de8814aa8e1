"""Compares the imports within a package with those that grimp finds.

usage: against_grimp.py MCIDX PACKAGE

Run it in a project that has the package's sources and a cache, with a Python that has grimp.
"""
import importlib
import json
import subprocess
import sys

Edge = tuple[str, str]


def ours(mcidx: str, package: str, kinds: str) -> set[Edge]:
    command = [mcidx, "deps", f"{package}.*", "--in", package, "--kinds", kinds, "--json"]
    rows = map(json.loads, subprocess.check_output(command).splitlines())
    return {(row["module"], row["target"]) for row in rows}


def theirs(package: str, with_typing: bool) -> tuple[set[str], set[Edge]]:
    grimp = importlib.import_module("grimp")
    graph = grimp.build_graph(package, cache_dir=None, exclude_type_checking_imports=not with_typing)
    edges = {(module, target) for module in graph.modules for target in graph.find_modules_directly_imported_by(module)}
    return set(graph.modules), edges


def compare(mcidx: str, package: str, kinds: str) -> None:
    modules, expected = theirs(package, "typing" in kinds)
    found = ours(mcidx, package, kinds)
    print(f"{package}, {kinds}: {len(found & expected)} in both")
    for side, edges in ("mcidx", found - expected), ("grimp", expected - found):
        for module, target in sorted(edges):
            unseen = "".join(f"; grimp has no {name}" for name in (module, target) if name not in modules)
            print(f"  only {side}: {module} -> {target}{unseen}")


if __name__ == "__main__":
    sys.path.insert(0, ".")
    for chosen in "eager,deferred,typing", "eager,deferred":
        compare(sys.argv[1], sys.argv[2], chosen)
