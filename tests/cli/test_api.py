"""api, and what is public."""
import shutil

import pytest
from support import Project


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


# What lib.NAME says, and the names that this makes public.
MODULES = {
    "copied": ("from . import _two\nfrom ._two import *\n__all__ = _two.__all__", "a b"),
    "extended": ("from . import _two\nfrom ._two import *\n__all__ = ['f']\n__all__ += _two.__all__\nf = g = 1", "a b f"),
    "reduced": ("from . import _two\nfrom ._two import *\n__all__ = []\n__all__.extend(_two.__all__)\n__all__.remove('b')", "a"),
    "restored": ("f = 1\n__all__ = ['f']\n__all__.remove('f')\n__all__.append('f')", "f"),
    "replaced": ("f = g = 1\n__all__ = ['f']\n__all__ = ['g']", "g"),
    "not_extended": ("from . import _two\nfrom ._two import a, b\n__all__ = ['f']\nf = 1", "f"),
    "underscore": ("__all__ = ['_f']\n_f = g = 1", "_f"),
    "empty": ("__all__ = ()\nf = 1", ""),
    "computed": ("import os\nf = 1\n__all__ = [name for name in dir() if name < 'g']", "f"),
    "looped": ("f = g = _h = 1\n__all__ = ['_h']\nfor _name in 'fg':\n    __all__.append(_name)", "_h f g"),
    "plain": ("import os\nfrom decimal import Decimal\nfrom ._two import a, b as c\n_x = 1", ""),
    "narrowing": ("from decimal import Decimal\nclass _A: ...\nclass _B: ...\ndef _f(a: _A) -> None:\n    assert isinstance(a, _B)", ""),
    "repeated": ("import os as os\nfrom decimal import Decimal as Decimal\nfrom ._two import a as a, b", "Decimal a os"),
    "unfound": ("from nowhere import x as x, y  # type: ignore", "x"),
    "for_typing": ("import typing\nif typing.TYPE_CHECKING:\n    from ._two import a as a, b", "a"),
    "script": ("a = 1\nif __name__ == '__main__':\n    a = args = 2\n    def demo() -> None: ...", "a"),
    "assigned": ("import os\nsystem = os", "system"),
    "starred": ("import typing\nfrom ._loose import *", "Fraction own"),
    "annotating": ("from typing import *", ""),
    "not_starred": ("from ._borrower import *\nfrom ._one import only as _only", "own"),
    "served": ("__all__ = ['f', 'lazy']\nf = 1\ndef __getattr__(name: str) -> int: return 1", "f lazy"),
    "starred_twice": ("from .starred import *\nfrom ._two import *", "Fraction a b own"),
}
HELPERS = {
    "lib/__init__.py": "",
    "lib/_two.py": "__all__ = ['a', 'b']\na = b = c = 1",
    "lib/_one.py": "only = 1",
    "lib/_borrower.py": "from ._one import only\nown = 1",
    "lib/_loose.py": "import os\nfrom typing import Any\nfrom fractions import Fraction as Fraction\nown = _own = 1",
}


@pytest.fixture(scope="module")
def library(tmp_path_factory):
    project = Project(tmp_path_factory.mktemp("api") / "library")
    project.mypy({**HELPERS, **{f"lib/{name}.py": source for name, (source, _) in MODULES.items()}})
    return project


@pytest.mark.parametrize("name", MODULES)
def test_what_is_public(library, name):
    assert paths(library, f"lib.{name}") == [f"lib.{name}.{public}" for public in MODULES[name][1].split()]


@pytest.fixture
def bare(library, project):
    """The library's cache without its sources."""
    shutil.copytree(library.cache, project.cache)
    return project


def test_what_only_a_source_says_is_no_difference(library, bare):
    library.run("build", "--db", bare.root / "with.db")
    bare.run("build", "--db", "without.db")
    assert bare.run("diff", "with.db", "without.db", "lib").stdout == ""
    assert bare.run("diff", "without.db", "with.db", "lib").stdout == ""


def test_a_cache_alone_gives_what_it_can(bare):
    for name in "copied", "extended", "underscore", "computed", "plain", "narrowing":
        assert paths(bare, f"lib.{name}") == [f"lib.{name}.{public}" for public in MODULES[name][1].split()]
    assert "re-exports" in bare.run("api", "lib").stderr


def test_strict_mypy_records_re_exports(checked):
    checked.mypy({"m.py": "from decimal import Context, Decimal as Decimal"}, "--no-implicit-reexport")
    (checked.root / "m.py").unlink()
    assert paths(checked, "m") == ["m.Decimal"]


def test_a_package_gathers_what_is_under_it(checked):
    checked.mypy({"p/__init__.py": "from os import path\nfrom .a import A, B as C", "p/a.py": "__all__ = ['A']\nclass A: ...\nclass B: ..."})
    assert paths(checked, "p") == ["p.A", "p.C", "p.a"]


def test_a_snapshot_keeps_its_api_when_the_source_changes(checked):
    checked.mypy({"m.py": "__all__ = [name for name in 'f']\nf = 1"})
    checked.run("build", "--db", "old.db")
    checked.write({"m.py": "__all__ = ()\nf = 1"})
    assert [row["name"] for row in checked.rows("api", "m", "--db", "old.db")] == ["m.f"]


def test_only_current_and_checked_modules_answer(checked):
    checked.mypy({"p/__init__.py": "", "p/face.py": "from ._core import f as f", "p/_core.py": "def f() -> None: ..."})
    checked.write({"p/extra.py": "def g(x): ...", "loose.py": "def h(x): ..."})
    assert paths(checked, "p") == ["p.face", "p.face.f"]
    assert "p/extra.py" in checked.run("coverage", "p").stderr
    checked.run("coverage", "p", "--fail-under", "1", code=2)
    for command in "api", "coverage":
        assert "loose.py" in checked.run(command, "loose", code=2).stderr
    checked.write({"p/_core.py": "def f(untyped): ..."})
    for command in "api", "coverage":
        assert "p/_core.py" in checked.run(command, "p.face", code=2).stderr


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
            def __add__(self, other: int) -> int: return other
            __radd__ = __add__
        class _Mixin:
            def inherited(self) -> None: ...
            def mixed(self) -> None: ...
        class Child(Public, _Mixin): ...
        class Pair(NamedTuple("Pair", [("left", int)])): ...
    """})
    assert paths(checked, "p") == ["p.Child", "p.Child.mixed", "p.Pair", "p.Pair.left", "p.Public",
                                   "p.Public.__add__", "p.Public.__radd__", "p.Public.inherited"]


def test_an_import_that_mypy_did_not_try_is_neither_found_nor_missing(checked):
    checked.mypy({"p/__init__.py": "", "p/a.py": """
        import sys, nowhere  # type: ignore
        if sys.platform == "none":
            import elsewhere, wave, p.gone
    """})
    query = "select target, found from imports where module = 'p.a' and kind <> 'implied'"
    assert dict(checked.sql(query)) == {"sys": 1, "nowhere": 0, "elsewhere": None, "wave": 1, "p.gone": 0}
    assert {row["target"]: row["found"] for row in checked.rows("deps", "p.a")}["elsewhere"] is None
    unfound = {row["subject"] for row in checked.row("status")["findings"] if row["kind"] == "unfound"}
    assert unfound == {"nowhere", "p.gone"}


def test_a_miss_names_getattr(library):
    assert "__getattr__" in library.run("show", "lib.served.lazy", code=1).stderr
