"""What the views say of declarations does not depend on luck."""
import subprocess
from pathlib import Path

import pytest
from support import MCIDX, connect, dump, klass, link, var

FLAGGED = """
    import abc, dataclasses, enum
    from typing import Final, NamedTuple, Protocol, TypedDict, final
    told: int = 1
    inferred = [told]
    _private: int
    @final
    class Closed:
        @staticmethod
        def static() -> None: ...
        @classmethod
        def shared(cls) -> None: ...
        async def later(self) -> None: ...
    class Open(abc.ABC):
        @abc.abstractmethod
        def hole(self) -> None: ...
    class Shape(Protocol): ...
    class Colour(enum.Enum): ...
    class Point(NamedTuple): ...
    class Keys(TypedDict): ...
    @dataclasses.dataclass
    class Record:
        size: int
    """


def test_each_flag_marks_just_its_symbols(checked):
    checked.mypy({"m.py": FLAGGED})
    rows = checked.rows("sql", "select * from symbols where module = 'm' and parent is not 'm.Point'"
                        " and (name not glob '__*' or name = '__init__' or qualname = '__name__') and name <> '_DT'")
    marked = {flag: {row["qualname"] for row in rows if row[flag]} for flag in rows[0] if flag.startswith("is_")}
    assert {row["qualname"] for row in rows} - marked.pop("is_public") == {"_private", "__name__"}
    assert marked == {
        "is_synthetic": {"__name__"}, "is_inferred": {"inferred"}, "is_abstract": {"Open", "Open.hole"},
        "is_final": {"Closed"}, "is_async": {"Closed.later"}, "is_static": {"Closed.static"},
        "is_classmethod": {"Closed.shared"}, "is_generated": {"Record.__init__"}, "is_deprecated": set(),
        "is_protocol": {"Shape"}, "is_enum": {"Colour"}, "is_dataclass": {"Record"}, "is_namedtuple": {"Point"},
        "is_typeddict": {"Keys"},
    }


def test_what_only_behaves_as_a_dataclass_is_none(project):
    def record(*mro, **fields):
        made = klass(*mro)
        made["node"].update({"metadata": {"dataclass": {"frozen": False}}, **fields})
        return made

    transformer = {"metadata": {}, "dataclass_transform_spec": {"eq_default": True}}
    project.add("lib", {"Meta": record("lib.Meta", **transformer), "SubMeta": klass("lib.SubMeta", "lib.Meta"),
                        "Base": record("lib.Base", **transformer)})
    project.add("m", {"Real": record("m.Real"), "ByBase": record("m.ByBase", "lib.Base"),
                      "ByMeta": record("m.ByMeta", metaclass_type="lib.SubMeta")})
    assert project.sql("select fullname from symbols where is_dataclass") == [("m.Real",)]


def test_signatures_keep_their_order_whatever_the_plan(harbor):
    harbor.run("build")
    query = "select fullname, type from symbols where kind in ('function', 'method') order by 1, 2"
    with connect(harbor.index) as db:
        expected = db.execute(query).fetchall()
        db.execute("PRAGMA reverse_unordered_selects = ON")
        assert db.execute(query + " ").fetchall() == expected
    assert any(text.startswith("Overload[") for _, text in expected)


def test_sql_follows_a_link_as_resolve_does(project):
    def kinds():
        by_sql = dict(project.sql("select name, target_kind from cross_refs where module = 'user'"))
        assert by_sql == {name: project.row("resolve", f"user.{name}", code=None)["kind"] for name in by_sql}
        return by_sql

    inner = {"Inner": klass("new.Outer.Inner"), "size": var()}
    project.add("user", {"moved": link("old.Outer.Inner"), "twice": link("old.Outer"), "nested": link("new.Outer.size"),
                         "loop": link("old.loop"), "later": link("later.x")})
    project.add("old", {"Outer": link("new.Outer"), "loop": link("user.loop")})
    project.add("new", {"Outer": klass("new.Outer", names=inner)})
    assert kinds() == {"moved": "class", "twice": "class", "nested": "attribute", "loop": None, "later": None}
    assert "user.moved" not in project.run("status").stdout

    project.add("later", {"x": link("new.Outer")})
    project.add("new", {"Outer": var()})
    assert kinds() == {"moved": None, "twice": "variable", "nested": None, "loop": None, "later": "variable"}
    project.run("build", "--db", "fresh.db")
    assert dump(project.index) == dump(project.root / "fresh.db")


@pytest.mark.parametrize("cache", ["mypy-1.19.1", "mypy-2.3.0"])
def test_every_stored_type_reads_back(project, cache):
    project.unpack(cache)
    project.run("build")
    done = subprocess.run([Path(MCIDX).parent / "tests/bench/round_trip", project.index], capture_output=True, text=True)
    assert (done.returncode, done.stdout) == (0, "")
    assert not done.stderr.startswith("0 of 0 ")
