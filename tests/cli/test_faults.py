"""Whatever happens to a build, the index is the old one or the new one, and the cache is untouched."""
import contextlib
import fcntl
import itertools
import os
import resource
import shutil
import signal
import sqlite3
import subprocess
import tempfile
import threading
from pathlib import Path

import pytest
from support import MCIDX, ROOT, SANITIZED, Project, age, connect, dump, fingerprint, var


@pytest.fixture(scope="session")
def fault_library(tmp_path_factory):
    library = tmp_path_factory.mktemp("fault") / "fault.so"
    subprocess.run(["cc", "-shared", "-fPIC", "-o", library, ROOT / "tests/cli/fault.c", "-ldl"], check=True)
    return library


def modules(project):
    if not project.index.exists():
        return None
    return [row[1] for row in dump(project.index)["modules"]]


@pytest.mark.skipif(SANITIZED, reason="a sanitizer must be the first library loaded")
@pytest.mark.parametrize("fault", ["kill", "interrupt", "full"])
@pytest.mark.parametrize("is_update", [False, True], ids=["first-build", "update"])
def test_a_fault_at_any_write_leaves_a_whole_index(project, fault_library, fault, is_update):
    # A shell's background job ignores Ctrl-C, and would pass that on to mcidx.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    project.add("old", store="cache.db")
    saved = project.root / "saved.db"
    if is_update:
        project.run("build")
        shutil.copy(project.index, saved)
    project.add("new", store="cache.db")
    cache = fingerprint(project.cache)
    before = ["old"] if is_update else None
    outcomes = []
    for step in range(1, 1000):
        project.index.unlink(missing_ok=True)
        if is_update:
            shutil.copy(saved, project.index)
        result = project.run("build", code=None, env={"LD_PRELOAD": str(fault_library), "FAULT": f"{fault} {step}"})
        if "FAULT" not in result.stderr:
            break
        if project.index.with_name("index.db-journal").exists():
            assert fault == "kill"
            project.run("status", "--db", project.index)  # Whoever opens it next undoes the half.
            project.index.with_name("index.db-journal").unlink(missing_ok=True)
        outcomes.append(modules(project))
        assert outcomes[-1] in (before, ["new", "old"])
        if fault == "full":
            assert (result.returncode, outcomes[-1]) in ((2, before), (0, ["new", "old"]))
        else:
            assert result.returncode == -(signal.SIGKILL if fault == "kill" else signal.SIGINT)
        assert fault == "kill" or project.litter() == []
        project.run("resolve", "new")
        assert project.litter() == []
    assert len(outcomes) > 5 and before in outcomes
    assert fingerprint(project.cache) == cache


@pytest.mark.skipif(SANITIZED, reason="a sanitizer must be the first library loaded")
def test_ctrl_c_ends_a_build_that_is_about_to_wait_for_another(project, fault_library):
    signal.signal(signal.SIGINT, signal.default_int_handler)
    project.add("m")
    work = project.index.with_name("index.db.mcidx-work")
    work.mkdir(parents=True)
    with (work / "lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        project.run("build", code=-signal.SIGINT, env={"LD_PRELOAD": str(fault_library), "FAULT_AT_LOCK": "1"})


def test_a_query_fails_rather_than_answer_from_old_data(project):
    project.add("m", {"old": var()})
    project.run("build")
    project.add("m")
    result = project.run(
        "resolve", "m.old", code=2, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (20000, 20000))
    )
    assert result.stdout == "" and "out of date" in result.stderr and "too large" in result.stderr
    assert project.litter() == []


def test_builds_and_queries_at_once(harbor):
    for turn in range(4):
        harbor.add(f"m{turn}", version="3.11", path=f"/opt/example/m{turn}.py")
        runs = [harbor.start(*words) for words in [["build", "--fresh"], ["build"], ["resolve", f"m{turn}"]] * 2]
        for run in runs:
            assert (run.communicate()[1], run.returncode) == ("", 0)
    assert harbor.litter() == []
    harbor.run("build", "--db", "fresh.db")
    assert dump(harbor.index) == dump(harbor.root / "fresh.db")


