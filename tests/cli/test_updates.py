"""The right entry for each module, and updates that equal a fresh build."""
import os
import random
import shutil
import time

import pytest
from support import ROOT, Project, age, connect, dump, fingerprint, function, klass, link, module, var


def names(project):
    return {name for (name,) in project.sql("select fullname from symbols")}


def test_the_newest_entry_wins_wherever_it_is(project):
    places = [{}, {"store": "cache.db"}, {"store": "cache.db", "table": "files"}, {"store": "cache.4.db"}]
    for stamp, place in enumerate(places + places, 10):
        project.add("m", {f"v{stamp}": var()}, data_mtime=stamp, version_id=f"1.{30 - stamp}.0", **place)
        assert names(project) == {f"m.v{stamp}"}
    assert project.sql("select count(*), max(is_error) from skipped") == [(3, 0)]
    project.run("build")


def test_a_revived_module_wins_by_its_sources_time(project):
    project.add("m", {"as_package": var()}, stem="m/__init__", data_mtime=20, mtime=20)
    project.add("m", {"as_file": var()}, data_mtime=10, mtime=30)
    assert names(project) == {"m.as_file"}


def test_an_unchanged_entry_in_an_unchanged_store_can_come_back(project):
    project.add("m", {"old": var()}, imports=[("os", 10, 1)], store="cache.db", data_mtime=1)
    project.add("m", {"new": var()}, data_mtime=2)
    age(project.cache)
    assert names(project) == {"m.new"}
    for path in project.cache.glob("3.12/m.*"):
        path.unlink()
    assert names(project) == {"m.old"}
    assert project.sql("select target from imports") == [("os",)]


def test_a_deleted_source_is_dropped_only_beside_a_present_one(project):
    project.add("gone", {"x": var()})
    project.add("far.away", {"x": var()}, path="/opt/example/venv/far/away.py")
    assert names(project) == {"gone.x", "far.away.x"}
    project.add("kept", {"x": var()}, source="x = 1")
    assert names(project) == {"kept.x", "far.away.x"}
    assert "source was deleted" in project.run("resolve", "gone.x", code=1).stderr


def test_a_run_from_a_subfolder_is_kept(project):
    project.add("app", source="")
    project.add("worker", {"x": var()}, source="x = 1")
    (project.root / "service").mkdir()
    (project.root / "worker.py").rename(project.root / "service/worker.py")
    assert project.row("resolve", "worker.x").items() >= {"path": "service/worker.py", "line": 1}.items()


def test_a_moved_module_and_a_build_copy_leave_no_ghost(project):
    project.add("util", {"x": var()}, source="x = 1", data_mtime=1)
    project.add("gone", {"x": var()}, source="x = 2")
    project.add("pkg.util", {"x": var()}, source="x = 1", data_mtime=2)
    project.write({"build/lib/gone.py": "x = 2"})
    for name in "util.py", "gone.py":
        (project.root / name).unlink()
    assert names(project) == {"pkg.util.x"}


def test_only_what_changed_is_decoded(project):
    for name in "abc":
        project.add(name, store="cache.db" if name == "c" else None)
    assert project.row("build")["decoded"] == 3
    project.add("a", {"x": var()})
    assert project.row("build")["decoded"] == 1
    project.add("c", store="cache.db", mtime=7, imports=[("a", 10, 3)])
    assert project.row("build")["decoded"] == 0
    assert project.sql("select module, line from imports") == [("c", 3)]
    assert project.row("build", "--fresh")["decoded"] == 3


@pytest.mark.parametrize("cache", ["mypy-1.19.1", "mypy-2.3.0"])
def test_a_build_with_no_change_writes_nothing(project, cache):
    project.unpack(cache)
    age(project.cache)
    cache_before = fingerprint(project.cache)
    project.run("build")
    assert fingerprint(project.cache) == cache_before
    before = fingerprint(project.root)
    assert project.row("build")["decoded"] == 0
    project.run("resolve", "harbor")
    assert fingerprint(project.root) == before


