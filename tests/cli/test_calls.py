"""outline, show --source, calls, why between functions, and the calls that no name shows."""
import pytest

MILL = '''
    import functools

    class Stone:
        rate = 1
        def grind(self, grain):
            return weigh(grain)

    class Steel(Stone):
        @functools.cache
        def grind(self, grain):
            return polish()

    def weigh(grain): ...
    def polish(): ...

    def run(stone: Stone, other):
        stone.grind(1)
        other.sweep()
'''


@pytest.fixture
def mill(bare):
    bare.write({"mill.py": MILL})
    return bare


def test_an_outline_is_in_the_order_of_the_file(mill):
    rows = mill.rows("outline", "mill.py")
    assert [(row["fullname"], row["start_line"], row["end_line"]) for row in rows][:5] == [
        ("mill.Stone", 3, 6), ("mill.Stone.rate", 4, 4), ("mill.Stone.grind", 5, 6),
        ("mill.Steel", 8, 11), ("mill.Steel.grind", 9, 11),
    ]
    assert rows == mill.rows("outline", "mill")


def test_the_source_of_a_definition_has_its_decorators(mill):
    text = "    @functools.cache\n    def grind(self, grain):\n        return polish()\n"
    assert text in mill.run("show", "Steel.grind", "--source").stdout


def test_calls_are_certain_or_say_that_they_are_not(mill):
    rows = mill.rows("calls", "mill.run", "--depth", "2")
    assert {(row["name"], row["target"], row["certain"], row["depth"]) for row in rows} >= {
        ("grind", "mill.Stone.grind", True, 1), ("grind", "mill.Steel.grind", False, 1),
        ("sweep", None, False, 1), ("weigh", "mill.weigh", True, 2),
    }
    assert set(mill.column("depth", "calls", "mill.run")) == {1}


def test_a_chain_of_calls_goes_through_overrides(mill):
    assert mill.column("target", "why", "mill.run", "mill.polish") == ["mill.Steel.grind", "mill.polish"]
    mill.run("why", "mill.weigh", "mill.run", code=1)
    assert "mill.rnu" in mill.run("why", "mill.weigh", "mill.rnu", code=2).stderr


@pytest.mark.parametrize("method, statement", [
    ("__add__", "v + 1"), ("__radd__", "1 + v"), ("__iadd__", "v += 1"), ("__neg__", "-v"), ("__lt__", "v < v"),
    ("__getitem__", "v[0]"), ("__setitem__", "v[0] = 1"), ("__delitem__", "del v[0]"), ("__contains__", "1 in v"),
    ("__iter__", "for x in v: ..."), ("__iter__", "a, b = v"), ("__enter__", "with v: ..."), ("__exit__", "with v: ..."),
    ("__bool__", "if v: ..."), ("__len__", "len(v)"), ("__len__", "not v"), ("__call__", "v()"),
    ("__call__", "@v\n    def g(): ..."), ("__getitem__", "v[0] += 1"),
])
def test_an_implied_call_is_a_use(checked, method, statement):
    checked.mypy({"m.py": f"class V:\n    def {method}(self, *a): ...\ndef f(v: V):\n    {statement}\n"})
    rows = checked.rows("refs", f"m.V.{method}", "--relation", "uses")
    assert [(row["line"], row["role"]) for row in rows] == [(4, "implied")]


@pytest.mark.parametrize("code", [
    "class Box:\n    def __init__(self): self.kind = Crate\n    def make(self): return self.kind()  # made",
    "def make(kind): ...\nmake(Crate)  # made",
    "def make(base):\n    class Local(base): ...\n    return Local()  # made",
])
def test_a_class_that_is_held_or_handed_on_may_be_made(bare, code):
    bare.write({"m.py": f"class Crate:\n    def __init__(self): ...\n{code}\n"})
    assert bare.uses("m.Crate.__init__") | bare.uses("m.Crate.__init__", certain=False) >= bare.marked("made")


def test_a_use_is_likely_only_while_no_other_class_has_the_name(mill):
    def verdicts(*options):
        return [(row["certain"], row["likely"]) for row in mill.rows("refs", "Broom.sweep", "--relation", "uses", *options)]

    mill.write({"broom.py": "class Broom:\n    def sweep(self): ...\n"})
    assert verdicts() == [(False, True)] and verdicts("--certain") == []
    mill.write({"radar.py": "class Radar:\n    def sweep(self): ...\n"})
    assert verdicts() == [(False, False)]


def test_strings_and_templates_are_mentions(mill):
    mill.write({"names.py": "STEPS = ['grind']\n", "page.html": "<p>\n{{ stone.grind }}\n"})
    rows = mill.rows("refs", "Stone.grind", "--relation", "mentions")
    assert [(row["path"], row["line"]) for row in rows] == [("names.py", 1), ("page.html", 2)]


def test_depth_and_no_tests_narrow_a_search(mill):
    mill.write({"tests/test_mill.py": "import mill\ndef test_it(): mill.weigh(1)\n"})
    assert mill.column("from", "refs", "mill.weigh", "--depth", "1", "--no-tests") == ["mill.Stone.grind"]
    assert "mill.run" in mill.column("from", "refs", "mill.weigh", "--depth", "2")


@pytest.mark.parametrize("call, is_possible", [("make(1)", True), ("make(1, [])", False), ("make('')", False)])
def test_overloads_that_a_call_cannot_tell_apart_may_both_run(bare, call, is_possible):
    bare.write({"lib.py": """
        from typing import overload
        class Inline:
            def text(self): ...
        class Block:
            def text(self): ...
        @overload
        def make(value: str, parent: list = ...) -> Inline: ...
        @overload
        def make(value: int, parent: list = ...) -> Inline: ...
        @overload
        def make(value: int, parent: None = ...) -> Block: ...
        def make(value, parent=None): ...
    """, "main.py": f"from lib import make\n{call}.text()\n"})
    rows = bare.rows("refs", "lib.Block.text", "--relation", "uses")
    assert [(row["line"], row["certain"]) for row in rows] == [(2, False)] * is_possible
