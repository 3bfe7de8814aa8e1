"""refs, implementers, and places as names. A comment marks each line that a query should list."""
import lzma
import shutil
import subprocess
from pathlib import Path

import pytest
from support import ENVIRONMENT, Project

KITCHEN = """
    import json
    from dataclasses import dataclass
    from typing import Any, Protocol

    class Pot:
        def __init__(self, size: int = 1) -> None: ...
        def heat(self) -> None: ...
        def __len__(self) -> int: return 0
        def __stir(self) -> None: ...
        @classmethod
        def make(cls) -> "Pot":
            return cls()  # new-pot new-wok
    class Kettle(Pot):
        def heat(self) -> None:
            super().heat()  # pot lid
        def __stir(self) -> None: ...
    class Wok(Pot):
        def __init__(self) -> None:
            super().__init__(2)  # new-pot
        def heat(self) -> None: ...
    class Pan(Pot): ...
    class Lid(Pot):
        def heat(self) -> None: ...
    class LiddedKettle(Kettle, Lid): ...
    Vat = Pot

    class Warm(Protocol):
        def heat(self) -> None: ...
    class Oven:
        def heat(self, degrees: int) -> None: ...
    class Encoder(json.JSONEncoder):
        def default(self, o: Any) -> Any: ...
    @dataclass
    class Dish:
        salt: int = 0

    def boil(minutes: int = 0) -> None: ...
"""
COOK = """
    import kitchen
    from kitchen import Dish, Kettle, Oven, Pan, Pot, Vat, Warm, Wok

    def cook(pot: Pot, kettle: Kettle, pan: Pan, wok: Wok, warm: Warm, oven: Oven) -> None:
        pot.heat()  # pot kettle lid
        kettle.heat()  # pot kettle
        pan.heat()  # pot
        wok.heat()  # pot
        warm.heat()  # pot kettle lid
        Pot.heat(kettle)  # pot
        oven.heat(200)  # oven

    def either(thing: "Kettle | Oven") -> None:
        print("é", thing.heat)  # pot kettle oven

    def shop(local: int) -> None:
        Pot()  # new-pot
        Pan()  # new-pot
        Vat()  # new-pot vat
        Wok()  # new-wok
        dish = Dish(salt=local)  # salt-keyword
        dish.salt = 2  # salt-write
        print(dish.salt)  # salt-read

    def tea() -> None:
        kitchen.boil(
            minutes=3,
        )
    def breakfast() -> None:
        tea()
        day()
    def day() -> None:
        breakfast()
"""
TEST = """
    def test_it(thing):
        from kitchen import boil
        thing.heat()  # maybe
        thing.Wok()  # maybe-wok
        getattr(thing, "break" + thing.meal)
"""
SHAPES = """
    # mypy: ignore-errors
    from typing import Callable, Generic, Protocol, TypeVar, overload
    from nowhere import Unknown
    T = TypeVar("T")

    class Pourer(Protocol):
        def pour(self, cups: int, *, slowly: bool = False) -> float: ...
    class YesSame:
        def pour(self, cups: int, *, slowly: bool = False) -> float: ...
    class YesHeir(YesSame): ...
    class YesRenamed:
        def pour(self, n: float, slowly: bool = False, spill: int = 0) -> int: ...
    class YesUntyped:
        def pour(self, *args, **kwargs): ...
    class YesStar:
        def pour(self, *cups: int, slowly: bool = False) -> float: ...
    class YesStatic:
        @staticmethod
        def pour(cups: int, *, slowly: bool = False) -> float: ...
    class YesGeneric(Generic[T]):
        def pour(self, cups: T, *, slowly: bool = False) -> T: ...
    class YesOverloaded:
        @overload
        def pour(self, cups: str) -> str: ...
        @overload
        def pour(self, cups: int, *, slowly: bool = False) -> float: ...
        def pour(self, cups, *, slowly=False): ...
    class YesAttribute:
        def __init__(self, pour: Callable[..., float]) -> None:
            self.pour = pour
    class NoMoreArguments:
        def pour(self, cups: int, into: str, *, slowly: bool = False) -> float: ...
    class NoKeyword:
        def pour(self, cups: int) -> float: ...
    class NoDefault:
        def pour(self, cups: int, *, slowly: bool) -> float: ...
    class NoParameterType:
        def pour(self, cups: str, *, slowly: bool = False) -> float: ...
    class NoResultType:
        def pour(self, cups: int, *, slowly: bool = False) -> str: ...
    class NoAsync:
        async def pour(self, cups: int, *, slowly: bool = False) -> float: ...
    class NoNumber:
        pour = 3
    class NoLonger(YesSame):
        pour: None
    class NoTelling(Unknown): ...
    class Declared(Pourer): ...

    class Labelled(Protocol):
        label: str
    class YesField:
        label = ""
    class YesSettable:
        @property
        def label(self) -> str: ...
        @label.setter
        def label(self, value: str) -> None: ...
    class NoReadOnly:
        @property
        def label(self) -> str: ...
    class NoOtherType:
        label = 0
    class NoMethod:
        def label(self) -> str: ...

    class Callback(Protocol):
        def __call__(self, cups: int) -> None: ...
    class YesCallable:
        def __call__(self, cups: int) -> None: ...
    class NoOtherName:
        def __call__(self, mugs: int) -> None: ...
    class NoMetaclass(type): ...

    class Empty(Protocol): ...
"""