def test_a_run_of_mypy_that_changes_no_entry_leaves_the_index_alone(harbor):
    harbor.run("build")
    before = harbor.index.stat()
    harbor.put("3.11/@plugins_snapshot.json", {}, "cache.1.db")
    harbor.run("resolve", "harbor")
    assert (harbor.index.stat().st_ino, harbor.index.stat().st_mtime_ns) == (before.st_ino, before.st_mtime_ns)


def random_edit(project, dice, step):
    def some_name():
        return f"m{dice.randrange(8)}" + dice.choice(["", ".a", ".b", ".K", ".K.a"])

    name = f"m{dice.randrange(8)}"
    store = dice.choice([None, None, "cache.db", "cache.1.db"])
    version = dice.choice(["3.11", "3.12"])
    action = dice.choice(["write"] * 5 + ["delete source", "delete record", "damage", "drop store"])
    if action == "write":
        def entry():
            return dice.choice([link(some_name()), var(some_name()), function(some_name(), x=some_name())])

        table = {"a": entry(), "b": entry(), "K": klass(f"{name}.K", some_name(), names={"a": entry()})}
        project.add(name, table, imports=[(some_name(), 10, step)], source=f"# {step}", store=store,
                    stem=dice.choice([name, f"{name}/__init__"]), version=version, data_mtime=dice.randrange(step + 1))
    elif action == "delete source":
        (project.root / f"{name}.py").unlink(missing_ok=True)
    elif action == "delete record":
        (project.cache / version / f"{name}.{dice.choice(['data', 'meta'])}.json").unlink(missing_ok=True)
    elif action == "damage":
        project.put(f"{version}/{name}.{dice.choice(['data', 'meta'])}.json", b"{", store)
    elif store:
        (project.cache / version / store).unlink(missing_ok=True)


@pytest.mark.parametrize("seed", range(4))
def test_updates_equal_a_fresh_build(project, seed):
    dice = random.Random(seed)
    project.add("anchor", source="")
    for step in range(40):
        for _ in range(dice.randint(1, 3)):
            random_edit(project, dice, step)
        updated = project.run("build", "--jobs", dice.randint(1, 4), code=None)
        project.run("build", "--fresh", "--db", "fresh.db", code=updated.returncode)
        assert updated.returncode in (0, 1)
        assert dump(project.index) == dump(project.root / "fresh.db"), step


MODULES = ["a", "b", "pkg", "pkg.c", "pkg.d", "tests.conftest", "tests.helpers"]
# What answers come from, and no view shows.
BEHIND_THE_VIEWS = [
    "SELECT m.python_version, m.name, m.path, m.is_checked FROM module m",
    "SELECT b.fullname, b.kind, b.flags, p.line, p.flags, p.value FROM binding b LEFT JOIN place p ON p.binding_id = b.id",
    "SELECT m.name, x.name FROM sought x LEFT JOIN module m ON m.id = x.module_id",
    "SELECT m.name, x.owner, x.name FROM run_time_name x LEFT JOIN module m ON m.id = x.module_id",
    "SELECT m.name, x.kind, x.names FROM all_step x LEFT JOIN module m ON m.id = x.module_id",
    "SELECT m.name, x.kind, x.items FROM file_mention x LEFT JOIN module m ON m.id = x.module_id",
    "SELECT path, line, reason FROM unread",
]


def random_source(dice):
    def other():
        return dice.choice(MODULES + ["helpers", "missing"])

    def call():
        target = other()
        return f"import {target}\n{target}.make().go()\n"

    statements = [
        call(), call(), f"from {other()} import make as made, K as Base\nmade().go()\n", f"from {other()} import *\n",
        "class K(Base):\n    def go(self, far=1): ...\n", "class K:\n    def go(self): ...\n",
        "@made\ndef make() -> 'K':\n    from . import c\n", "def make() -> Base: ...\n", "K().go(far=2)\n",
        "__all__ = ['K']\n", f"patch('{other()}.K.go')\n", "x = = 1\n", "\n",
        "import sys\nsys.path.insert(0, 'pkg')\n", "def make(): return K()\n", "def make(): return made()\n",
    ]
    return "".join(dice.sample(statements, dice.randrange(len(statements))))


