"""Declarations that are older than their sources give no verdict, and no answer without a word."""
import os
import shutil

import pytest
from support import age, klass, link, var

VERDICTS = [["api", "lib"], ["coverage", "lib"], ["diff", "old.db", ".", "lib"]]


@pytest.fixture
def lib(project):
    project.add("lib", {"x": var()}, source="x: int = 1\n", stem="lib/__init__")
    project.add("lib.part", {"y": var()}, source="y: int = 1\n")
    project.add("other", {"z": var()}, source="z: int = 1\n")
    project.run("build", "--db", "old.db")
    return project


@pytest.mark.parametrize("words", VERDICTS, ids=lambda words: words[0])
def test_a_changed_source_of_the_package_is_refused_by_name(lib, words):
    lib.write({"other.py": "def broken(:"})
    lib.run(*words)
    lib.write({"lib/part.py": "def broken(:"})
    result = lib.run(*words, code=2)
    assert "lib/part.py changed" in result.stderr and "other.py" not in result.stderr and not result.stdout
    lib.write({"lib/part.py": "y: int = 1\n"})
    lib.run(*words)


@pytest.mark.parametrize("words", VERDICTS, ids=lambda words: words[0])
def test_a_link_into_a_deleted_source_is_refused_until_mypy_has_seen_it(lib, words):
    source = "from ._core import v as v\n"
    lib.add("lib._core", {"v": var()}, source="v: int = 1\n")
    lib.add("lib.user", {"v": link("lib._core.v")}, source=source)
    lib.run(*words)
    (lib.root / "lib/_core.py").unlink()
    assert "lib/_core.py (deleted)" in lib.run(*words, code=2).stderr
    lib.add("lib.user", {"v": var()}, source=source)
    lib.run(*words)


def test_other_queries_say_so(lib):
    age(lib.root)
    assert lib.run("search", "y").stderr == ""
    lib.write({"lib/part.py": "w = 1\n"})
    for words in ["search", "z"], ["show", "other"], ["sql", "select 1"], ["build"]:
        assert "lib/part.py changed since mypy ran" in lib.run(*words).stderr


def test_an_edit_that_mypy_will_miss_is_explained(lib):
    lib.write({"lib/part.py": "w: int = 1\n"})
    assert "touch" not in lib.run("api", "lib", code=2).stderr
    os.utime(lib.root / "lib/part.py", (1, 1))
    assert "touch" in lib.run("api", "lib", code=2).stderr


def test_a_snapshot_remembers_and_does_not_look(lib):
    lib.write({"lib/part.py": "w = 1\n"})
    lib.run("build", "--db", "stale.db")
    lib.run("coverage", "lib", "--fail-under", "100", "--db", "old.db")
    lib.write({"lib/part.py": "y: int = 1\n"})
    assert "build the snapshot again" in lib.run("api", "lib", "--db", "stale.db", code=2).stderr
    assert "lib/part.py" in lib.run("diff", "old.db", "stale.db", "lib", code=2).stderr
    lib.run("diff", "stale.db", "old.db", "lib")


def test_an_old_cache_may_be_older_than_the_sources(lib):
    shutil.copytree(lib.cache, lib.root / "before")
    lib.add("lib", {"w": var()}, source="w: int = 22\n", stem="lib/__init__")
    (lib.root / "lib/part.py").unlink()
    broken = {row["name"] for row in lib.rows("diff", "before", ".", "lib", code=1) if row["breaking"]}
    assert broken >= {"lib.x", "lib.part"}


@pytest.mark.parametrize("words", VERDICTS, ids=lambda words: words[0])
def test_an_upgraded_library_is_refused(project, words):
    path = "venv/site-packages/lib.py"
    project.add("lib", {"x": var()}, source="x: int = 1\n", path=path)
    project.run("build", "--db", "old.db")
    age(project.root)
    project.run("build")
    project.write({path: "y: str = ''\n"})
    assert path in project.run(*words, code=2).stderr


def test_the_only_source_is_found_changed_wherever_the_cache_is(project):
    project.cache = project.root.parent / "cache"
    project.add("m", source="x = 1")
    project.write({"m.py": "x = 22"})
    assert "m.py changed" in project.run("api", "m", env={"MYPY_CACHE_DIR": str(project.cache)}, code=2).stderr
    project.run("build", project.cache)
    assert "m.py changed" in project.run("api", "m", code=2).stderr


