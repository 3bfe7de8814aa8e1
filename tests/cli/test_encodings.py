"""Every layout and spelling of a cache gives the same, right rows."""
import json
import shutil
import sqlite3

import pytest
from support import Project, dump, module, symbol, table, var


@pytest.mark.parametrize(
    "first, second", [("mypy-1.19.1", "mypy-1.19.1-binary"), ("mypy-2.3.0-json-fine", "mypy-2.3.0")]
)
def test_json_and_binary_give_the_same_rows(tmp_path, first, second):
    dumps = []
    for name in first, second:
        project = Project(tmp_path / name)
        project.unpack(name)
        project.run("build")
        dumps.append(dump(project.index, leave_out={"uses", "skipped"}))
    assert all(dumps[0].values())
    assert dumps[0] == dumps[1]


@pytest.mark.parametrize("cache", ["mypy-1.19.1", "mypy-2.3.0"])
def test_types_and_values_read_as_python(project, cache):
    project.unpack(cache)
    rows = project.sql("select name, coalesce(value, type) from symbols where module = 'harbor._signals'")
    assert dict(rows).items() >= {
        "DROPS_IN_THE_SEA": "26640000000000000000000000",
        "DEPTH": "-11034",
        "KNOT": "1.852",
        "HORIZON": "inf",
        "HORN": '"it\'s \\x1b[1mloud\\x00 ⚓"',
        "Light": "Literal['red'] | Literal[2] | Literal[True] | Literal[b'\\xff']"
        " | Literal[harbor._vessels.Flag.GHANA]",
        "Tree": "int | list[harbor._signals.Tree]",
        "høyde": "tuple[()]",
        "__call__": "(self, _1: str, /, *, urgent: bool = ...) -> None",
        "relayed": "(send: Callable[Concatenate[harbor._signals.Radio, P], R]) -> Callable[P, R]",
        "convoy": "(*ships: *Ts) -> tuple[harbor._vessels.Tug, *Ts]",
        "is_tug": "(vessel: harbor._vessels.Vessel) -> TypeGuard[harbor._vessels.Tug]",
        "charge": "(kind: type[harbor._vessels.Vessel], on_done: Callable[..., Any],"
        " **rate: Unpack[harbor.tariffs._table.Rate]) -> Never",
    }.items()


def test_views_describe_the_package(harbor):
    def names(flag):
        return {name for (name,) in harbor.sql(f"select qualname from symbols where module glob 'harbor*' and {flag}")}

    assert names("is_abstract") == {"Vessel", "Vessel.capacity", "Radio"}
    assert names("is_async") == {"Tug.tow"}
    assert names("is_enum") == {"Flag"}
    assert names("is_dataclass") == {"Manifest"}
    assert names("is_protocol") == {"Radio"}
    assert names("deprecation = 'use hourly' and is_deprecated") == {"daily"}
    assert names("is_synthetic and kind = 'class'") == {"Receipt@51"}
    assert harbor.sql(
        "select name, kind, has_default, type from parameters where qualname = 'Tug.tow' order by position"
    ) == [
        (None, "positional_only", 0, "harbor._vessels.Tug"),
        (None, "positional_only", 0, "harbor._vessels.Vessel"),
        ("to", "positional", 0, "harbor._vessels.Position"),
    ]
    assert harbor.sql("select return_type from signatures where qualname = 'Berth.fee'") == [("int",), ("float",)]
    assert harbor.sql("select name, is_required from typeddict_keys where qualname = 'Rate'") == [
        ("amount", 1), ("discount", 0), ("season", 1)
    ]
    assert set(harbor.sql("select role, target from type_refs where qualname = 'Vessel.moor'")) == {
        ("parameter", "harbor.berths.Berth"), ("parameter", "harbor._vessels.Vessel")
    }
    assert harbor.sql("select role, cause from any_types where qualname = 'Manifest.notes'") == [("type", "bare_generic")]
    assert dict(harbor.sql("select name, origin from modules where name in ('os', 'harbor')")) == {
        "os": "stdlib", "harbor": "project"
    }
    assert harbor.sql("select module, line, code from diagnostics where severity = 'error'") == [
        ("harbor.schedule", 4, "import-not-found")
    ]


def reverse_keys(value):
    if isinstance(value, dict):
        return {key: reverse_keys(value[key]) for key in reversed(value)}
    return [reverse_keys(item) for item in value] if isinstance(value, list) else value


