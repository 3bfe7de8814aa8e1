"""diff. Each case is a module in two versions of one package, which mypy checks once."""
import shutil

import pytest
from support import Project, fingerprint, mypy_release

PRELUDE = """\
import abc, enum
from dataclasses import dataclass
from typing import *
T = TypeVar("T")
U = TypeVar("U")
class Base: ...
class Sub(Base): ...
"""
OVERLOADS = "@overload\ndef f(x: int) -> int: ...\n@overload\ndef f(x: str) -> str: ...\n"

# name: (old, new, {(name, parameter, detail, breaking), ...})
CASES = {
    "removed": ("def f(): ...", "", {("f", None, "function removed", True)}),
    "added": ("", "def f(): ...", {("f", None, "function added", False)}),
    "unlisted": ("def f(): ...", "def f(): ...\n__all__ = ['T', 'U', 'Base', 'Sub']", {("f", None, "function removed", True)}),
    "other_kind": ("def f(): ...", "class f: ...", {("f", None, "kind changed", True)}),
    "parameter_removed": ("def f(a, b): ...", "def f(a): ...", {("f", "b", "removed", True)}),
    "renamed": ("def f(a): ...", "def f(b): ...", {("f", "a", "renamed", True)}),
    "moved": ("def f(a, b): ...", "def f(b, a): ...", {("f", "a", "moved", True), ("f", "b", "moved", True)}),
    "keywords_reordered": ("def f(*x, a, b, **y): ...", "def f(*args, b, a, **kwargs): ...", set()),
    "required": ("def f(a=1): ...", "def f(a): ...", {("f", "a", "made required", True)}),
    "keyword_only": ("def f(a): ...", "def f(*, a): ...", {("f", "a", "made keyword-only", True)}),
    "positional_only": ("def f(a): ...", "def f(a, /): ...", {("f", "a", "made positional-only", True)}),
    "new_required": ("def f(): ...", "def f(a): ...", {("f", "a", "added, and required", True)}),
    "new_optional": ("def f(): ...", "def f(a=1): ...", {("f", "a", "added", False)}),
    "made_async": ("def f() -> int: ...", "async def f() -> int: ...", {("f", None, "made async", True)}),
    "narrowed": ("def f(a: int | None): ...", "def f(a: int): ...", {("f", "a", "type narrowed", True)}),
    "narrowed_by_mro": ("def f(a: Base): ...", "def f(a: Sub): ...", {("f", "a", "type narrowed", True)}),
    "widened": ("def f(a: Literal[1]): ...", "def f(a: float): ...", {("f", "a", "type widened", False)}),
    "unrelated": ("def f(a: int): ...", "def f(a: str): ...", {("f", "a", "type changed", True)}),
    "undecided": ("def f(a: list[int]): ...", "def f(a: list[str]): ...", {("f", "a", "type changed", None)}),
    "return_widened": ("def f() -> Sub: ...", "def f() -> Base | None: ...", {("f", None, "return type widened", True)}),
    "return_narrowed": ("async def f() -> Base: ...", "async def f() -> Sub: ...", {("f", None, "return type narrowed", False)}),
    "alias_narrowed": ("_A = int | str\ndef f(a: _A): ...", "_A = int | bytes\ndef f(a: _A): ...",
                       {("f", "a", "type changed, though written as before", True)}),
    "respelled": ("def f(a: Optional[Union[int, list[str]]]): ...", "_L = list[T]\ndef f(a: None | _L[str] | int): ...", set()),
    "recursive_alias": ("_A = Union[int, list['_A']]\ndef f(a: _A): ...", "_B = Union[list['_B'], int]\ndef f(a: _B): ...", set()),
    "variables_renamed": ("class C(Generic[T]):\n def f(self, a: T, b: U) -> U: ...",
                          "class C(Generic[U]):\n def f(self, a: U, b: T) -> T: ...", set()),
    "moved_to_base": ("class C:\n def f(self) -> int: ...",
                      "class _B(Generic[T]):\n def f(self) -> T: ...\nclass C(_B[int]): ...", set()),
    "base_lost": ("class C(Sub): ...", "class C(Base): ...", {("C", None, "base class removed", True)}),
    "overload_lost": (OVERLOADS + "def f(x): ...", "def f(x: int) -> int: ...", {("f", None, "overload removed", True)}),
    "overload_added": ("def f(x: int) -> int: ...", OVERLOADS + "def f(x): ...", {("f", None, "overload added", False)}),
    "abstract": ("class C(abc.ABC): ...", "class C(abc.ABC):\n @abc.abstractmethod\n def _f(self): ...",
                 {("C._f", None, "abstract method added", True)}),
    "setter": ("class C:\n x: int", "class C:\n @property\n def x(self) -> int: ...", {("C.x", None, "kind changed", True)}),
    "frozen": ("@dataclass\nclass C:\n x: int", "@dataclass(frozen=True)\nclass C:\n x: int", {("C.x", None, "made read-only", True)}),
    "enum_auto": ("class E(enum.Enum):\n A = 1", "class E(enum.Enum):\n A = enum.auto()", set()),
    "enum_value": ("class E(enum.Enum):\n A = 1", "class E(enum.Enum):\n A = 2", {("E.A", None, "value changed", False)}),
    "assigned": ("def f(a: int) -> int: ...", "def _g(a: int) -> int: ...\nf = _g", set()),
    "field_added": ("class N(NamedTuple):\n x: int", "class N(NamedTuple):\n x: int\n y: int = 0",
                    {("N.y", None, "attribute added", False), ("N.__new__", "y", "added", False)}),
    "split": ("def f(x: int | str) -> int | str: ...", OVERLOADS + "def f(x): ...",
              {("f", "x", "type narrowed", None), ("f", None, "return type narrowed", False), ("f", None, "overload added", False)}),
    "no_generator": ("async def f() -> AsyncIterator[int]: yield 1", "async def f() -> AsyncIterator[int]: ...",
                     {("f", None, "return type changed", True)}),
    "to_sequence": ("def f(a: tuple[int, bool]): ...", "def f(a: Sequence[int]): ...", {("f", "a", "type widened", False)}),
    "through_bases": ("def f() -> Iterator[int]: ...", "def f() -> enumerate[int]: ...", {("f", None, "return type changed", True)}),
    "to_abstract": ("def f(a: dict[str, int]): ...", "def f(a: Iterable[str]): ...", {("f", "a", "type widened", False)}),
    "optional_element": ("def f(a: tuple[str, str | None]): ...", "def f(a: tuple[str, str]): ...", {("f", "a", "type narrowed", True)}),
    "keys": ("class D(TypedDict):\n a: int", "class D(TypedDict):\n b: int",
             {("D.a", None, "key removed", True), ("D.b", None, "key added, and required", True)}),
}
QUIET = "--disable-error-code", "empty-body"


