"""What the index takes from the sources: files, places, decorators, defaults and imports."""
import json
import os
import shutil

import pytest
from support import age, dump, function, klass, link, symbol, var

LIBRARY = "venv/site-packages"


def imports(project, module):
    query = f"select target, kind, line from imports where module = '{module}' and target != 'builtins'"
    return {target: (kind, line) for target, kind, line in project.sql(query)}


def files(project, *words):
    return dict(project.sql("select path, module from files", *words))


def add_library(project, name, names=None, **fields):
    project.write({"venv/pyvenv.cfg": ""})
    project.add(name, names, path=f"{LIBRARY}/{name}.py", **fields)


def test_places_decorators_and_defaults(checked):
    checked.mypy({"yard.py": """
        import functools as tools
        from typing import overload

        class Crane:
            reach = 40
            def __init__(self) -> None:
                self.load: float = 0
            @staticmethod
            def compare(other: "Crane") -> None:
                other.spare = 1  # type: ignore
            @tools.lru_cache(
                maxsize=8)
            def lift(self, tons: float = 2 * 1.5, *, unit: str = 't') -> None:
                self.spare = tons
        @overload
        def moor(at: int = 1) -> int: ...
        @overload
        def moor(at: str, tight: bool = True) -> str: ...
        def moor(at: object = None, tight: bool = False) -> object: ...
        """})
    assert checked.sql("select qualname, parent, path, line, end_line from symbols"
                       " where module = 'yard' and not is_synthetic order by line") == [
        ("Crane", None, "yard.py", 4, 14), ("Crane.reach", "yard.Crane", "yard.py", 5, 5),
        ("Crane.__init__", "yard.Crane", "yard.py", 6, 7), ("Crane.load", "yard.Crane", "yard.py", 7, 7),
        ("Crane.compare", "yard.Crane", "yard.py", 9, 10), ("Crane.lift", "yard.Crane", "yard.py", 13, 14),
        ("Crane.spare", "yard.Crane", "yard.py", 14, 14), ("moor", None, "yard.py", 16, 16)]
    assert checked.sql("select qualname, position, target, text from decorators where module = 'yard' order by line") == [
        ("Crane.compare", 0, "builtins.staticmethod", "staticmethod"),
        ("Crane.lift", 0, "functools.lru_cache", "tools.lru_cache(\n        maxsize=8)"),
        ("moor", 0, "typing.overload", "overload"), ("moor", 1, "typing.overload", "overload")]
    assert checked.sql("select overload, name, default_value from parameters"
                       " where module = 'yard' and has_default order by qualname, overload, position") == [
        (0, "tons", "2 * 1.5"), (0, "unit", "'t'"), (0, "at", "1"), (1, "tight", "True")]
    assert checked.sql("select line > 0, origin from symbols where fullname = 'builtins.dict'") == [(1, "stdlib")]


@pytest.mark.parametrize("platform, line, default", [("win32", 3, "'NUL'"), ("linux", 5, "'/dev/null'")])
def test_the_branch_is_that_of_the_platform_that_mypy_assumed(checked, platform, line, default):
    checked.mypy({"sink.py": """
        import sys
        if sys.platform == "win32":
            def drain(to: str = 'NUL') -> None: ...
        else:
            def drain(to: str = '/dev/null') -> None: ...
        class Sink:
            def __init_subclass__(cls) -> None:
                cls.depth = 0
            def __init__(self) -> None:
                self.depth: int = 1
        """}, "--platform", platform)
    assert checked.row("resolve", "sink.drain")["line"] == line
    assert checked.sql("select default_value from parameters where fullname = 'sink.drain'") == [(default,)]
    assert checked.row("resolve", "sink.Sink.depth")["line"] == 10


@pytest.mark.parametrize("guard, kind", [
    ("from typing import TYPE_CHECKING as CHECKING\nif CHECKING", "typing"), ("while False", "typing"),
    ("while False: pass\nelse", "eager"), ("if sys.platform == 'win32'", "eager")])
def test_other_guards(project, guard, kind):
    project.add("m", source=f"{guard}:\n    import a\n", options={"platform": "linux"})
    assert imports(project, "m")["a"][0] == kind