@pytest.fixture(scope="module")
def kitchen(tmp_path_factory, warm_cache):
    project = Project(tmp_path_factory.mktemp("refs") / "my prøject #1")
    shutil.copytree(warm_cache, project.cache)
    project.mypy({"kitchen.py": KITCHEN, "cook.py": COOK, "shapes.py": SHAPES})
    project.write({"tests/test_it.py": TEST})
    return project


def marked(project, mark):
    return sorted(project.marked(mark))


def uses(project, *words, certain=True):
    rows = project.rows("refs", *words, "--relation", "uses")
    return sorted((row["path"], row["line"]) for row in rows if row["certain"] == certain)


@pytest.mark.parametrize(
    "name, mark",
    [("Pot.heat", "pot"), ("Kettle.heat", "kettle"), ("Lid.heat", "lid"), ("Oven.heat", "oven"),
     ("Pot.__init__", "new-pot"), ("Wok.__init__", "new-wok")],
)
def test_uses_are_those_that_may_reach_a_member(kitchen, name, mark):
    assert uses(kitchen, f"kitchen.{name}") == marked(kitchen, mark)


def test_via_names_the_way(kitchen):
    rows = kitchen.rows("refs", "kitchen.Kettle.heat", "--role", "call")
    assert [row["via"] for row in rows if row["certain"]] == ["kitchen.Pot.heat", None, "kitchen.Warm.heat"]
    rows = kitchen.rows("refs", "kitchen.Pot", "--role", "call")
    assert [(row["path"], row["line"]) for row in rows if row["via"] == "kitchen.Vat"] == marked(kitchen, "vat")


def related(project, name, relation):
    return [row["from"] for row in project.rows("refs", name, "--relation", relation, "--origin", "project")]


def test_relatives_of_a_member(kitchen):
    assert related(kitchen, "Kettle.heat", "overridden") == ["kitchen.Pot.heat"]
    assert related(kitchen, "Pot.heat", "overrides") == ["kitchen.Kettle.heat", "kitchen.Lid.heat", "kitchen.Wok.heat"]
    assert related(kitchen, "Pot.__stir", "overrides") == []
    assert related(kitchen, "Warm.heat", "implements") == [f"kitchen.{name}.heat" for name in ("Kettle", "Lid", "Pot", "Wok")]


def test_what_cannot_be_told_is_listed_apart(kitchen):
    assert uses(kitchen, "Oven.heat", certain=False) == marked(kitchen, "maybe")
    assert uses(kitchen, "Wok.__init__", certain=False) == marked(kitchen, "maybe-wok")
    assert kitchen.run("refs", "Oven.heat").stdout.splitlines() == [
        "uses (2)",
        "cook.py:11:10: cook.cook    oven.heat(200)  # oven",
        'cook.py:14:23: cook.either  print("é", thing.heat)  # pot kettle oven',
        "",
        "possible uses (1)",
        "tests/test_it.py:3:11: tests.test_it.test_it  thing.heat()  # maybe  (possible)",
    ]