def test_a_public_file_that_mypy_has_not_checked(lib):
    lib.write({"lib/_private.py": "", "lib/not-a-module.py": "", "lib/part.txt": ""})
    assert lib.run("coverage", "lib", "--fail-under", "100").stderr == ""
    lib.write({"lib/extra/added.py": "def untyped(x): ..."})
    for words in VERDICTS:
        assert "lib/extra/added.py" in lib.run(*words).stderr
    assert "lib/extra/added.py" in lib.run("coverage", "lib", "--fail-under", "100", code=2).stderr
    for record in lib.cache.glob("3.12/lib/part.*"):
        record.unlink()
    assert "has not checked lib/part.py" in lib.run("diff", "old.db", ".", "lib", code=2).stderr


def test_status_lists_what_is_unchecked_and_what_is_not_understood(project):
    project.add("builtins", path="/opt/example/typeshed/stdlib/builtins.pyi")
    project.write({"a.py": "y = 1\nx = = 1\n"})
    findings = [(row["kind"], row["subject"]) for row in project.row("status")["findings"]]
    assert findings == [("missing", "builtins"), ("absent", "a.py"), ("unread", "a.py:2")]
    assert "a.py:2: " in project.run("status").stdout


def test_an_index_whose_cache_is_gone_says_so(lib):
    lib.run("build")
    shutil.rmtree(lib.cache)
    assert "the cache is gone" in lib.run("resolve", "lib.x").stderr


UNSURE = {
    "coverage": ["coverage", "lib", "--fail-under", "100"],
    "diff": ["diff", "old.db", ".", "lib"],
    "undiff": ["diff", ".", "old.db", "lib"],
    "cycles": ["cycles"],
    "why": ["why", "lib.user", "other"],
    "unused": ["unused"],
    "check": ["check"],
    "affected": ["affected", "other.py"],
}


@pytest.mark.parametrize("records, refusing", [
    (["aside.data"], ""),
    (["other.data"], ""),
    (["lib/_core.data"], "coverage diff undiff"),
    (["lib/_core.meta"], "coverage diff undiff"),
    (["base.data"], "coverage diff undiff why unused check"),
    (["aside.data", "aside.meta"], " ".join(UNSURE)),
], ids=str)
def test_an_unreadable_record_stops_the_verdicts_that_it_could_change(lib, records, refusing):
    for name in "base", "aside":
        lib.add(name, path=f"/opt/example/site-packages/{name}.py")
    lib.add("lib._core", source="")
    lib.add("lib.user", source="import base", imports=[("base", 10, 1)])
    lib.write({"mcidx.ini": "[rule r]\nforbid = other.z\n"})
    lib.run("build", "--db", "old.db")
    for record in records:
        lib.put(f"3.12/{record}.json", b"{")
    results = {name: lib.run(*words, code=None) for name, words in UNSURE.items()}
    assert [name for name, result in results.items() if result.returncode == 2] == refusing.split()
    assert all(records[0] in results[name].stderr for name in refusing.split())


def test_a_cycle_may_hide_in_a_record_without_a_source(project):
    project.add("a", imports=[("b", 10, 1)])
    project.add("b", imports=[("a", 10, 1)])
    project.put("3.12/b.data.json", b"{")
    assert "b.data.json" in project.run("cycles", code=2).stderr


def test_a_mistyped_package_is_not_a_failed_threshold(lib):
    assert "lbi" in lib.run("coverage", "lbi", "--fail-under", "100", code=2).stderr


@pytest.mark.parametrize("package, path", [
    ("other", "other.pyi"), ("other", "other/__init__.py"), ("lib", "lib/part.pyi"), ("lib", "lib/part/__init__.py")
])
def test_a_new_file_that_mypy_would_read_instead(lib, package, path):
    lib.write({path: "def untyped(x): ..."})
    assert path in lib.run("api", package).stderr
    assert path in lib.run("coverage", package, "--fail-under", "100", code=2).stderr
    assert path in lib.run("diff", "old.db", ".", package, code=2).stderr


def test_a_changed_base_is_refused_and_a_changed_import_is_named(lib):
    lib.add("lib._base", {"B": klass("lib._base.B")}, source="class B: ...")
    lib.add("lib.face", {"C": klass("lib.face.C", "lib._base.B")}, source="import other")
    lib.write({"other.py": "z = 22"})
    assert "imports other.py" in lib.run("api", "lib.face").stderr
    lib.write({"lib/_base.py": "class B:\n    def untyped(self, x): ..."})
    assert "lib/_base.py" in lib.run("coverage", "lib.face", code=2).stderr