def random_source_edit(project, dice, step):
    def some_path():
        name = dice.choice(MODULES)
        stem = "pkg/__init__" if name == "pkg" else name.replace(".", "/")
        return name, stem, project.root / f"{stem}{dice.choice(['.py'] * 5 + ['.pyi'])}"

    name, stem, path = some_path()
    path.parent.mkdir(exist_ok=True)
    action = dice.choice(["edit"] * 6 + ["check", "check", "delete", "rename"])
    if action == "edit":
        path.write_text(random_source(dice))
    elif action == "check" and path.exists():
        table = {"K": klass(f"{name}.K", "builtins.object", names={"go": function("builtins.object")}),
                 "make": function(f"{dice.choice(MODULES)}.K")}
        project.add(name, table, source=path.read_text().lstrip("\n"), stem=stem, data_mtime=step,
                    path=str(path.relative_to(project.root)))
    elif action == "delete":
        path.unlink(missing_ok=True)
    elif path.exists():
        new = some_path()[2]
        new.parent.mkdir(exist_ok=True)
        path.rename(new)


def everything(index):
    with connect(index) as db:
        return dump(index), [sorted(db.execute(query), key=repr) for query in BEHIND_THE_VIEWS]


@pytest.mark.parametrize("seed", range(4))
def test_updates_after_edits_of_sources_equal_a_fresh_build(project, seed):
    dice = random.Random(seed)
    project.add("anchor", source="")
    project.add("builtins", {"object": klass("builtins.object")}, path="/opt/example/typeshed/stdlib/builtins.pyi")
    targets = set()
    for step in range(60):
        for _ in range(dice.randint(1, 2)):
            random_source_edit(project, dice, step)
        targets.update(project.sql("select target from occurrences where name = 'go' and role = 'call'"))
        project.run("build", "--fresh", "--db", "fresh.db", "--jobs", dice.randint(1, 4))
        assert everything(project.index) == everything(project.root / "fresh.db"), step
    assert len(targets) > 3


def random_maker(dice, modules):
    """A module whose make() has no annotation, so that its result hangs on other modules' bodies."""
    other = dice.choice(modules)
    result = dice.choice(["K()", f"{other}.K()", f"{other}.make()", f"{other}.make()", f"{other}.K().held", f"[{other}.make()][0]"])
    held = dice.choice(["None", f"{other}.K()", f"{other}.make()"])
    return (f"import {', '.join(modules)}\nclass K:\n    def __init__(self): self.held = {held}\n    def go(self): ...\n"
            f"def make(): return {result}\n")


@pytest.mark.parametrize("seed", range(2))
def test_stored_results_of_functions_follow_edits(checked, seed):
    dice = random.Random(seed)
    modules = ["a", "b", "c", "d"]
    users = {f"use_{name}.py": f"import {name}\n{name}.make().go()\n" for name in modules}
    checked.mypy({f"{name}.py": random_maker(dice, modules) for name in modules} | users)
    query = "select path, target from occurrences where name = 'go' and role = 'call' order by 1, 2"
    targets = set()
    for step in range(30):
        edit = {f"{dice.choice(modules)}.py": random_maker(dice, modules)}
        (checked.mypy if step % 10 == 9 else checked.write)(edit)
        targets.update(found := checked.sql(query))
        checked.run("build", "--fresh", "--db", "fresh.db", "--jobs", dice.randint(1, 4))
        assert found == checked.sql(query, "--db", "fresh.db"), step
    assert len(targets) > 2 * len(users)


@pytest.mark.parametrize("content", [b"# coding: nope\n", b"\xff\xfe"])
def test_a_checked_file_may_become_unreadable(checked, content):
    checked.mypy({"a.py": "def f(): ...\n", "b.py": "import a\na.f()\n"})
    checked.run("build")
    (checked.root / "b.py").write_bytes(content)
    assert "could not be read" in checked.run("refs", "a.f").stderr