def has_open(process, path):
    with contextlib.suppress(FileNotFoundError):  # a descriptor that closed meanwhile
        return any(link.samefile(path) for link in Path(f"/proc/{process.pid}/fd").iterdir())
    return False


def test_a_waiting_query_does_not_undo_the_choice_of_another_cache(project):
    project.add("other")
    project.cache.rename(project.root / "other_cache")
    project.run("build", "other_cache")
    chosen = project.index.rename(project.root / "chosen.db")
    project.add("own")
    project.run("build", ".")
    project.add("newer")
    workspace = project.root / ".mcidx/index.db.mcidx-work"
    workspace.mkdir()
    with open(workspace / "lock", "w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        query = project.start("resolve", "other")
        while not has_open(query, workspace / "lock"):
            assert query.poll() is None
        chosen.rename(project.index)
    assert query.communicate()[0].startswith("other, a module")


NAMES = "SELECT name FROM modules ORDER BY name"


def test_an_idle_connection_blocks_nothing_and_sees_an_update(harbor):
    harbor.run("build")
    before = harbor.index.stat()
    with connect(harbor.index) as reader:
        count = reader.execute("SELECT count(*) FROM files").fetchall()[0][0]
        harbor.write({"added.py": ""})
        harbor.run("resolve", "added")
        assert reader.execute("SELECT count(*) FROM files").fetchall() == [(count + 1,)]
    assert (harbor.index.stat().st_ino, harbor.index.stat().st_mode) == (before.st_ino, before.st_mode)
    assert harbor.litter() == []


def test_a_transaction_blocks_nothing_and_keeps_its_data(project):
    project.add("old")
    project.run("build")
    with connect(project.index) as reader:
        reader.execute("BEGIN")
        assert reader.execute(NAMES).fetchall() == [("old",)]
        project.add("new")
        project.run("resolve", "new")
        assert reader.execute(NAMES).fetchall() == [("old",)]


def test_a_running_query_keeps_its_data(harbor):
    query = "select s.name, t.name, (select count(*) from files) as n from symbols s, symbols t limit 100000"
    with harbor.start("sql", "--csv", query + "; select count(*) as n from files") as reading:
        count = [reading.stdout.readline() for _ in range(2)][1].rsplit(",", 1)[1]
        harbor.write({"added.py": ""})
        harbor.run("resolve", "added")
        assert reading.communicate()[0].endswith(f"n\n{count}")


def test_another_link_to_the_index_stays_as_it_was(harbor):
    harbor.run("build")
    os.link(harbor.index, harbor.root / "kept.db")
    before = harbor.index.read_bytes()
    harbor.write({"added.py": ""})
    harbor.run("resolve", "added")
    assert (harbor.root / "kept.db").read_bytes() == before


@pytest.mark.skipif(SANITIZED, reason="a sanitizer must be the first library loaded")
def test_sqlite_itself_undoes_an_update_that_was_killed(harbor, fault_library):
    harbor.run("build")
    before, saved = dump(harbor.index), harbor.index.read_bytes()
    harbor.write({"added.py": "def f(): ..."})
    journal = harbor.index.with_name("index.db-journal")
    for step in range(1, 1000):
        harbor.run("build", code=-signal.SIGKILL, env={"LD_PRELOAD": str(fault_library), "FAULT": f"kill {step}"})
        if harbor.index.read_bytes() != saved:
            break
    assert journal.exists()
    harbor.index.chmod(0o644)
    with contextlib.closing(sqlite3.connect(harbor.index)) as db:
        db.execute(NAMES).fetchall()
    assert harbor.index.read_bytes() == saved and dump(harbor.index) == before


@pytest.mark.parametrize("journal", ["DELETE", "WAL"])
def test_a_writer_of_the_store_never_notices_a_build(project, journal):
    project.add("m", store="cache.db")
    stop = threading.Event()
    problems = []

    def write():
        # With no timeout, any lock that a reader held would be an error.
        with contextlib.closing(sqlite3.connect(project.cache / "3.12/cache.db", timeout=0)) as db:
            try:
                db.execute(f"PRAGMA journal_mode = {journal}")
                # A build needs one quiet moment for its copy, and a slow one needs a longer moment.
                pauses = itertools.cycle([0.002] * 100 + [0.1])
                while not stop.wait(next(pauses)):
                    with db:
                        db.execute("INSERT OR REPLACE INTO files2 VALUES ('@noise', 0, randomblob(20000))")
            except sqlite3.Error as error:
                problems.append(error)

    writer = threading.Thread(target=write)
    writer.start()
    try:
        counts = {project.row("build", "--fresh")["modules"] for _ in range(15)}
    finally:
        stop.set()
        writer.join()
    assert (counts, problems) == ({1}, [])
    assert [path.name for path in (project.cache / "3.12").iterdir()] == ["cache.db"]


@pytest.fixture
def unprivileged():
    """A project that mcidx uses as someone whom permissions bind."""
    with tempfile.TemporaryDirectory() as folder:
        os.chmod(folder, 0o755)
        project = Project(Path(folder, "project"))
        project.root.chmod(0o777)
        if os.geteuid() == 0:
            program = shutil.copy(MCIDX, folder)
            project.program = ["setpriv", "--reuid=65534", "--regid=65534", "--clear-groups", program]
        yield project


def test_a_read_only_cache(unprivileged):
    unprivileged.unpack("mypy-2.3.0")
    subprocess.run(["chmod", "-R", "a+rX,a-w", unprivileged.cache], check=True)
    unprivileged.run("resolve", "harbor.Tug")
    unprivileged.run("build", "--fresh")


def test_a_record_is_read_once_its_permissions_allow(unprivileged):
    unprivileged.add("m")
    record = unprivileged.cache / "3.12/m.data.json"
    record.chmod(0)
    age(unprivileged.cache)
    assert "permission denied" in unprivileged.run("build", code=1).stderr
    record.chmod(0o644)
    assert unprivileged.run("resolve", "m").stderr == ""


@pytest.mark.skipif(SANITIZED, reason="a sanitizer needs descriptors of its own")
def test_running_short_of_descriptors_never_costs_a_module(harbor):
    for number in range(20):
        harbor.add(f"m{number}", version="3.11", path=f"/opt/example/m{number}.py")
    codes = set()
    for limit in range(28, 50):
        result = harbor.run(
            "build", "--fresh", "--json", code=None,
            preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_NOFILE, (limit, limit)),
        )
        codes.add(result.returncode)
        assert "too many open files" in result.stderr or '"modules":77' in result.stdout
    assert codes == {0, 2}