@pytest.fixture(scope="module")
def changes(tmp_path_factory, warm_cache):
    folder = tmp_path_factory.mktemp("diff")
    for side, name in enumerate(["old", "new"]):
        project = Project(folder / name)
        shutil.copytree(warm_cache, project.cache)
        files = {f"p/{case}.py": PRELUDE + sources[side] for case, sources in CASES.items()}
        assert "Success" in project.mypy({"p/__init__.py": "", **files}, *QUIET)
    return project.rows("diff", "../old", ".", "p", code=1)


@pytest.mark.parametrize("case", CASES)
def test_change(changes, case):
    prefix = f"p.{case}."
    rows = [row for row in changes if row["name"].startswith(prefix)]
    assert {(row["name"].removeprefix(prefix), row["parameter"], row["detail"], row["breaking"]) for row in rows} == CASES[case][2]


def test_breaking_changes_come_first(changes):
    order = [[True, None, False].index(row["breaking"]) for row in changes]
    assert order == sorted(order)


def test_moves_behind_an_import_path_are_no_change(checked):
    checked.mypy({
        "p/__init__.py": "from ._old import A, f",
        "p/_old.py": "class A: ...\nclass _Helper: ...\ndef f(a: A) -> _Helper: ...",
        "p/util.py": "def g() -> None: ...",
    }, *QUIET)
    shutil.copytree(checked.cache, checked.root / "old_cache")
    (checked.root / "p/_old.py").rename(checked.root / "p/_new.py")
    checked.mypy({
        "p/__init__.py": "from ._new import A, f",
        "p/_impl.py": "def g() -> None: ...",
        "p/util.py": "from ._impl import g",
    }, *QUIET)
    assert checked.run("diff", "old_cache", ".mypy_cache", "p").stdout == ""


def test_a_deleted_module_is_part_of_the_old_cache(checked):
    checked.mypy({"p/__init__.py": "", "p/gone.py": "def f(): ..."})
    shutil.copytree(checked.cache, checked.root / "old_cache")
    (checked.root / "p/gone.py").unlink()
    (checked.root / "scratch").mkdir()
    before = fingerprint(checked.cache), fingerprint(checked.root / "old_cache")
    result = checked.run("diff", "old_cache", ".", "p", "--format", "markdown", code=1, env={"TMPDIR": "scratch"})
    assert "### Breaking (2)\n\n- `p.gone`: module removed\n- `p.gone.f`: function removed" in result.stdout
    assert (fingerprint(checked.cache), fingerprint(checked.root / "old_cache")) == before
    assert not list((checked.root / "scratch").iterdir()) and not checked.index.parent.exists()


def test_another_release_of_mypy_is_no_change(project):
    project.unpack("mypy-1.19.1")
    project.run("build", "--db", "old.db")
    shutil.rmtree(project.cache)
    project.unpack("mypy-2.3.0")
    assert project.run("diff", "old.db", ".", "harbor").stdout == ""
    assert "must be in both" in project.run("diff", "old.db", ".", "harbour", code=2).stderr


def test_a_re_export_that_only_type_checkers_see_is_gone(checked):
    checked.mypy({"p/__init__.py": "from ._a import A", "p/_a.py": "class A: ..."})
    checked.run("build", "--db", "old.db")
    checked.mypy({"p/__init__.py": "import typing\nif typing.TYPE_CHECKING:\n    from ._a import A"})
    assert checked.row("diff", "old.db", ".", "p", code=1)["name"] == "p.A"


@pytest.mark.skipif(mypy_release() > (1, 18), reason="a later mypy caches modules that have errors")
def test_a_module_that_mypy_left_out_for_its_errors_is_not_called_removed(checked):
    checked.mypy({"p/__init__.py": "", "p/m.py": "def f() -> None: ..."})
    checked.run("build", "--db", "old.db")
    checked.mypy({"p/m.py": "def f() -> None: ...\nx: int = ''"})
    row = checked.row("diff", "old.db", ".", "p")
    assert (row["name"], row["breaking"]) == ("p.m", None)
    for words in ["api", "p"], ["coverage", "p"], ["cycles"], ["resolve", "p.m.f"]:
        assert "Up to 1.18" in " ".join(checked.run(*words, code=None).stderr.split())
