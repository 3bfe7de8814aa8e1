#!/usr/bin/env python3
"""Compare the parser with this Python's `ast`, on every Python file at or under each PATH.

usage: against_ast.py DUMP_SYNTAX PATH...

Statements, expressions and patterns must agree in kind, start and end, and so must names,
operators and the values of strings and integers. Files that `ast` refuses are only counted.
"""
import ast
import importlib.util
import re
import subprocess
import sys
import unicodedata
import warnings
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

# In the order of enum syntax_operator.
OPERATORS = ("- Add Sub Mult MatMult Div FloorDiv Mod Pow LShift RShift BitOr BitXor BitAnd Invert "
             "Eq NotEq Lt LtE Gt GtE Is IsNot In NotIn").split()
RENAMED = {"TryStar": "Try", "MatchSingleton": "MatchValue", "UAdd": "Add", "USub": "Sub"}
FIELDS = ("FormattedValue", "Interpolation")
WITHOUT_TWIN = ("arg", "BinOp", "MatchStar", "TypeVar", "TypeVarTuple", "ParamSpec", *FIELDS)
# Before 3.12, `ast` only guesses the places inside an f-string.
PLACES_FIELDS = sys.version_info >= (3, 12)


def class_of(node: ast.AST) -> str:
    return RENAMED.get(type(node).__name__, type(node).__name__)


def place(node: Any) -> str:
    return f"{node.lineno}:{node.col_offset}-{node.end_lineno}:{node.end_col_offset}"


def operator(op: ast.AST) -> int:
    return OPERATORS.index(class_of(op))


def constant(node: ast.Constant) -> str:
    value = node.value
    if value is None or value is ... or isinstance(value, bool):
        return f"{value} {place(node)}"
    head = f"{type(value).__name__} {place(node)}"
    if isinstance(value, str):
        return f"{head} {value.encode('utf-8', 'surrogatepass').hex()}"
    if isinstance(value, bytes):
        return f"{head} {value.hex()}"
    return f"{head} {value}" if isinstance(value, int) and value < 2**63 else head


def parameters(node: ast.arguments) -> Iterator[str]:
    positional = node.posonlyargs + node.args
    with_default = positional[len(positional) - len(node.defaults):]
    with_default += [arg for arg, default in zip(node.kwonlyargs, node.kw_defaults) if default]
    star, double_star = ([arg] if arg else [] for arg in (node.vararg, node.kwarg))
    for kind, group in enumerate([node.posonlyargs, node.args, star, node.kwonlyargs, double_star]):
        for arg in group:
            yield f"arg {arg.lineno}:{arg.col_offset} {kind} {int(arg in with_default)} {arg.arg}"


def describe(node: Any) -> str:
    kind = class_of(node)
    words = [getattr(node, field, None) for field in ("id", "attr", "arg", "name", "asname")]
    if kind == "TypeAlias":
        words = [node.name.id]
    elif kind == "ImportFrom":
        words = [str(node.level), node.module]
    elif kind == "BoolOp" or kind == "UnaryOp" and class_of(node.op) == "Not":
        kind = class_of(node.op)
    elif kind in ("AugAssign", "UnaryOp"):
        words = [str(operator(node.op))]
    if isinstance(getattr(node, "ctx", None), (ast.Store, ast.Del)):
        words.append(class_of(node.ctx))
    if kind.startswith("Async"):
        words.append("Async")
    return " ".join([kind.removeprefix("Async"), place(node), *filter(None, words)])


def facts_of(node: Any, lines: list[bytes]) -> Iterator[str]:
    kind = class_of(node)
    if kind == "arguments":
        yield from parameters(node)
    elif kind == "BinOp":
        yield f"operand {place(node.right)} {operator(node.op)}"
    elif kind == "Compare":
        yield from (f"operand {place(n)} {operator(op)}" for op, n in zip(node.ops, node.comparators))
    elif isinstance(node, ast.MatchSingleton):
        yield f"{node.value} {place(node)}"
    if kind == "Constant":
        yield constant(node)
    elif kind in WITHOUT_TWIN or not hasattr(node, "lineno"):
        pass
    elif kind == "If" and lines[node.lineno - 1].startswith(b"elif", node.col_offset):
        pass
    elif not (kind == "alias" and node.name == "*" or kind == "keyword" and not node.arg):
        yield describe(node)


