"""api and coverage."""
import shutil

import pytest


def paths(project, package):
    return [row["name"] for row in project.rows("api", package)]


def test_each_name_is_listed_once_under_its_import_path(harbor):
    rows = {row["name"]: row for row in harbor.rows("api", "harbor")}
    assert len(rows) == len(paths(harbor, "harbor"))
    assert rows["harbor.Berth.take"]["definition"] == "harbor.berths.Berth.take"
    assert rows["harbor.schedule"]["kind"] == "function"
    assert {"harbor.errors.TideTooLow", "harbor.tariffs.Rate.season", "harbor.Berth.Limits.length"} <= rows.keys()
    assert not {"harbor.berths.Berth", "harbor.berths.Vessel", "harbor.tariffs.Decimal", "harbor.Tug.moor"} & rows.keys()
    assert not [name for name in rows if "._" in name.replace(".__init__", "")]


def test_the_listing_does_not_depend_on_mypys_release(harbor):
    listing = harbor.run("api", "harbor").stdout
    shutil.rmtree(harbor.cache)
    harbor.unpack("mypy-1.19.1")
    assert harbor.run("api", "harbor").stdout == listing


@pytest.mark.parametrize(
    "init, expected",
    [
        ("from . import a\nfrom .a import *\n__all__ = a.__all__", ["p.A", "p.a"]),
        ("from . import a\nfrom .a import *\n__all__ = ['f']\n__all__ += a.__all__\ndef f(): ...\ndef g(): ...", ["p.A", "p.a", "p.f"]),
        ("from .a import A\n__all__ = ['_f']\ndef _f(): ...", ["p._f", "p.a", "p.a.A"]),
        ("from .a import A\n__all__ = ()", ["p.a", "p.a.A"]),
        ("from .a import A\n__all__: list[str] = []", ["p.a", "p.a.A"]),
        ("from os import path\nfrom .a import A, B as C\n_x = 1", ["p.A", "p.C", "p.a"]),
    ],
)
def test_all_and_re_exports(checked, init, expected):
    assert "Success" in checked.mypy({"p/__init__.py": init, "p/a.py": "__all__ = ['A']\nclass A: ...\nclass B: ..."})
    assert paths(checked, "p") == expected


def test_a_computed_all_in_a_plain_module_hides_nothing(checked):
    checked.mypy({"m.py": "import os\ndef f(): ...\n__all__ = [name for name in dir() if name < 'g']"})
    assert paths(checked, "m") == ["m.f"]


def test_an_exported_private_module_and_a_second_name(checked):
    checked.mypy({"p/__init__.py": "from . import _util as util\nfrom ._util import A, A as B", "p/_util.py": "class A: ...\ndef f(): ..."})
    assert checked.run("api", "p").stdout.splitlines() == ["class p.A", "p.B = p.A", "module p.util", "def p.util.f()"]


def test_members_of_private_and_unnamed_bases_are_listed(checked):
    checked.mypy({"p.py": """
        from typing import NamedTuple
        class _Base:
            def inherited(self) -> None: ...
        class Public(_Base):
            __slots__ = ()
        class Child(Public): ...
        class Pair(NamedTuple("Pair", [("left", int)])): ...
    """})
    assert paths(checked, "p") == ["p.Child", "p.Pair", "p.Pair.left", "p.Public", "p.Public.inherited"]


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