@pytest.mark.parametrize("role", ["keyword", "write", "read"])
def test_roles(kitchen, role):
    assert uses(kitchen, "Dish.salt", "--role", role) == marked(kitchen, f"salt-{role}")


def test_definitions_and_imports_are_no_uses(kitchen):
    assert [row["role"] for row in kitchen.rows("refs", "boil", "--relation", "uses")] == ["call", "keyword"]
    assert [row["path"] for row in kitchen.rows("refs", "boil", "--role", "definition,import")] == ["kitchen.py", "tests/test_it.py"]
    assert [(row["path"], row["line"]) for row in kitchen.rows("refs", "boil", "--relation", "imports")] == [("tests/test_it.py", 2)]
    assert "leaves out" in kitchen.run("refs", "boil", "--role", "call", "--relation", "imports", code=2).stderr


def test_text_only_counts_the_keywords_of_calls(kitchen):
    text = kitchen.run("refs", "boil").stdout
    assert "minutes=3" not in text and "Not shown: 1 keyword argument." in text
    assert "minutes=3" in kitchen.run("refs", "boil", "--role", "keyword").stdout


def test_callers_of_callers(kitchen):
    rows = kitchen.rows("refs", "boil", "--transitive", "--role", "call")
    assert [(row["depth"], row["from"], row["target"]) for row in rows] == [
        (1, "cook.tea", "kitchen.boil"), (2, "cook.breakfast", "cook.tea"),
        (3, "cook.day", "cook.breakfast"), (4, "cook.breakfast", "cook.day"),
    ]
    assert [row["depth"] for row in kitchen.rows("refs", "boil", "--transitive", "--in", "cook.day")] == [3]


@pytest.mark.parametrize(
    "name, note",
    [("print", "libraries' bodies"), ("kitchen.Encoder.default", "may use json.encoder.JSONEncoder.default"),
     ("Pot.__len__", "operand's type is not known"), ("breakfast", "computed at tests/test_it.py:5")],
)
def test_it_says_what_it_did_not_search(kitchen, name, note):
    assert note in kitchen.run("refs", name, "--json").stderr


def test_a_complete_search_has_no_note(kitchen):
    assert kitchen.run("refs", "kitchen.Pot.__init__").stderr == ""


def test_no_sources_is_not_no_uses(harbor):
    shutil.rmtree(harbor.root / "harbor")
    assert "sources were missing" in harbor.run("refs", "harbor.Berth.take").stderr


def test_uses_in_format_1_are_listed(project):
    (project.root / "old.db").write_bytes(lzma.decompress(Path(__file__).with_name("format-1-uses.db.xz").read_bytes()))
    assert "format 1" in project.run("refs", "harbor.Berth.take", "--db", "old.db").stderr
    row = project.row("refs", "harbor.Berth.take", "--db", "old.db")
    assert (row["from"], row["relation"], row["column_offset"]) == ("harbor._vessels.Vessel.moor", "uses", None)


def test_the_text_of_a_line(checked):
    checked.mypy({"m.py": "def f() -> None: ..."})
    (checked.root / "latin.py").write_bytes(b"# coding: latin-1\r\nimport m\r\nif 1:\r\n\tm.f()  # caf\xe9 \x1b\r\n")
    checked.write({"long.py": f"import m\nx = ['{'é' * 500}', m.f, '{'é' * 500}']"})
    checked.run("build", "--db", "old.db")
    latin, long = (row["text"] for row in checked.rows("refs", "m.f", "--db", "old.db"))
    assert latin == "m.f()  # café \x1b" and "\x1b" not in checked.run("refs", "m.f").stdout
    assert long.startswith("...éé") and "', m.f, '" in long and long.endswith("éé...") and len(long) < 120
    checked.write({"long.py": "import m\nother = 1"})
    assert [row["text"] for row in checked.rows("refs", "m.f", "--db", "old.db")] == [latin, None]