@pytest.mark.parametrize("statements, names", [
    ("__all__ = '''a\n b'''.split()", "ab"), ("__all__ = ['a']\n__all__.insert(0, 'c')", "ac"),
    ("if sys.platform == 'win32':\n __all__ = ['a']\nelse:\n __all__ = ['b']", "b"),
    ("__all__ = ['a']\nif __name__ == '__main__':\n __all__ += ['b']", "a")])
def test_ways_to_build_all(project, statements, names):
    project.add("m", {name: var("builtins.int") for name in "abc"}, source=f"a = b = c = 1\n{statements}\n",
                options={"platform": "linux"})
    assert [row["name"] for row in project.rows("api", "m")] == [f"m.{name}" for name in names]


def test_all_is_followed_through_stars_that_mypy_could_not(checked):
    gather = "from . import {0}\nfrom .{0} import *\n__all__ = ['{1}']\n__all__ += {0}.__all__\n{1} = 1\n"
    checked.mypy({"lib/__init__.py": gather.format("_mid", "top"), "lib/_mid.py": gather.format("_low", "mid"),
                  "lib/_low.py": "__all__ = ['low']\nlow = other = 1\n"})
    checked.write({"app.py": "import lib\nlib.low\nfrom lib import low\nlow\n"})
    assert [(row["name"], row["definition"]) for row in checked.rows("api", "lib")] == [
        ("lib.low", "lib._low.low"), ("lib.mid", "lib._mid.mid"), ("lib.top", "lib.top")]
    assert checked.sql("select distinct target from occurrences where path = 'app.py' and name = 'low'") == [("lib._low.low",)]


def test_each_import_has_its_kind_and_the_line_of_the_strongest(project):
    for name in "abcdefg":
        project.add(name, source="")
    project.add("pkg", source="", stem="pkg/__init__")
    project.add("pkg.sub", source="")
    project.add("m", source="""def late():
    import a, b
import a
class K:
    import c
if __name__ == "__main__":
    import d
if TYPE_CHECKING:
    import e
else:
    import f
if False:
    import g
from pkg import sub
try:
    import nowhere.deep
except ImportError:
    pass
""", imports=[("by_plugin", 10, -1), ("a", 10, 2)])
    assert imports(project, "m") == {
        "a": ("eager", 3), "b": ("deferred", 2), "c": ("eager", 5), "d": ("deferred", 7), "e": ("typing", 9),
        "f": ("eager", 11), "g": ("typing", 13), "pkg.sub": ("eager", 14), "pkg": ("implied", 14),
        "nowhere.deep": ("eager", 16), "by_plugin": ("implied", None)}
    assert project.sql("select target from imports where found is not 1") == [("nowhere.deep",)]
    project.write({"m.py": "import b\n"})
    assert imports(project, "m") == {"b": ("eager", 1), "by_plugin": ("implied", None)}


def test_the_source_beside_a_stub_is_what_runs(project):
    project.add("fast", source="import user", path="fast.pyi", imports=[("user", 10, 1)])
    project.add("user", source="import fast")
    project.write({"fast.py": ""})
    project.run("cycles")
    project.write({"fast.py": "import user"})
    assert project.row("cycles", code=1)["modules"] == ["fast", "user"]
    assert project.sql("select path, kind from imports where module = 'fast' and target = 'user'") == [("fast.py", "eager")]
    assert files(project) == {"fast.py": "fast", "fast.pyi": "fast", "user.py": "user"}
    assert [row["path"] for row in project.rows("deps", "fast.py")] == ["fast.py"]
    assert [row["fullname"] for row in project.rows("search", "fast")] == ["fast"]
    assert "not in the cache" not in project.run("status").stdout
    assert "user.py" in project.run("affected", "fast.py").stdout


def test_relative_imports(project):
    project.add("pkg", source="from . import one\n", stem="pkg/__init__")
    project.write({"pkg/one.py": "from .inner.two import x\nfrom .. import above\n",
                   "pkg/inner/__init__.py": "", "pkg/inner/two.py": "from .. import one, name\n"})
    assert imports(project, "pkg") == {"pkg.one": ("eager", 1)}
    assert imports(project, "pkg.one") == {"pkg.inner.two": ("eager", 1), "..": ("eager", 2)}
    assert imports(project, "pkg.inner.two") == {"pkg.one": ("eager", 1), "pkg": ("eager", 1)}


