#!/usr/bin/env python3
"""Compare the targets in the view `occurrences` with what mypy's checker makes of the same names.

Run it at a project's root, with a Python that can import mypy. mypy also checks the functions
without annotations here, whatever the cache was made with."""
import argparse
import keyword
import sqlite3
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path

from mypy import build, nodes, types
from mypy.main import process_options
from mypy.server.subexpr import get_subexpressions

Place = tuple[str, int, int]
OUTCOMES = ["same", "other", "unknown", "missing"]


def classes_of(written: types.Type) -> Iterator[nodes.TypeInfo | None]:
    """The classes that an attribute is looked up on. None stands for any that mypy does not know."""
    type = types.get_proper_type(written)
    if isinstance(type, types.UnionType):
        for item in type.relevant_items():
            yield from classes_of(item)
    elif isinstance(type, types.Instance):
        yield type.type
    elif isinstance(type, types.FunctionLike) and type.is_type_obj():
        yield type.type_object()
    elif not isinstance(type, types.NoneType):
        inner = (getattr(type, field, None) for field in ("item", "upper_bound", "partial_fallback", "fallback"))
        wider = next((part for part in inner if isinstance(part, types.Type)), None)
        yield from classes_of(wider) if wider else [None]


def meaning(expression: nodes.NameExpr | nodes.MemberExpr, result: build.BuildResult) -> tuple[str, set[str | None]]:
    node = expression.node
    is_imported = isinstance(node, nodes.Var) and node.is_suppressed_import
    named = {node.fullname if node and not is_imported else None}
    if isinstance(expression, nodes.NameExpr):
        return "global names", named if expression.kind == nodes.GDEF else {None}
    receiver = expression.expr
    if isinstance(receiver, nodes.RefExpr) and isinstance(receiver.node, nodes.MypyFile):
        return "global names", named
    classes = classes_of(result.types[receiver]) if receiver in result.types else iter([None])
    entries = [info.get(expression.name) if info else None for info in classes]
    is_self = isinstance(receiver, nodes.NameExpr) and receiver.name in ("self", "cls")
    group = "attributes of self" if is_self else "other attributes"
    return group, {entry.fullname if entry else None for entry in entries}


def verdicts(paths: list[str]) -> Iterator[tuple[Place, str, set[str | None]]]:
    sources, options = process_options(["--check-untyped-defs", "--cache-dir=/dev/null", *paths])
    options.export_types = options.preserve_asts = True
    result = build.build(sources, options)
    for source in sources:
        path = Path(source.path or "")
        lines = path.read_bytes().splitlines() if path.suffix == ".py" else []
        for expression in get_subexpressions(result.files[source.module]) if lines else []:
            if isinstance(expression, (nodes.NameExpr, nodes.MemberExpr)) and expression.end_line:
                name, end = expression.name.encode(), expression.end_column or 0
                is_written = lines[expression.end_line - 1][:end].endswith(name)  # mypy makes some up
                if is_written and not keyword.iskeyword(expression.name):
                    yield (str(path), expression.end_line, end - len(name)), *meaning(expression, result)


def compare(found: set[str | None], wanted: set[str | None]) -> str:
    if found <= {None}:
        return "unknown" if found else "missing"
    return "same" if found <= wanted | {None} else "other"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("paths", nargs="+", help="what mypy is to check")
    parser.add_argument("--db", action="append", required=True, help="an index of the project; may be repeated")
    parser.add_argument("--list", action="store_true", help="print each place that differs")
    arguments = parser.parse_args()
    indexes = [sqlite3.connect(f"{Path(path).resolve().as_uri()}?mode=ro", uri=True) for path in arguments.db]
    # What mypy made up, and the members of local classes, are no targets.
    names = "SELECT fullname FROM symbols WHERE NOT is_synthetic UNION SELECT name FROM modules"
    known = {name for (name,) in indexes[0].execute(names)}
    judged = {place: (group, wanted) for place, group, wanted in verdicts(arguments.paths) if wanted and wanted <= known}
    for label, index in zip(arguments.db, indexes):
        found: dict[Place, set[str | None]] = defaultdict(set)
        for path, line, column, target in index.execute("SELECT path, line, column_offset, target FROM occurrences"):
            found[path, line, column].add(target)
        tally: dict[str, Counter[str]] = defaultdict(Counter)
        for place, (group, wanted) in judged.items():
            outcome = compare(found[place], wanted)
            tally[group][outcome] += 1
            if arguments.list and outcome != "same":
                print(*place, outcome, found[place], "for", wanted)
        for group, counts in sorted(tally.items()):
            shares = (f"{100 * counts[outcome] / counts.total():6.2f}% {outcome}" for outcome in OUTCOMES)
            print(f"{label}: {group:20}{counts.total():7}", *shares, sep="  ")


if __name__ == "__main__":
    main()