def test_db_never_overwrites_another_file(project):
    project.add("m")
    project.write({"notes.txt": "precious"})
    with contextlib.closing(sqlite3.connect(project.root / "other.db")) as db:
        db.execute("CREATE TABLE mine (x)")
    project.run("build", "--db", "newer.db")
    (project.root / "newer.db").chmod(0o644)
    with contextlib.closing(sqlite3.connect(project.root / "newer.db")) as db:
        db.execute("PRAGMA user_version = 999")
    os.mkfifo(project.root / "fifo")
    before = fingerprint(project.root)
    for name, words in [("notes.txt", "not an mcidx index"), ("other.db", "not an mcidx index"),
                        ("newer.db", "newer mcidx"), ("fifo", "not a regular file")]:
        assert words in project.run("build", "--db", name, code=2).stderr
        assert words in project.run("resolve", "m", "--db", name, code=2).stderr
    assert "inside the cache" in project.run("build", "--db", ".mypy_cache/3.12/x.db", code=2).stderr
    assert "no index at" in project.run("resolve", "m", "--db", "typo.db", code=2).stderr
    assert fingerprint(project.root) == before


def test_the_index_is_read_only_and_private_as_the_umask_says(project):
    project.add("m")
    project.run("build", umask=0o027)
    assert project.index.stat().st_mode & 0o777 == 0o440


def test_a_damaged_default_index_is_made_again(project):
    project.add("m")
    project.run("build")
    project.index.chmod(0o644)
    os.truncate(project.index, 20000)
    project.run("resolve", "m")


def test_a_shells_side_files_do_not_reach_a_new_index(project):
    project.add("m")
    project.run("build")
    project.write({".mcidx/index.db-journal": "stale", ".mcidx/index.db-wal": "stale"})
    project.run("build", "--fresh")
    assert project.litter() == []