@pytest.mark.parametrize(
    "respell",
    [
        lambda value: json.dumps(value, indent=2),
        lambda value: json.dumps(value, indent="\t").replace("\n", "\r\n") + "\r\n",
        lambda value: json.dumps(reverse_keys(value)),
        lambda value: "\ufeff" + json.dumps(value, ensure_ascii=False),
    ],
    ids=["pretty", "crlf", "key-order", "bom-and-raw-utf8"],
)
def test_json_spelling_does_not_matter(project, respell):
    project.unpack("mypy-1.19.1")
    project.run("build", "--db", "before.db")
    for path in project.cache.glob("3.11/harbor/**/*.json"):
        path.write_bytes(respell(json.loads(path.read_bytes())).encode())
    project.run("build", "--db", "after.db")
    assert dump(project.root / "after.db") == dump(project.root / "before.db")


@pytest.mark.parametrize("table_name, separator", [("files", "/"), ("files2", "\\")])
def test_a_store_gives_the_rows_of_a_tree(project, table_name, separator):
    project.unpack("mypy-1.19.1")
    project.run("build", "--db", "tree.db")
    folder = project.cache / "3.11"
    records = {str(path.relative_to(folder)): path.read_bytes() for path in folder.rglob("*.json")}
    shutil.rmtree(folder)
    for name, content in records.items():
        project.put("3.11/" + name.replace("/", separator), content, "cache.db", table_name)
    project.run("build", "--db", "store.db")
    assert dump(project.root / "store.db") == dump(project.root / "tree.db")


def test_rows_that_are_only_in_the_log_are_read(project):
    project.add("old", store="cache.0.db")
    writer = sqlite3.connect(project.cache / "3.12/cache.0.db")
    writer.execute("PRAGMA journal_mode = WAL")
    with writer:
        writer.execute("INSERT INTO files2 VALUES ('new.data.json', 0, ?)", (json.dumps(module("new")).encode(),))
    writer.execute("INSERT INTO files2 VALUES ('late.data.json', 0, ?)", (json.dumps(module("late")).encode(),))
    assert project.sql("select name from modules order by name") == [("new",), ("old",)]
    writer.close()


def test_spellings_of_early_releases(project):
    unannotated = {".class": "AnyType", "type_of_any": "unannotated"}
    callable = {".class": "CallableType", "arg_types": [unannotated], "arg_kinds": [0], "arg_names": ["x"],
                "ret_type": {".class": "NoneTyp"}, "variables": [{".class": "TypeVarDef", "name": "m.T"}]}
    point = {".class": "TupleType", "items": ["builtins.int"], "fallback": "m.Point"}
    project.add("m", version="2.7", path="C:\\Python27\\Lib\\site-packages\\m.py", names={
        "f": symbol({".class": "FuncDef", "arg_names": ["x"], "arg_kinds": [0], "type": callable, "flags": ["is_abstract"]}),
        "Old": {".class": "SymbolTableNode", "kind": "TypeAlias", "type_override": "builtins.str"},
        "nothing": {".class": "SymbolTableNode", "kind": "UnboundImported"},
        "p": var(point),
    })
    assert project.sql("select python_version, origin from modules") == [("2.7", "third_party")]
    assert set(project.sql("select name, kind, type, is_abstract from symbols")) == {
        ("f", "function", "(x) -> None", 1), ("Old", "alias", "str", 0), ("p", "variable", "m.Point", 0)
    }


def test_data_without_a_meta_is_indexed(project):
    project.put("3.9/a/b.data.json", module("a.b", {"x": var()}))
    assert project.sql("select name, mypy_version from modules") == [("a.b", None)]
    assert project.row("resolve", "a.b.x")["definition"] == "a.b.x"


def test_diagnostics_as_mypy_1_19_0_printed_them(project):
    project.add("m", version_id="1.19.0", error_lines=[
        "C:\\m.py:3:5:3:9: error: Bad: very  [misc]", "    x = 1", "m.py: note: In function f:"
    ])
    assert project.sql("select line, column_offset, severity, code, message from diagnostics") == [
        (3, 4, "error", "misc", "Bad: very"), (None, None, "note", None, "In function f:")
    ]


def test_a_leftover_err_does_not_speak_for_a_newer_meta(project):
    project.add("m", version_id="2.3.0")
    for suffix in "err", "meta_ex":
        project.put(f"3.12/m.{suffix}.json", {"error_lines": [["m.py", 1, 0, 1, 1, "error", suffix, None]]})
    assert project.sql("select message from diagnostics") == [("meta_ex",)]
    project.add("m", version_id="1.20.0")
    assert project.sql("select message from diagnostics") == [("err",)]


def test_an_unknown_key_is_ignored(project):
    project.put("3.12/m.data.json", {**module("m", {"x": var(novelty=[{"a": table({})}])}), "novelty": 1})
    assert project.sql("select type from symbols") == [("int",)]
