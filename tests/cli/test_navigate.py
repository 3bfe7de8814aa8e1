"""show, search, refs and hierarchy."""
import hashlib

import pytest
from support import function


def test_show_reads_like_a_stub(harbor):
    assert harbor.run("show", "harbor.Tug", "--inherited").stdout.splitlines() == [
        "# harbor._vessels.Tug, a class in harbor/_vessels.py:52",
        "# import as harbor.Tug",
        "class Tug(harbor._vessels.Vessel):",
        "    def capacity(self) -> int: ...",
        "    async def tow(self, other: harbor._vessels.Vessel, /, to: harbor._vessels.Position) -> bool: ...",
        "",
        "    # from harbor._vessels.Vessel",
        "    def __init__(",
        "        self,",
        "        sign: harbor._vessels.CallSign,",
        "        *,",
        "        flag: harbor._vessels.Flag = Flag.NORWAY,",
        "    ) -> None: ...",
        "    sign: harbor._vessels.CallSign",
        "    _draught: float",
        "    @property",
        "    def draught(self) -> float: ...  # settable",
        "    def moor(self, berth: harbor.berths.Berth[harbor._vessels.Vessel]) -> None: ...",
        "",
        "    # from abc.ABC",
        "    __slots__: tuple[()]",
    ]


@pytest.mark.parametrize(
    "name, text",
    [
        ("harbor.Berth.fee", "@overload\ndef fee(self, hours: float) -> float: ...\n"),
        ("harbor.Ferry.from_registry", "@classmethod\ndef from_registry(cls, row): ...\n"),
        ("harbor._vessels.Flag", "    GHANA: Final[str] = 'GH'\n"),
        ("abc.ABC", "class ABC(metaclass=abc.ABCMeta):\n"),
        ("harbor._vessels.Position.__new__", "def __new__(_cls, latitude: float, longitude: float) -> Self: ...\n"),
        ("harbor.tariffs.CURRENCY", "CURRENCY: Final[str] = 'NOK'\n"),
        ("harbor.tariffs.daily", '@deprecated("use hourly")\n'),
        ("harbor.tariffs.Rate", "    discount: NotRequired[float]\n"),
        ("harbor.errors", "class TideTooLow(harbor.errors.HarborError, ValueError): ...\n"),
    ],
)
def test_show_has(harbor, name, text):
    assert text in harbor.run("show", name).stdout


def test_show_hides_what_mypy_made_up(harbor):
    assert [member["name"] for member in harbor.row("show", "harbor.errors")["members"]] == [
        "HarborError", "BerthTaken", "TideTooLow"
    ]
    assert harbor.row("show", "harbor.Berth.fee")["signatures"] == [
        "def fee(self, hours: int) -> int", "def fee(self, hours: float) -> float"
    ]


def test_import_as_prefers_a_deliberate_export(checked):
    checked.mypy({
        "kit/__init__.py": "from .public import Widget\nfrom ._impl import Gear\n__all__ = ['Widget']",
        "kit/_impl.py": "class Widget:\n    size = 1\nclass Gear: ...",
        "kit/public.py": "from ._impl import Widget\nfrom .deep.down import Plain",
        "kit/deep/__init__.py": "from typing import TYPE_CHECKING\nif TYPE_CHECKING:\n    from .down import Plain",
        "kit/deep/down.py": "class Plain: ...",
        "z.py": "from kit import Widget",
    })
    paths = {"z.Widget": "kit.Widget", "z.Widget.size": "kit.Widget.size", "kit._impl.Gear": "kit.Gear",
             "kit.public.Plain": "kit.deep.down.Plain", "posixpath.join": "os.path.join"}
    assert {name: checked.row("show", name)["import_as"] for name in paths} == paths


