"""An index of each released format opens whole, and is left as it is."""
import contextlib
import json
import lzma
import shutil
import sqlite3

import pytest
from support import ROOT, connect

SAMPLES = sorted(ROOT.glob("tests/cli/format-*.db.xz"))
FORMAT_1 = ROOT / "tests/cli/format-1.db.xz"


def unpack(sample, path):
    path.parent.mkdir(exist_ok=True)
    with lzma.open(sample) as stored:
        path.write_bytes(stored.read())
    return path


@pytest.mark.parametrize("sample", SAMPLES, ids=lambda sample: sample.name)
def test_every_row_of_every_view_is_there(project, sample):
    index = unpack(sample, project.root / "old.db")
    before = index.read_bytes()
    with connect(index) as db:
        views = [name for (name,) in db.execute("SELECT name FROM sqlite_master WHERE type = 'view' AND name NOT GLOB '_*'")]
        for view in views:
            stored = db.execute(f"SELECT * FROM {view}")
            columns = ", ".join(column[0] for column in stored.description)
            found = project.sql(f"SELECT {columns} FROM {view}", "--db", index)
            assert sorted(found, key=json.dumps) == sorted(stored, key=json.dumps), view
    assert "symbols" in views
    assert index.read_bytes() == before
    assert [path.name for path in project.root.iterdir()] == ["old.db"]


@pytest.mark.parametrize("sample", SAMPLES, ids=lambda sample: sample.name)
def test_a_snapshot_does_not_differ_from_its_own_cache(harbor, sample):
    unpack(sample, harbor.root / "old.db")
    assert harbor.row("show", "harbor.Tug.moor", "--db", "old.db")["import_as"] == "harbor.Vessel.moor"
    assert harbor.run("diff", "old.db", ".", "harbor").stdout == ""
    assert harbor.run("diff", ".", "old.db", "harbor").stdout == ""


def test_nothing_is_said_of_sources_beside_format_1(project):
    project.unpack("mypy-2.3.0")
    shutil.rmtree(project.root / "harbor", ignore_errors=True)
    unpack(FORMAT_1, project.root / "old.db")
    result = project.run("diff", "old.db", ".", "harbor")
    assert (result.stdout, result.stderr) == ("", "")


def test_a_migrated_index_gives_lines_while_the_source_is_what_mypy_read(harbor):
    index = unpack(FORMAT_1, harbor.root / "old.db")
    with contextlib.closing(sqlite3.connect(index)) as db, db:
        db.execute("UPDATE build SET source_base = ?", [str(harbor.root)])
    assert harbor.row("resolve", "harbor.BerthTaken", "--db", index)["line"] == 5
    errors = harbor.root / "harbor/errors.py"
    errors.write_text("\n" + errors.read_text())
    assert harbor.row("resolve", "harbor.BerthTaken", "--db", index)["line"] is None


def test_a_migrated_index_cannot_be_written(project):
    unpack(FORMAT_1, project.root / "old.db")
    assert "only reads" in project.run("sql", "delete from binding", "--db", "old.db", code=2).stderr


def test_building_a_snapshot_again_gives_it_the_current_format(harbor):
    index = unpack(FORMAT_1, harbor.root / "old.db")
    harbor.run("build", ".", "--db", index)
    assert harbor.sql("select line from symbols where fullname = 'harbor._vessels.Vessel.moor'", "--db", index) == [(39,)]


def test_a_default_index_of_format_1_is_kept_while_its_cache_is_gone(project):
    before = unpack(FORMAT_1, project.index).read_bytes()
    assert project.row("resolve", "harbor.HarborError")["status"] == "resolved"
    assert project.row("status")["has_cache"] is False
    project.run("build", code=2)
    assert project.index.read_bytes() == before