def children(node: Any) -> list[Any]:
    if class_of(node) in ("JoinedStr", "TemplateStr"):
        return [value for value in node.values if class_of(value) in FIELDS]
    if class_of(node) in FIELDS:
        return [node.value, *(children(node.format_spec) if class_of(node.format_spec) == "JoinedStr" else [])]
    name = node.name if class_of(node) == "TypeAlias" else None
    return [child for child in ast.iter_child_nodes(node) if child is not name]


def unplaced(fact: str) -> str:
    return re.sub(r" \d+:\d+(-\d+:\d+)?", "", fact)


def expected(tree: ast.AST, lines: list[bytes]) -> Iterator[str]:
    pending = [(tree, True)]
    while pending:
        node, is_placed = pending.pop()
        yield from (fact if is_placed else unplaced(fact) for fact in facts_of(node, lines))
        is_placed = is_placed and (PLACES_FIELDS or class_of(node) not in FIELDS)
        pending += [(child, is_placed) for child in children(node)]


def is_written_there(fact: str, lines: list[bytes]) -> bool:
    """`ast` has no place for most names themselves, so the text is the witness."""
    _, line, column, name = fact.split(" ")
    rest = lines[int(line) - 1][int(column):][:200 + 4 * len(name)].decode(errors="replace")
    return rest.startswith(name) or unicodedata.normalize("NFKC", rest).startswith(name)


def without_named_escapes(facts: Counter[str], found: list[str]) -> Counter[str]:
    """The parser leaves \\N{...} as it is written, so such a string counts by its place."""
    heads = {fact.rpartition(" ")[0] for fact in found if rb"\N{".hex() in fact}
    for fact in [fact for fact in facts if fact.rpartition(" ")[0] in heads] if heads else []:
        facts[fact.rpartition(" ")[0]] += facts.pop(fact)
    return facts


def differences(tree: ast.AST, lines: list[bytes], found: list[str]) -> list[str]:
    wanted = without_named_escapes(Counter(expected(tree, lines)), found)
    ours = without_named_escapes(Counter(f for f in found if not f.startswith("name ")), found)
    extra, missing = ours - wanted, wanted - ours
    if not PLACES_FIELDS:
        extra = Counter(map(unplaced, extra.elements()))
        extra, missing = extra - missing, missing - extra
    misplaced = [f for f in found if f.startswith("name ") and not is_written_there(f, lines)]
    return [f"+ {fact}" for fact in [*extra, *misplaced]] + [f"- {fact}" for fact in missing]


def sources(paths: list[str]) -> Iterator[Path]:
    for path in map(Path, paths):
        found = [*path.rglob("*.py"), *path.rglob("*.pyi")] if path.is_dir() else [path]
        yield from sorted(filter(Path.is_file, found))


def main(program: str, paths: list[str]) -> int:
    warnings.simplefilter("ignore")
    totals: Counter[str] = Counter(files=0, facts=0, differing=0)
    with subprocess.Popen([program], stdin=subprocess.PIPE, stdout=subprocess.PIPE,
                          encoding="utf-8", errors="replace") as dump:
        assert dump.stdin and dump.stdout
        for path in sources(paths):
            content = path.read_bytes()
            try:
                tree = ast.parse(content)
                lines = importlib.util.decode_source(content).encode().split(b"\n")
            except (SyntaxError, ValueError, RecursionError):
                totals["refused by ast"] += 1
                continue
            print(path, file=dump.stdin, flush=True)
            found = []
            while (fact := dump.stdout.readline()) not in ("\n", ""):
                found.append(fact[:-1])
            wrong = differences(tree, lines, found)
            totals.update(files=1, facts=len(found), differing=int(bool(wrong)))
            for difference in wrong[:3] + wrong[3:][-3:]:
                print(f"{path}: {difference[:120]}")
    print(", ".join(f"{count} {what}" for what, count in totals.items()))
    return int(totals["differing"] > 0 or totals["files"] == 0 or dump.returncode != 0)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1], sys.argv[2:]))