def test_lines_follow_mypys_branch(checked):
    checked.mypy({"m.py": """
        import sys
        from dataclasses import dataclass
        if sys.version_info < (3, 5):
            def f() -> int: ...
        else:
            def f() -> str: ...
        if sys.platform == "win32":
            def g() -> int: ...
        else:
            def g() -> str: ...
        @dataclass
        class D:
            x: int
            def reset(self) -> None:
                self.x = 0
    """}, "--disable-error-code", "empty-body")
    assert [row["line"] for row in checked.rows("resolve", "m.f", "m.g", "m.D", "m.D.x", "m.D.__init__")] == [
        6, 10, 12, 13, None
    ]


def found(project, *words):
    return [row["fullname"] for row in project.rows("search", *words)]


def test_search(harbor):
    assert found(harbor, "berth", "--in", "harbor") == [
        "harbor.berths.Berth", "harbor.berths", "harbor.errors.BerthTaken"
    ]
    assert found(harbor, "HØY") == ["harbor._signals.høyde"]
    assert found(harbor, "*Error", "--origin", "project") == ["harbor.errors.HarborError"]
    assert found(harbor, "harbor.*.[!c]ap*") == []
    assert found(harbor, "harbor.Tug") == ["harbor._vessels.Tug"]
    assert found(harbor, "tug", "--kind", "function,module") == ["harbor._signals.is_tug"]
    assert found(harbor, "Receipt") == []
    origins = [row["origin"] for row in harbor.rows("search", "rror") if not row["exact"]]
    assert origins == sorted(origins) and len(set(origins)) == 2


def refs(project, name, *words):
    rows = project.rows("refs", name, *words)
    return {(row["relation"], row["from"].removeprefix("harbor.")) for row in rows if row["relation"] != "uses"}


def test_refs_by_relation(harbor):
    assert refs(harbor, "harbor.Vessel", "--in", "harbor._vessels", "--in", "harbor.schedule") == {
        ("inherits", "_vessels.Ferry"), ("inherits", "_vessels.Tug"),
        ("accepts", "_vessels.Tug.tow"), ("accepts", "_vessels.Vessel.moor"), ("accepts", "schedule.schedule"),
        ("aliases", "_vessels.Boat"), ("aliases", "_vessels.Visitor"),
    }
    assert refs(harbor, "harbor.Vessel.capacity") == {
        ("overrides", "_vessels.Ferry.capacity"), ("overrides", "_vessels.Tug.capacity")
    }
    assert refs(harbor, "harbor.Ferry") == {("imports", "harbor"), ("imports", "schedule"), ("returns", "schedule.schedule")}
    assert refs(harbor, "harbor.errors") == {("imports", "harbor"), ("imports", "berths")}
    assert refs(harbor, "harbor._vessels.CallSign", "--relation", "holds") == {("holds", "_vessels.Vessel.sign")}
    assert ("aliases", "_signals.Tree") in refs(harbor, "int", "--origin", "project")


def test_a_type_argument_of_a_base_is_not_inherited(checked):
    checked.mypy({"m.py": "class Item: ...\nclass Items(list[Item]): ..."})
    assert refs(checked, "m.Item") == {("holds", "m.Items")}


def test_hierarchy(harbor):
    assert [(row["relation"], row["depth"], row["fullname"]) for row in harbor.rows("hierarchy", "harbor.Vessel")] == [
        ("ancestor", 1, "abc.ABC"), ("ancestor", 2, "builtins.object"),
        ("descendant", 1, "harbor._vessels.Ferry"), ("descendant", 1, "harbor._vessels.Tug"),
    ]
    tree = harbor.run("hierarchy", "Exception", "--origin", "project").stdout.split("descendants (3)\n")[1]
    assert [line.split("  harbor/")[0].split("  /")[0].rstrip() for line in tree.splitlines()] == [
        "└── harbor.errors.HarborError",
        "    ├── harbor.errors.BerthTaken",
        "    └── harbor.errors.TideTooLow",
    ]
    assert "not a class" in harbor.run("hierarchy", "harbor.schedule", code=2).stderr
