"""resolve and status."""
import hashlib
import os

import pytest
from support import link, mypy_release, var


@pytest.mark.parametrize(
    "name, definition, kind, vias",
    [
        ("typing.Dict", "builtins.dict", "class", ["alias"]),
        ("dict.get", "builtins.dict.get", "method", []),
        ("harbor.schedule.Dict", "builtins.dict", "class", ["cross_ref", "alias"]),
        ("harbor.Tug.moor", "harbor._vessels.Vessel.moor", "method", ["cross_ref", "inherited"]),
        ("harbor.Berth.Limits.length", "harbor.berths.Berth.Limits.length", "attribute", ["cross_ref"]),
        ("harbor._vessels.Boat.draught", "harbor._vessels.Vessel.draught", "property", ["alias"]),
        ("harbor._vessels.Cargo", "harbor._vessels.Cargo", "alias", []),
        ("harbor._vessels.Cargo.get", "builtins.dict.get", "method", ["alias"]),
        ("harbor.schedule.LOG", "harbor.schedule.LOG", "variable", []),
        ("harbor._signals.høyde", "harbor._signals.høyde", "variable", []),
        ("os.path", "os.path", "module", ["cross_ref"]),
    ],
)
def test_names_resolve_as_in_python(harbor, name, definition, kind, vias):
    row = harbor.row("resolve", name)
    assert (row["status"], row["definition"], row["kind"]) == ("resolved", definition, kind)
    assert [hop["via"] for hop in row["hops"]] == vias


def test_an_alias_of_an_alias_is_followed_only_to_a_class(checked):
    checked.mypy({"m.py": """
        from typing import NamedTuple, Union
        class Point(NamedTuple):
            x: int
        Spot = Point
        Either = Union[int, str]
        Again = Either
    """})
    assert [row["definition"] for row in checked.rows("resolve", "m.Spot", "m.Again")] == ["m.Point", "m.Again"]


def test_an_attribute_hides_a_submodule(harbor):
    row = harbor.row("resolve", "harbor.schedule")
    assert (row["definition"], row["also"]) == ("harbor.schedule.schedule", "harbor.schedule")


@pytest.mark.parametrize(
    "typed",
    [" harbor.Tug.tow\r\n", "`harbor.Tug.tow()`", "“harbor.Tug.tow”", "harbor:Tug.tow", "harbor::Tug::tow",
     "\ufeffharbor.Tug.tow(other, to)"],
)
def test_names_as_people_paste_them(harbor, typed):
    assert harbor.row("resolve", typed)["definition"] == "harbor._vessels.Tug.tow"


@pytest.mark.parametrize(
    "name, words",
    [
        ("harbor.Fery", "Did you mean harbor.Ferry?"),
        ("harbour.Tug", "Did you mean harbor.Tug?"),
        ("Tug.tow", "harbor._vessels.Tug.tow"),
        ("harbor.Tug.mor", "Did you mean harbor.Tug.moor?"),
        ("tide_tables.Tide", "harbor.schedule imports tide_tables, but mypy did not find it"),
        ("harbor.schedule.LOG.upper", "on its type, str"),
        ("harbor/none.py", "no module in the index has that source"),
        ("", "no module or builtin"),
    ],
)
def test_a_miss_is_explained(harbor, name, words):
    result = harbor.run("resolve", "harbor", name, code=1)
    assert result.stdout == "harbor, a module in harbor/__init__.py\n"
    assert words in " ".join(result.stderr.split())


def test_a_link_out_of_the_cache_dangles(project):
    project.add("m", {"x": link("far.x")})
    row = project.row("resolve", "m.x.y", code=1)
    assert (row["status"], row["hops"]) == ("dangling", [{"name": "far.x", "via": "cross_ref"}])
    assert project.row("status")["dangling"] == 1


def test_a_line_is_that_of_the_source_as_it_is_now(harbor):
    def state():
        row = harbor.row("resolve", "harbor.BerthTaken")
        return row["source"], row["line"], harbor.row("status")["changed"]

    source = harbor.root / "harbor/errors.py"
    os.utime(source, (1, 1))
    assert state() == ("current", 5, 0)
    source.write_text("\n" + source.read_text())
    assert state() == ("changed", 6, 1)
    assert "harbor.errors" in harbor.run("status").stdout
    harbor.run("build", "--db", "s.db")
    source.unlink()
    row = harbor.row("resolve", "harbor.BerthTaken", "--db", "s.db")
    assert (row["source"], row["line"]) == ("missing", None)


@pytest.mark.parametrize("digest", ["md5", "sha1", "sha256"])
def test_every_digest_that_mypy_has_used(project, digest):
    project.add("m", {"x": var()}, source="x = 1", hash=hashlib.new(digest, b"x = 1").hexdigest())
    assert project.row("resolve", "m.x")["source"] == "current"


def test_paths_work_from_a_subfolder(harbor):
    assert harbor.run("resolve", "harbor.HarborError", cwd="harbor").stdout.endswith(" errors.py:1\n")
    assert harbor.row("resolve", "../errors.py", cwd="harbor/tariffs")["definition"] == "harbor.errors"


@pytest.mark.skipif(mypy_release() > (1, 18), reason="a later mypy caches modules that have errors")
def test_status_tells_users_that_their_faulty_code_is_missing(checked):
    checked.mypy({"good.py": "x = 1", "bad.py": "x: str = 1", "user.py": "import bad"})
    findings = checked.row("status")["findings"]
    assert [row["subject"] for row in findings if row["kind"] == "absent"] == ["bad.py", "user.py"]
    assert checked.row("resolve", "bad.x")["line"] == 1  # from the source
    for words in ["status"], ["resolve", "bad.missing"]:
        result = checked.run(*words, code=None)
        assert "caches no module that has an error" in " ".join((result.stdout + result.stderr).split())


def test_status_has_a_row_for_each_version(project):
    project.add("a", imports=[("b", 10, 1)], version="3.9", version_id="1.5.1")
    project.add("a", version="3.12")
    project.add("a", version="3.12", store="cache.db")
    keys = "python_version", "modules", "skipped", "uncached", "mypy_versions"
    assert [[row[key] for key in keys] for row in project.rows("status")] == [
        ["3.9", 1, 0, 1, ["1.5.1"]], ["3.12", 1, 1, 0, ["1.19.1"]]
    ]