def test_a_link_may_lose_its_target_just_after_an_edit(bare, tmp_path_factory):
    target = tmp_path_factory.mktemp("elsewhere") / "target.py"
    target.write_text("def linked(): ...\n")
    (bare.root / "link.py").symlink_to(target)
    bare.run("build")
    age(bare.root)
    os.utime(target, (int(time.time()),) * 2)  # Whole seconds, so that it takes two to settle.
    assert bare.sql("select name from definitions") == [("linked",)]
    target.unlink()
    assert bare.sql("select name from definitions") == []


def test_the_thread_count_changes_nothing(project):
    project.unpack("mypy-2.3.0-json-fine")
    for jobs in 1, 7:
        project.run("build", "--jobs", jobs, "--db", f"{jobs}.db")
    assert (project.root / "1.db").read_bytes() == (project.root / "7.db").read_bytes()


def schema_of(index):
    with connect(index) as db:
        return sorted(db.execute("SELECT name FROM sqlite_master")), sorted(map(str, db.execute("SELECT * FROM sqlite_stat1")))


@pytest.fixture(scope="module")
def schema_without_sources(tmp_path_factory):
    project = Project(tmp_path_factory.mktemp("schema") / "project")
    project.add("m")
    project.run("build")
    return schema_of(project.index)


@pytest.mark.parametrize("file_count", [1, 2, 150])
def test_sources_give_one_whole_index_however_they_are_shared_out(checked, schema_without_sources, file_count):
    dice = random.Random(file_count)
    files = {}
    for number in range(file_count):
        other = dice.randrange(number + 1)
        calls = f"    m{other}.f().upper()\n" * dice.choice([1, 5, 400])
        files[f"m{number}.py"] = f"import m{other}\ndef f(): return 'text'\ndef g():\n{calls}"
    checked.mypy(files)
    age(checked.root)  # A store that was just written gets no stamp.
    for jobs in 1, 2, 7:
        checked.run("build", "--jobs", jobs, "--db", f"{jobs}.db")
    assert len({(checked.root / f"{jobs}.db").read_bytes() for jobs in (1, 2, 7)}) == 1
    with connect(checked.root / "7.db") as db:
        assert db.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        users = db.execute("SELECT DISTINCT path FROM occurrences WHERE target = 'builtins.str.upper'")
        assert {path for (path,) in users} == set(files)
    assert schema_of(checked.root / "7.db") == schema_without_sources


def test_the_index_does_not_grow(project):
    sizes = []
    for step in range(40):
        project.add("m", {f"f{i}": function(f"m.Type{step:02}x{i}", x=f"m.Other{step:02}x{i}") for i in range(600)})
        project.run("build")
        sizes.append(project.index.stat().st_size)
    assert max(sizes) < sizes[0] * 1.2
    project.run("build", "--db", "fresh.db")
    assert dump(project.index) == dump(project.root / "fresh.db")


def test_target_kind_follows_mypys_look_up(project):
    project.add("p", {"x": klass("p.x", names={"y": var()}), "f": function("p.x")}, stem="p/__init__")
    project.add("p.x")
    project.add("moved", {"f": link("p.f"), "x": link("p.x")})
    targets = {"a": "p.x", "b": "p.x.y", "c": "moved.f", "d": "moved.x", "e": "p.none"}
    project.add("m", {name: link(target) for name, target in targets.items()})
    assert dict(project.sql("select name, target_kind from cross_refs where module = 'm'")) == {
        "a": "module", "b": None, "c": "function", "d": "module", "e": None
    }


def test_a_query_sees_what_mypy_wrote(project):
    project.add("deep.down.m", {"first": var()})
    project.add("stored", store="cache.db")
    age(project.cache)
    project.run("resolve", "deep.down.m.first")
    assert (project.root / ".mcidx/.gitignore").read_text().endswith("*\n")
    project.add("deep.down.m", {"second": var()})
    age(project.cache / "3.12/deep/down")
    project.run("resolve", "deep.down.m.second")
    project.add("stored", {"third": var()}, store="cache.db")
    project.run("resolve", "stored.third")


