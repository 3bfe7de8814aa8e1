"""coverage."""
import itertools
import shutil


def gaps(project, package, *options):
    """For each name in the package, its gaps as "place cause"."""
    found = {}
    for row in project.rows("coverage", package, "--list", *options):
        for gap in row["gaps"]:
            found.setdefault(gap["name"].removeprefix(f"{package}."), []).append(f"{gap['parameter'] or gap['role']} {gap['cause']}")
    return found


def test_coverage_names_each_gap_and_its_cause(checked):
    assert "Success" in checked.mypy({"p.py": """
        from typing import Any, Callable
        from nowhere import Lost  # type: ignore
        _Rows = list[dict]
        def typed(x: int, f: Callable[..., int]) -> None: ...
        async def waits() -> None: ...
        def explicit(x: Any) -> None: ...
        def partial(x: int, y) -> None: ...
        def bare(x: list) -> None: ...
        def aliased(x: _Rows) -> None: ...
        def lost(x: Lost) -> None: ...
        class Orphan(Lost):
            def untyped(self): ...
    """})
    module, total = checked.rows("coverage", "p", "--list")
    assert (total["module"], total["symbols"], total["typed"], total["explicit_any"]) == (None, 9, 3, 1)
    assert {(gap["name"], gap["parameter"] or gap["role"], gap["cause"]) for gap in module["gaps"]} == {
        ("p.partial", "y", "no_annotation"), ("p.bare", "x", "bare_generic"), ("p.aliased", "x", "bare_generic"),
        ("p.lost", "x", "missing_import"), ("p.Orphan", "base", "missing_import"),
        ("p.Orphan.untyped", "return", "no_annotation"),
    }
    assert checked.sql("select cause from any_types where fullname in ('p.explicit', 'p.waits')") == [("explicit",)]
    checked.run("coverage", "p", "--fail-under", "33.3%")
    checked.run("coverage", "p", "--fail-under", "33.4", code=1)
    checked.run("coverage", "p", "--fail-under", "most", code=2)


def test_a_member_counts_as_a_caller_meets_it(checked):
    checked.mypy({"p.py": """
        import contextlib, functools
        from typing import Any, Callable, Iterator
        def _untyped(f): return f
        def _fixing(f: Any) -> Callable[[int], str]: return f
        @_untyped
        def obscured(x: int) -> int: return x
        @_fixing
        def fixed(x): ...
        @contextlib.contextmanager
        def managed(x, /) -> Iterator[int]: yield 1
        @functools.lru_cache
        def cached(x) -> int: return 1
        class _Loose:
            def __get__(self, instance, owner): ...
        class _Tight:
            def __get__(self, instance: object, owner: object) -> int: return 1
        class C:
            loose = _Loose()
            tight = _Tight()
            @property
            def size(self) -> int: return 1
            @size.setter
            def size(self, to): ...
            def _get(self) -> int: return 1
            def _set(self, to): ...
            read = property(_get)
            written = property(_get, _set)
            put = _set
    """})
    assert gaps(checked, "p") == {
        "obscured": ["decorator no_annotation"], "managed": ["x no_annotation"], "cached": ["x no_annotation"],
        "C.loose": ["return no_annotation"], "C.size": ["setter no_annotation"], "C.written": ["setter no_annotation"],
        "C.put": ["to no_annotation", "return no_annotation"],
    }


def test_recursive_aliases_count_in_any_order(checked):
    aliases = "from typing import Union\n_A = Union[list['_B'], dict]\n_B = list['_C']\n_C = set[_A]\n"
    modules = {f"m{number}.py": aliases + "".join(f"def {name}(x: {alias}) -> None: ...\n" for name, alias in zip("fgh", order))
               for number, order in enumerate(itertools.permutations(["_A", "_B", "_C"]))}
    checked.mypy(modules)
    for module in modules:
        assert gaps(checked, module.removesuffix(".py")) == {name: ["x bare_generic"] for name in "fgh"}


STRICT = """
    import enum
    from typing import Final, Optional
    __version__ = str(1)
    NUMBER = -3
    RATE: Final = 0.5
    COPY = NUMBER
    ROW: Final = [1]
    SAME_ROW = ROW
    twice = 1
    twice = 2
    declared: list[int] = [1]
    DECLARED: Final[list[int]] = [1]
    class Colour(enum.Enum):
        RED = enum.auto()
    favourite = Colour.RED
    class Whole:
        limit: Optional[int] = None
        name: str
        def __init__(self, size: int):
            self.size = size
            self.label = "new"
            self.rows: list[int] = []
            self.most: Final[int] = abs(size)
    class Child(Whole):
        limit = 3
        name = "child".upper()
    class _Part:
        def __init__(self, size: int) -> None:
            local = [size]
            self.items = local
    class Holder:
        part: _Part
        def again(self) -> "Holder": return self
    def whole() -> Whole: return Whole(1)
    def holders() -> list[Holder]: return []
"""


def test_strict_gives_no_credit_for_inference(checked):
    assert "Success" in checked.mypy({"p.py": STRICT})
    assert gaps(checked, "p") == {}
    assert gaps(checked, "p", "--strict") == {
        **{name: ["type inferred"] for name in ("ROW", "SAME_ROW", "twice", "Child.limit")},
        "Holder.part": ["type incomplete_class"], "holders": ["return incomplete_class"],
    }
    assert "in list[p.Holder]; see p._Part.items" in checked.run("coverage", "p", "--strict", "--list", "--fail-under", "100", code=1).stdout


def test_strict_says_when_it_cannot_see_a_literal(checked):
    checked.mypy({"p.py": "NUMBER = 3"})
    assert "lacks" not in checked.run("coverage", "p", "--strict", "--fail-under", "100").stderr
    (checked.root / "p.py").unlink()
    shutil.rmtree(checked.index.parent)
    assert "lacks the source of 1 module" in checked.run("coverage", "p", "--strict").stderr
    checked.run("coverage", "p", "--strict", "--fail-under", "100", code=2)
