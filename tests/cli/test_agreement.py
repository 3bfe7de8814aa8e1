"""A module gives the same answers whether it is read from its source or from mypy's cache."""
import random

import pytest
from support import Project

TYPES = ["int", "str", "list[int]", "dict[str, int]", "int | None"]


def random_function(dice, name, classes, indent=""):
    names = dice.sample("abcde", dice.randrange(4))
    defaults = dice.randint(0, len(names))
    parameters = [f"{n}: {dice.choice(TYPES + classes)}{' = ...' * (at >= defaults)}" for at, n in enumerate(names)]
    if names and dice.random() < 0.3:
        parameters.insert(dice.randrange(len(names)), "*")
    decorator, first = dice.choice([("", ["self"])] * 3 + [("staticmethod", []), ("classmethod", ["cls"]), ("property", ["self"])])
    if not indent:
        decorator, first = "", []
    parameters = first + parameters * (decorator != "property")
    return f"{indent}@{decorator}\n" * bool(decorator) + f"{indent}def {name}({', '.join(parameters)}) -> {dice.choice(classes)}: ...\n"


def random_module(dice):
    classes = [f"C{number}" for number in range(6)]
    text = "from __future__ import annotations\n"
    for number, name in enumerate(classes):
        text += f"class {name}({dice.choice(['object', *classes[:number]])}):\n    v{number}: {dice.choice(classes)}\n"
        text += f"    def __init__(self, x: {dice.choice(classes)}) -> None: self.s{number} = x\n"
        text += "".join(random_function(dice, f"m{number}{k}", classes, "    ") for k in range(dice.randrange(3)))
    text += "".join(random_function(dice, f"f{number}", classes) for number in range(4))
    for name in classes:
        text += f"def use_{name}(c: {name}) -> None:\n"
        text += "".join(f"    c.{dice.choice('vs')}{dice.randrange(3)}.v{dice.randrange(3)}\n" for _ in range(4))
    return text


def answers(project):
    return (
        project.sql("select fullname, kind, parent, start_line, line, end_line from definitions order by 1"),
        project.sql("select line, column_offset, role, target from occurrences where target glob 'm.*' order by 1, 2, 3, 4"),
        [project.column("fullname", "hierarchy", f"m.C{number}", "--in", "m") for number in range(6)],
        [project.row("show", f"m.f{number}")["signatures"] for number in range(4)],
    )


@pytest.mark.parametrize("seed", range(5))
def test_source_and_cache_agree(checked, tmp_path, seed):
    files = {"m.py": random_module(random.Random(seed))}
    checked.mypy(files, "--disable-error-code=empty-body", "--disable-error-code=attr-defined", "--disable-error-code=assignment")
    assert checked.sql("select is_checked from files") == [(1,)]
    bare = Project(tmp_path / "bare")
    bare.write({**files, "pyproject.toml": ""})
    assert answers(bare) == answers(checked)


def test_an_edit_elsewhere_in_a_file_keeps_what_mypy_inferred(checked):
    source = """
        from typing import NamedTuple
        class Point(NamedTuple):
            x: int
        class Outer:
            class Base: ...
            class Inner(Base):
                size = len("")
    """
    checked.mypy({"m.py": source})
    checked.write({"m.py": source + "    ADDED = 1\n"})
    assert checked.row("resolve", "m.Outer.Inner.size")["type"] == "int"
    checked.run("resolve", "m.Point._fields", "m.ADDED")
