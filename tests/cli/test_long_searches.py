"""A search that goes on reads the tables through, and must find what seeking them does."""
import random

import pytest

FILES, FUNCTIONS = 12, 600


def call_graph(seed):
    """Sources, and who calls each function where. A third of the calls go through a protocol."""
    chance = random.Random(seed)
    lines = {f"m{file}.py": ["import typing", "import shapes"] for file in range(FILES)}
    for text in lines.values():
        text += [f"import m{file}" for file in range(FILES)]
    shapes, callers = ["import typing"], {}
    for number in range(FUNCTIONS):
        path = f"m{number % FILES}.py"
        if number % 3:
            lines[path] += [f"def f{number}() -> None:"]
        else:
            shapes += [f"class P{number}(typing.Protocol):", f"    def f{number}(self) -> None: ..."]
            lines[path] += [f"class C{number}:", f"    def f{number}(self) -> None:"]
        for called in chance.sample(range(number), min(number, 2)):
            owner = f"m{called % FILES}" if called % 3 else f"typing.cast(shapes.P{called}, None)"
            lines[path] += [f"        {owner}.f{called}()"]
            callers.setdefault(called, []).append((number, path, len(lines[path])))
        lines[path] += ["        pass"]
    lines["shapes.py"] = shapes
    return {path: "\n".join(text) + "\n" for path, text in lines.items()}, callers


def reached(callers):
    places, seen, level, depth = set(), {0}, {0}, 1
    while level:
        calls = [call for called in level for call in callers.get(called, [])]
        places |= {(path, line, depth) for _, path, line in calls}
        level = {caller for caller, _, _ in calls} - seen
        seen |= level
        depth += 1
    return places


def found(project, *words):
    rows = project.rows("refs", "m0.C0.f0", "--transitive", *words)
    assert all(row["certain"] for row in rows)
    assert [row["depth"] for row in rows] == sorted(row["depth"] for row in rows)
    return {(row["path"], row["line"], row["depth"]) for row in rows}


@pytest.mark.parametrize("seed", [1, 2])
def test_a_long_search_finds_every_caller_at_its_depth(checked, seed):
    files, callers = call_graph(seed)
    checked.mypy(files)
    assert len(reached(callers)) > FUNCTIONS
    assert found(checked) == reached(callers)

    # An update leaves gaps among the ids.
    for path in ("m3.py", "m7.py"):
        checked.write({path: files[path] + "typing.Any\n"})
        assert found(checked) == reached(callers)


@pytest.mark.parametrize("ending", ["", "\n"])
def test_each_use_is_shown_with_its_own_line(checked, ending):
    chance = random.Random(3)
    lines = ["def f(x: int) -> None: ..."]
    for number in range(400):
        lines += [""] * chance.choice([0, 0, 1, 150]) + [f"f({number})  #" + "." * chance.randrange(180)]
    checked.mypy({"m.py": "\n".join(lines) + ending})
    rows = checked.rows("refs", "m.f", "--relation", "uses")
    assert [(row["line"], row["text"]) for row in rows] == [
        (at + 1, line) for at, line in enumerate(lines) if line.startswith("f(")
    ]