def test_unchecked_classes_and_other_names(checked):
    checked.mypy({
        "pkg/__init__.py": "from .core import caf\xe9 as go",
        "pkg/core.py": "class Store:\n    def save(self) -> None: ...\ndef caf\xe9(store: Store) -> None:\n    store.save()",
    })
    checked.write({"tests/unit/test_it.py": """
        from unittest import mock
        from pkg.core import Store
        class Fake(Store):
            def save(self): ...
        def test(thing):
            thing.go()
            mock.patch("pkg.core.Store.save")
    """})
    assert uses(checked, "Fake.save") == [("pkg/core.py", 4)]
    assert uses(checked, "Store.save", "--in", "tests/") == [("tests/unit/test_it.py", 7)]
    assert uses(checked, "cafe\u0301", certain=False) == [("tests/unit/test_it.py", 6)]
    for folder in "tests", "./tests/unit/", "tests/unit/*":
        assert checked.row("deps", folder, "--in", "pkg")["target"] == "pkg.core"
    assert "no such imports in pkg itself. For all under it, try 'pkg.*'" in checked.run("deps", "pkg/", "--in", "os").stderr
    assert "no such references" in checked.run("refs", "Store", "--role", "write").stderr


def test_an_import_that_was_taken_out_is_not_listed(checked):
    checked.mypy({"m.py": "def f() -> None: ...", "a.py": "from m import f", "b.py": "from m import f"})
    checked.write({"a.py": "x = 1", "b.py": "x = 1\nfrom m import f"})
    assert [(row["from"], row["line"]) for row in checked.rows("refs", "m.f")] == [("b", 2)]


SHOP = """
    from dataclasses import dataclass
    class Store:
        def __init__(self, size: int = 0) -> None: ...
        def save(self, force: bool = False, quiet: bool = False) -> None: ...
        keep = save
        limit = 1
    class Disk(Store):
        def save(self, force: bool = False, quiet: bool = False) -> None: ...  # override
    @dataclass
    class Row:
        size: int
    def load(force: bool = False) -> None: ...
    def relay(**options: bool) -> None: ...
    fetch = load  # load
    loaded = [load]  # load
"""
SHOP_TEST = """
    import functools
    import shop
    grab = shop.fetch  # load
    def test_it(thing):
        class Spy(shop.Disk):
            limit = 2  # limit
            def save(self, force=False): ...  # override
        class Fake:
            def save(self): ...  # maybe-override
        shop.Store(size=1).save(  # store-size
            quiet=True,
            force=True,  # force
        )
        shop.Disk().save(force=True)  # force
        shop.Store().keep(force=True)  # maybe-force
        shop.Row(size=2)  # row-size
        thing.save(force=True)  # maybe-force
        shop.relay(force=True)  # maybe-force
        functools.partial(shop.Store.save, force=True)  # force
        shop.load(force=True)  # load
        grab()  # load
        shop.loaded.clear()
        return {"limit": 1}
"""


@pytest.fixture(scope="module")
def shop(tmp_path_factory, warm_cache):
    project = Project(tmp_path_factory.mktemp("refs") / "shop")
    shutil.copytree(warm_cache, project.cache)
    project.mypy({"shop.py": SHOP, "other.py": "import functools"})
    project.write({"tests/test_it.py": SHOP_TEST})
    return project


def overrides(project, name, certain=True):
    rows = project.rows("refs", name, "--relation", "overrides")
    return sorted((row["path"], row["line"]) for row in rows if row["certain"] == certain)


def test_overrides_in_local_classes(shop):
    assert overrides(shop, "Store.save") == marked(shop, "override")
    assert overrides(shop, "Store.save", certain=False) == marked(shop, "maybe-override")
    assert overrides(shop, "Store.limit") == marked(shop, "limit")
    assert "def save(self, force=False)" in shop.run("refs", "Disk.save").stdout
    assert "One in tests.test_it.test_it is a descendant" in shop.run("hierarchy", "Store").stderr


def test_the_keywords_of_one_parameter(shop):
    assert uses(shop, "Store.save", "--keyword", "force") == marked(shop, "force")
    assert uses(shop, "Store.save", "--keyword", "force", certain=False) == marked(shop, "maybe-force")
    for name, mark in ("Store", "store-size"), ("Row", "row-size"), ("Row.__init__", "row-size"):
        assert uses(shop, f"shop.{name}", "--keyword", "size") == marked(shop, mark)
    assert "no call that passes fast=" in shop.run("refs", "Store.save", "--keyword", "fast").stderr
    assert "neither" in shop.run("refs", "Store.save", "--keyword", "force", "--transitive", code=2).stderr