def test_which_files_are_the_projects_and_what_they_are_called(project):
    project.add("app", source="", stem="app/__init__", path="src/app/__init__.py")
    project.add("typed", source="", path="typed.pyi")
    named = {"src/app/new.py": "app.new", "tests/test_a.py": "tests.test_a", "tests/helpers.py": "tests.helpers",
             "tools/app.py": "tools.app", "app.py": "app@py", "typed.py": "typed", "my script.py": "my script",
             "tools/build/make.py": "tools.build.make", "twice.py": "twice@py", "twice/__init__.py": "twice"}
    left_out = [".tox/a.py", "env/a.py", "env/pyvenv.cfg", "node_modules/a.py", "vendor/a.py", "vendor/.git",
                "build/a.py", "dist/a.py", "generated/a.py", "docs/conf.py"]
    project.write(dict.fromkeys([*named, *left_out], ""))
    project.write({"mcidx.ini": "[mcidx]\nexclude = generated, docs/conf.py\n", "tests/test_a.py": "import helpers, typed"})
    (project.root / "loop").symlink_to(".")
    (project.root / ".#lock.py").symlink_to("nobody")
    assert files(project) == {**named, "src/app/__init__.py": "app", "typed.pyi": "typed"}
    assert set(imports(project, "tests.test_a")) == {"tests.helpers", "typed"}
    assert project.sql("select name from modules order by 1") == [("app",), ("typed",)]
    assert project.row("build")["modules"] == 2


def test_imports_find_what_is_in_src_folders_whatever_mypy_called_it(project):
    project.add("x", {"f": function("builtins.int")}, source="def f(): ...", path="src/ns/one/x.py")
    add_library(project, "app")
    project.write({"src/ns/one/z.py": "from . import x", "src/app/__init__.py": "", "src/app/core.py": "",
                   "tests/test_x.py": "from ns.one.x import f\nfrom ns.one import x\nf(), x.f()",
                   "libs/b/src/space/m.py": "", "libs/c/src/space/m.py": "",
                   "libs/a/src/single.py": "", "libs/a/tests/test_a.py": "import single"})
    assert imports(project, "z") == {"x": ("eager", 1)}
    assert imports(project, "tests.test_x")["x"] == ("eager", 1)
    assert project.sql("select target from occurrences where role = 'call'") == [("x.f",), ("x.f",)]
    assert imports(project, "libs.a.tests.test_a") == {"single": ("eager", 1)}
    assert files(project)["src/app/core.py"] == "src.app.core"
    assert [files(project)[f"libs/{lib}/src/space/m.py"] for lib in "bc"] == ["space.m", "libs.c.src.space.m"]
    assert "ns.one" not in project.run("status").stdout


def test_a_file_that_mypy_reached_by_another_path_is_checked(project):
    project.write({"src/a.py": "", "src/b.py": ""})
    (project.root / "link").symlink_to("src")
    project.add("a", path="link/a.py")
    project.add("b", path=str(project.root / "link/../src/b.py"))
    assert project.sql("select path, is_checked, state from files order by 1") == [
        ("src/a.py", 1, "current"), ("src/b.py", 1, "current")]


def test_a_cache_without_its_sources_walks_nothing(project):
    project.add("m", {"x": var()}, imports=[("os", 20, 7)])
    project.write({"unrelated.py": "import m"})
    assert files(project) == {}
    assert project.sql("select path, line from symbols") == [(None, None)]
    assert imports(project, "m") == {"os": ("deferred", 7)}
    project.write({"m.py": ""})
    assert files(project) == {"m.py": "m", "unrelated.py": "unrelated"}


