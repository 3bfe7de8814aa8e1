"""Where an entry's source is: no ghosts, and no checkout that goes unrecognized."""
import hashlib
import os
import shutil

import pytest
from support import age, dump, var


def text_of(name):
    return f"x = '{name}'\n"


def cache(project, files, written_at="", found_at=""):
    """Cache each path's module as if mypy had read it under `written_at`; its file is at `found_at`."""
    for path, name in files.items():
        text = text_of(name)
        written = (written_at + path).replace("/", "\\") if ":" in written_at else written_at + path
        project.write({found_at + path: text})
        project.add(name, {"x": var()}, path=written, size=len(text), hash=hashlib.sha1(text.encode()).hexdigest())


def live(project, *words):
    return {name for (name,) in project.sql("select name from modules", *words)}


def places(project):
    return dict(project.sql("select module, path from symbols where line = 1 and module in (select name from modules)"))


LIB = {"lib/__init__.py": "lib", "lib/leaf.py": "lib.leaf", "lib/stem.py": "lib.stem"}


@pytest.mark.parametrize("copy", ["worktrees/fix", "tests", "backup/old/deep"])
@pytest.mark.parametrize("victim, gone", [
    ("lib/leaf.py", {"lib.leaf"}), ("lib", set(LIB.values())), ("tool.py", {"tool"}), ("scripts", {"job"})
])
def test_a_copy_keeps_nothing_alive(project, copy, victim, gone):
    files = {**LIB, "app.py": "app", "tool.py": "tool", "scripts/job.py": "job"}
    cache(project, files)
    project.write({f"{copy}/{path}": text_of(name) for path, name in files.items()})
    path = project.root / victim
    shutil.rmtree(path) if path.is_dir() else path.unlink()
    assert live(project) == set(files.values()) - gone
    assert set(project.sql("select module, code from skipped")) == {(name, "deleted") for name in gone}
    for name in gone:
        project.run("resolve", name, code=1)


def test_a_query_notices_a_deleted_folder(project):
    cache(project, {**LIB, "scripts/job.py": "job"})
    project.run("resolve", "job")
    shutil.rmtree(project.root / "scripts")
    assert "source was deleted" in project.run("resolve", "job", code=1).stderr


def test_ghosts_leave_a_snapshot_and_a_diff_wherever_the_cache_is(project):
    project.write({"mypy.ini": "[mypy]\ncache_dir = var/mypy\n"})
    project.cache = project.root / "var/mypy"
    cache(project, LIB)
    project.run("build", "--db", "old.db")
    shutil.copytree(project.cache, project.root.parent / "saved")
    (project.root / "lib/leaf.py").unlink()
    for new in ".", "var/mypy", "../saved":
        assert "lib.leaf" in project.run("diff", "old.db", new, "lib", code=1).stdout
    project.run("build", "--db", "new.db")
    assert "lib.leaf" not in live(project, "--db", "new.db")
    for cache_named in ["../saved"], []:
        project.run("build", *cache_named, "--db", "saved.db")
        assert "lib.leaf" in live(project, "--db", "saved.db")


def test_runs_from_subfolders_are_placed_whole(project):
    cache(project, LIB, found_at="one/")
    cache(project, {"app.py": "app", "gone.py": "gone", "tool.py": "tool"}, found_at="two/")
    project.write({"one/lib/leaf.py": "x = 'edited since'"})
    (project.root / "two/gone.py").unlink()
    assert places(project) == {
        "lib": "one/lib/__init__.py", "lib.leaf": "one/lib/leaf.py", "lib.stem": "one/lib/stem.py",
        "app": "two/app.py", "tool": "two/tool.py",
    }
    assert project.row("status")["changed"] == 1


@pytest.mark.parametrize("there", ["/opt/example/shop/", "C:/Users/Ada Lovelace/shop/"])
def test_absolute_paths_from_another_machine_find_the_checkout(project, there):
    files = {**{f"src/{path}": name for path, name in LIB.items()}, "scripts/job.py": "job", "old/gone.py": "gone"}
    cache(project, files, written_at=there)
    project.write({f"worktrees/fix/{path}": text_of(name) for path, name in files.items()})
    project.write({"scripts/job.py": "x = 'edited since'", "src/lib/stem.py": "x = 'edited since'"})
    shutil.rmtree(project.root / "old")
    del files["old/gone.py"]
    assert places(project) == {name: path for path, name in files.items()}
    status = project.row("status")
    assert (status["changed"], status["missing"], status["outdated"]) == (2, 0, 1)
    project.run("build", "--fresh", "--db", "fresh.db")
    assert dump(project.index) == dump(project.root / "fresh.db")


def test_a_deleted_module_with_an_absolute_path_goes_by_the_rest_of_its_package(project):
    cache(project, LIB)
    project.add("lib.gone", path="/opt/example/shop/lib/gone.py")
    assert project.sql("select module, code from skipped") == [("lib.gone", "deleted")]


def test_a_checkout_that_is_itself_the_package_is_found_under_any_name(project):
    cache(project, {"__init__.py": "shop", "cart.py": "shop.cart"}, written_at="/opt/example/shop/")
    assert places(project) == {"shop": "__init__.py", "shop.cart": "cart.py"}


@pytest.mark.parametrize("cached, now", [("\r\n", "\n"), ("\n", "\r\n")])
def test_other_line_endings_are_no_change(project, cached, now):
    project.add("m", {"x": var()}, source=f"y = 1{cached}x = 2{cached}")
    (project.root / "m.py").write_bytes(f"y = 1{now}x = 2{now}".encode())
    assert project.row("resolve", "m.x").items() >= {"line": 2, "source": "current"}.items()
    assert project.run("api", "m").stderr == ""
    (project.root / "m.py").write_bytes(f"y = 1{now}x = 3{now}".encode())
    project.run("api", "m", code=2)