def test_calls_by_a_functions_other_names(shop):
    assert uses(shop, "shop.load", "--role", "call,read") == marked(shop, "load")


def test_strings_that_spell_a_name_are_pointed_out(shop):
    row = shop.row("refs", "Store.limit", "--relation", "mentions", cwd="tests")
    assert (row["path"], row["line"], row["certain"]) == ("test_it.py", 23, False)


def test_definitions_that_are_newer_than_the_cache(checked):
    old = "class Store:\n    def save(self) -> None: ...\n"
    checked.mypy({"m.py": old})
    symbols = checked.sql("select fullname from symbols where module = 'm'")
    checked.write({
        "m.py": old + "class Disk(Store):\n    def save(self): ...\ndef run(fast=True):\n    Disk().save()\ndef dead(): ...",
        "main.py": "import m\nm.run()",
        "mcidx.ini": "[rule r]\nforbid = m.Store.save\nin = m.run",
    })
    assert overrides(checked, "Store.save") == [("m.py", 4)]
    assert uses(checked, "Store.save") == [("m.py", 6)] and uses(checked, "m.run") == [("main.py", 2)]
    assert "def run(fast=" in checked.run("show", "m.py:5").stdout
    assert checked.row("check", code=1)["line"] == 6
    assert "m.dead" in [row["fullname"] for row in checked.rows("unused", code=1)]
    assert checked.sql("select fullname from symbols where module = 'm'") == symbols
    checked.mypy({"m.py": old + "def run() -> None: ..."})
    assert checked.row("search", "m.ru?")["line"] == 3
    checked.run("resolve", "m.dead", code=1)


def test_definitions_for_another_platform(checked):
    checked.mypy({"m.py": """
        import sys
        class Store:
            def save(self) -> None: ...
        if sys.platform == "win32":
            class Registry(Store):
                def save(self) -> None: ...  # override
            Registry().save()  # use
    """})
    assert overrides(checked, "Store.save") == marked(checked, "override")
    assert uses(checked, "Store.save") == uses(checked, "m.Registry") == marked(checked, "use")


def test_each_function_that_imports_a_name_is_listed(checked):
    checked.mypy({"m.py": "def f() -> None: ...", "a.py": "from m import f\ndef g():\n    from m import f"})
    assert [(row["from"], row["line"]) for row in checked.rows("refs", "m.f")] == [("a", 1), ("a.g", 3)]


@pytest.mark.parametrize(
    "typed, words",
    [("Kettle.haet", ["class kitchen.Kettle has no 'haet'", "Did you mean kitchen.Kettle.heat?"]),
     ("Ketle.heat", ["no module or definition is called 'Ketle'", "Did you mean Kettle.heat?"])],
)
def test_a_mistyped_ending(kitchen, typed, words):
    assert all(part in kitchen.run("refs", typed, code=1).stderr for part in words)


def test_a_template_that_may_use_a_member_is_pointed_out(checked):
    checked.mypy({"m.py": "class Page:\n    title = body = ''"})
    checked.write({"views.py": "from django.shortcuts import render", "templates/page.html": "<body>{{ page.title }}"})
    assert checked.row("refs", "m.Page.title")["path"] == "templates/page.html"
    assert checked.rows("refs", "m.Page.body") == []


def implementers(project, name):
    rows = project.rows("hierarchy", name, "--in", "shapes")
    return {row["fullname"].removeprefix("shapes.") for row in rows if row["relation"] == "implementer"}


def test_implementers_go_by_members_and_signatures(kitchen):
    assert implementers(kitchen, "Pourer") == {
        "YesSame", "YesHeir", "YesRenamed", "YesUntyped", "YesStar", "YesStatic", "YesGeneric", "YesOverloaded",
        "YesAttribute",
    }
    assert implementers(kitchen, "Labelled") == {"YesField", "YesSettable"}
    assert implementers(kitchen, "shapes.Callback") == {"YesCallable"}
    assert related(kitchen, "Labelled", "implements") == ["shapes.YesField", "shapes.YesSettable"]
    assert related(kitchen, "Pourer", "inherits") == ["shapes.Declared"]
    assert "every class" in kitchen.run("hierarchy", "shapes.Empty").stderr