def test_a_query_sees_every_kind_of_change(project):
    def settled():
        age(project.root)
        project.run("build")
        project.run("build")
        assert project.index.with_suffix(".db.watch").exists()

    project.add("m", {"x": var()}, source="x = 1\n\n")
    project.write({"deep/down/a.py": ""})
    settled()
    source = project.root / "m.py"
    before = source.stat()
    source.write_text("\nx = 1\n")
    os.utime(source, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert project.sql("select line, state from symbols join files using (path)") == [(2, "changed")]
    settled()
    (project.root / "deep/down/a.py").rename(project.root / "deep/down/b.py")
    assert set(files(project)) == {"m.py", "deep/down/b.py"}
    project.write({"mcidx.ini": "[mcidx]\nexclude = none\n"})
    settled()
    project.write({"mcidx.ini": "[mcidx]\nexclude = deep\n"})
    assert set(files(project)) == {"m.py"}


def test_a_file_that_is_only_touched_leaves_the_index_alone(project):
    project.add("m", source="x = 1")
    project.run("build")
    before = project.index.stat().st_ino
    (project.root / "m.py").touch()
    project.run("resolve", "m")
    assert project.index.stat().st_ino == before


@pytest.mark.parametrize("content, name", [
    (b"\xef\xbb\xbf# one\r\nx = 1\r\n", "x"), (b"# one\rx = 1", "x"),
    ("# coding: cp1251\nя = 1\n".encode("cp1251"), "я"), ("\nﬁn = 1\n".encode(), "fin")])
def test_any_way_to_save_a_file(project, content, name):
    project.add("m", {name: var()}, source="")
    (project.root / "m.py").write_bytes(content)
    assert project.row("resolve", f"m.{name}")["line"] == 2


def test_what_cannot_be_read_is_listed_and_costs_no_more(project):
    project.add("m", {"x": var()}, source="import a\nprint 'two'\nimport b\nx = 1\n")
    project.add("wide", source="", imports=[("a", 10, 1)])
    (project.root / "wide.py").write_bytes("import a".encode("utf-16"))
    (project.root / os.fsdecode(b"caf\xe9.py")).write_text("import m")
    assert set(imports(project, "m")) == {"a", "b"}
    assert project.row("resolve", "m.x")["line"] == 4
    assert imports(project, "wide") == {"a": ("eager", 1)}
    assert project.sql("select module from imports where target = 'm'") == [("caf\\xe9",)]
    status = json.dumps(project.row("status"))
    assert "m.py:2" in status and "UTF-16" in status


def test_a_library_is_read_only_as_mypy_saw_it(project):
    project.add("app", source="")
    add_library(project, "lib", {"f": function("builtins.int", x="builtins.int")},
                source="class K:\n    import app\ndef f(x): ...\n", imports=[("app", 20, 2)])
    assert project.sql("select path, line from symbols") == [(f"{LIBRARY}/lib.py", 3)]
    assert imports(project, "lib") == {"app": ("eager", 2)}
    project.write({f"{LIBRARY}/lib.py": "def f(x): ...\n"})
    assert project.row("resolve", "lib.f").items() >= {"source": "changed", "line": None}.items()
    project.run("build")
    assert project.sql("select path, line from symbols") == [(None, None)]
    assert imports(project, "lib") == {"app": ("deferred", 2)}
    assert "up to date" in project.run("build").stdout


def test_a_librarys_decorator_follows_the_module_that_it_comes_from(project):
    add_library(project, "lib", {"tools": link("tools"), "K": klass("lib.K")},
                source="import tools\n@tools.mark\nclass K: ...\n")
    for home in "first", "second":
        add_library(project, home, {"mark": symbol({".class": "FuncDef"})}, source="")
        add_library(project, "tools", {"mark": link(f"{home}.mark")}, source="")
        assert project.sql("select target from decorators") == [(f"{home}.mark",)]


def test_a_snapshot_keeps_what_it_read(harbor):
    harbor.run("build", "--db", "s.db")
    before = dump(harbor.root / "s.db"), harbor.rows("api", "harbor", "--db", "s.db")
    errors = harbor.root / "harbor/errors.py"
    errors.write_text("\n" + errors.read_text())
    row = harbor.row("resolve", "harbor.BerthTaken", "--db", "s.db")
    assert (row["source"], row["line"]) == ("changed", None)
    shutil.rmtree(harbor.root / "harbor")
    assert harbor.run("cycles", "--db", "s.db", code=1)
    assert dump(harbor.root / "s.db") == before[0]
    assert [row["name"] for row in harbor.rows("api", "harbor", "--db", "s.db")] == [row["name"] for row in before[1]]


def test_sources_that_come_back_give_lines_to_a_snapshot(harbor):
    hidden = (harbor.root / "harbor").rename(harbor.root.parent / "hidden")
    harbor.run("build", "--db", "s.db")
    hidden.rename(harbor.root / "harbor")
    assert harbor.row("resolve", "harbor.BerthTaken", "--db", "s.db")["line"] == 5