def test_a_copied_project_has_its_own_files_though_the_first_are_still_there(project):
    cache(project, {"app.py": "app"})
    cache(project, LIB, written_at=f"{project.root}/")
    copy = shutil.copytree(project.root, project.root.parent / "copy")
    (copy / "lib/leaf.py").unlink()
    assert project.row("resolve", "lib.stem.x", cwd=copy)["path"] == "lib/stem.py"
    project.run("resolve", "lib.leaf", cwd=copy, code=1)


def test_a_path_through_a_link_is_the_projects(project):
    (project.root.parent / "link").symlink_to(project.root)
    cache(project, {"app.py": "app"})
    cache(project, LIB, written_at=f"{project.root.parent}/link/")
    assert project.sql("select distinct origin from modules") == [("project",)]


def test_a_package_outside_the_project_is_not_the_projects(project):
    project.add("helper", path="/opt/example/editor/libs/helper.py")
    assert project.sql("select origin from modules") == [("project",)]
    cache(project, {"app.py": "app"})
    cache(project, {"../shared/common.py": "common"})
    project.write({"vendor/common.py": text_of("common")})
    assert dict(project.sql("select name, origin from modules")) == {
        "app": "project", "helper": "third_party", "common": "third_party"
    }


def test_one_familiar_file_does_not_cost_a_cache_without_sources_its_modules(project):
    cache(project, LIB, written_at="/opt/example/shop/", found_at="vendor/")
    for name in "__init__.py", "leaf.py":
        (project.root / "vendor/lib" / name).unlink()
    assert live(project) == set(LIB.values())


def test_the_entry_that_matches_the_source_beats_a_newer_one(project):
    project.add("m", {"newer": var()}, source="x = 1", store="cache.db", data_mtime=20)
    project.add("m", {"matching": var()}, source="x = 2", data_mtime=10)
    project.run("resolve", "m.matching")
    assert project.sql("select code, reason from skipped") == [("superseded", "superseded by 3.12/m.data.json")]
    project.write({"m.py": "x = 333"})
    assert project.sql("select name from symbols") == [("newer",)]


def test_a_files_former_name_goes_once_it_is_out_of_date(project):
    project.add("job", source="x = 1", path="tasks/job.py")
    project.add("tasks.job", source="x = 22")
    assert live(project) == {"tasks.job"}
    assert project.run("resolve", "tasks.job").stderr == ""


@pytest.mark.parametrize("time, alive", [(1, {"app", "leaf"}), (2, {"app"})])
def test_a_lone_file_in_a_subfolder_is_told_from_a_copy_by_its_time(project, time, alive):
    cache(project, {"app.py": "app"})
    cache(project, {"leaf.py": "leaf"}, found_at="sub/")
    os.utime(project.root / "app.py", (1, 1))
    os.utime(project.root / "sub/leaf.py", (time, time))
    assert live(project) == alive


def test_a_lone_file_in_a_subfolder_stays_placed_once_it_is_edited(project):
    cache(project, {"app.py": "app"})
    cache(project, {"job.py": "job"}, found_at="sub/")
    project.run("build")
    project.write({"sub/job.py": "y = 1"})
    assert project.row("resolve", "job.y").items() >= {"path": "sub/job.py", "source": "changed"}.items()
    assert "sub/job.py" in project.run("api", "job", code=2).stderr


@pytest.mark.parametrize("others, is_deleted", [
    ({}, False),
    ({".git/HEAD": ""}, False),
    ({"report.py": "y = 1"}, False),
    ({"report.py": "y = 1", ".git/HEAD": ""}, True),
    ({path.replace("lib", "report"): text_of(name) for path, name in LIB.items()}, True),
], ids=["bare", "empty repository", "beside a script", "checkout", "renamed"])
def test_with_every_source_gone_it_takes_a_sign_of_the_project(project, others, is_deleted):
    project.add("builtins", path="/opt/example/typeshed/stdlib/builtins.pyi")
    cache(project, LIB)
    project.run("build")
    shutil.rmtree(project.root / "lib")
    project.write(others)
    assert live(project) - {"builtins"} == (set() if is_deleted else set(LIB.values()))
    project.run("resolve", "report", code=0 if is_deleted else 1)


def test_a_test_tree_that_mirrors_one_package_does_not_keep_it(project):
    cache(project, {"app.py": "app"})
    cache(project, LIB, found_at="tests/")
    assert live(project) == {"app"}


@pytest.mark.parametrize("folder", ["", "src/"])
def test_what_is_left_of_a_moved_package_goes_before_its_copy(project, folder):
    cache(project, {"lib/__init__.py": "lib", "lib/leaf.py": "lib.leaf"}, f"/opt/example/shop/{folder}", "backup/")
    project.write({f"{folder}lib/__init__.py": "x = 'edited since'"})
    assert live(project) == {"lib"}


def test_a_query_notices_a_deletion_where_the_project_is_not_walked(project):
    (project.root.parent / "shared").mkdir()
    (project.root / "lib").symlink_to("../shared")
    cache(project, {"app.py": "app", **LIB})
    for _ in range(2):
        age(project.root.parent)
        project.run("build")
    (project.root / "lib/leaf.py").unlink()
    project.run("resolve", "lib.leaf", code=1)