@pytest.mark.parametrize(
    "place, folder, definitions",
    [
        ("cook.py:6:12", ".", ["kitchen.Kettle.heat"]),
        ("./cook.py:6:15:", ".", ["kitchen.Kettle.heat"]),
        ("../cook.py:6:12", "tests", ["kitchen.Kettle.heat"]),
        ("cook.py:14:23", ".", ["kitchen.Kettle.heat", "kitchen.Oven.heat"]),
        ("cook.py:17:5", ".", ["kitchen.Pot"]),
        ("cook.py:19:5", ".", ["kitchen.Pot"]),
        ("cook.py:1:8", ".", ["kitchen"]),
        ("cook.py:4", ".", ["cook.cook"]),
        ("cook.py:6", ".", ["kitchen.Kettle.heat"]),
        ("test_it.py:2:25", "tests", ["kitchen.boil"]),
    ],
)
def test_a_place_stands_for_its_name(kitchen, place, folder, definitions):
    assert [row["definition"] for row in kitchen.rows("resolve", place, cwd=folder)] == definitions


@pytest.mark.parametrize(
    "place, cause",
    [("cook.py:6:5", "local one. The line has heat at 12"), ("cook.py:6:16", "no name"), ("cook.py:999:1", "no name"),
     ("cook.py:2", "give a column"), ("tests/test_it.py:3:11", "cannot be told"), ("gone.py:1:1", "no module")],
)
def test_a_place_without_a_definition(kitchen, place, cause):
    assert cause in kitchen.run("refs", place, code=1).stderr


def test_commands_take_places_and_endings(kitchen):
    for name in ("cook.py:4:28", "Kettle"):
        assert kitchen.row("show", name)["definition"] == "kitchen.Kettle"
        assert kitchen.rows("hierarchy", name) == kitchen.rows("hierarchy", "kitchen.Kettle")
        assert kitchen.rows("refs", name) == kitchen.rows("refs", "kitchen.Kettle")
    assert set(uses(kitchen, "cook.py:14:23")) == {*marked(kitchen, "kettle"), *marked(kitchen, "oven")}
    assert "may also mean kitchen.Oven.heat" in kitchen.run("show", "cook.py:14:23").stderr
    assert kitchen.row("show", "Pan.heat")["definition"] == "kitchen.Pot.heat"
    assert "  kitchen.Oven.heat\n" in kitchen.run("refs", "heat", code=1).stderr


@pytest.mark.skipif(not shutil.which("vim"), reason="needs Vim")
def test_the_manuals_vim_settings_fill_the_quickfix_list(kitchen, tmp_path):
    manual = (Path(__file__).parents[2] / "docs/navigating.md").read_text()
    (tmp_path / "vimrc").write_text(manual.split("```vim\n")[1].split("```")[0])
    report = "map(filter(getqflist(), 'v:val.valid'), 'join([bufname(v:val.bufnr), v:val.lnum, v:val.col])')"
    steps = ["call cursor(11, 11)", r"normal \r", f"call writefile({report}, '{tmp_path}/list')", "qall!"]
    command = ["vim", "-Nes", "-n", "-i", "NONE", "-u", tmp_path / "vimrc", *(f"+{step}" for step in steps), "cook.py"]
    subprocess.run(command, cwd=kitchen.root, env=ENVIRONMENT, stdin=subprocess.DEVNULL, capture_output=True, timeout=120)
    assert (tmp_path / "list").read_text().splitlines() == ["cook.py 11 10", "cook.py 14 23", "tests/test_it.py 3 11"]


def test_importers_through_an_alias_or_a_star(checked):
    checked.mypy({
        "a.py": "class A: ...\nB = A", "aliased.py": "from a import B", "direct.py": "from a import A",
        "starred.py": "from a import *", "twice.py": "from direct import *",
    })
    assert checked.column("module", "refs", "a.A", "--relation", "imports") == ["aliased", "direct", "starred", "twice"]