def test_a_snapshot_changes_only_by_build(project):
    project.add("m", {"first": var()})
    project.run("build", "--db", "s.db")
    project.add("m", {"second": var()})
    project.run("resolve", "--db", "s.db", "m.first")
    assert project.row("build", "--db", "s.db")["decoded"] == 1
    project.run("resolve", "--db", "s.db", "m.second")
    assert not project.index.parent.exists()


def test_the_index_answers_when_the_cache_is_gone(project):
    project.add("m")
    project.run("build")
    shutil.rmtree(project.cache / "3.12")
    project.run("resolve", "m")
    project.cache.rmdir()
    project.run("resolve", "m")
    assert "is gone" in project.run("build", code=2).stderr


def test_a_copied_project_follows_its_own_cache(project):
    project.add("m", {"first": var()})
    project.run("build")
    shutil.copytree(project.root, project.root.parent / "copy")
    project.add("m", {"second": var()})
    project.run("resolve", "m.first", cwd="../copy")


def test_a_copy_of_the_default_index_is_a_snapshot(harbor):
    harbor.run("build")
    shutil.copy(harbor.index, harbor.root / "copy.db")
    assert harbor.row("resolve", "harbor", "--db", "copy.db")["source"] == "current"
    assert harbor.row("build", "--db", "copy.db")["decoded"] == 0


def test_the_version_that_saw_the_latest_edit_answers(project):
    project.add("m", version="3.12", data_mtime=20, mtime=10)
    project.add("m", version="3.11", data_mtime=15, mtime=30)
    assert project.row("resolve", "m")["python_version"] == "3.11"


def test_the_default_index_follows_the_cache_that_was_named(project):
    project.add("other", source="x = 1")
    project.cache.rename(project.root.parent / "elsewhere")
    project.add("own")
    project.run("build", "../elsewhere")
    result = project.run("resolve", "other")
    assert "the index follows" in result.stderr and result.stdout.endswith("in other.py\n")
    project.run("build", ".")
    assert project.run("resolve", "own").stderr == ""


def test_ways_to_name_a_cache(project):
    project.add("old", version="3.9", data_mtime=9)
    project.add("new", version="3.12", data_mtime=5)
    for cache, count in (".", 2), (".mypy_cache/", 2), (".mypy_cache/3.9", 1):
        assert project.row("build", cache, "--db", "s.db")["modules"] == count
    project.cache.rename(project.root / "moved")
    project.run("resolve", "old", env={"MYPY_CACHE_DIR": "moved"})
    assert "--python 3.12" in project.run("resolve", "new", code=1).stderr
    project.run("resolve", "new", "--python", "3.12")
    assert "It has 3.9, 3.12" in project.run("resolve", "new", "--python", "3.7", code=2).stderr


def test_no_cache_and_an_empty_one_say_how_to_make_one(project):
    assert "Run mypy" in project.run("build", code=2).stderr
    project.put("3.12/@plugins_snapshot.json", module("m"))
    assert "Run mypy" in project.run("resolve", "m", code=2).stderr
    assert not project.index.parent.exists()


def test_what_was_looked_up_ahead_is_dropped_with_a_stale_index(checked):
    """With so many files, other threads check them while the name is looked up."""
    filler = {f"filler/a_module_with_a_long_name_{number}.py": "" for number in range(1000)}
    checked.mypy({"zoo.py": "class A:\n    def go(self) -> None: ...\ndef f(a: A) -> None: a.go()\n"})
    checked.write(filler)
    for _ in range(3):
        assert [row["from"] for row in checked.rows("refs", "zoo.py:2:9", "--relation", "uses")] == ["zoo.f"]
    checked.write({"zoo.py": "class B:\n    def do(self) -> None: ...\ndef g(b: B) -> None: b.do()\n"})
    assert [row["from"] for row in checked.rows("refs", "zoo.py:2:9", "--relation", "uses")] == ["zoo.g"]
