"""The cache that answers is the one that mypy writes to."""
import shutil
import subprocess

import pytest
from support import age, module, var


def cache_at(project, folder, name):
    """Write a cache whose one module, m, defines `name`."""
    project.cache = project.root / folder
    project.add("m", {name: var()}, source="x = 1")


def answer(project, **options):
    [row] = project.rows("sql", "select name from symbols", **options)
    return row["name"]


@pytest.fixture
def home(tmp_path):
    (tmp_path / "home").mkdir()
    return {"HOME": str(tmp_path / "home"), "XDG_CONFIG_HOME": ""}


@pytest.mark.parametrize("name, text", [
    ("mypy.ini", "[mypy]\ncache_dir = var/new cache\n"),
    ("mypy.ini", "\ufeff[mypy]\r\nexclude = " + "x" * 5000 + "\r\n  more\r\nCache_Dir: var/new cache/\r\n"),
    ("mypy.ini", "[mypy]\nexclude =\n  cache_dir = no\ncache_dir = ./" + "./" * 200 + "var/new cache\n[mypy-a]\ncache_dir = no"),
    (".mypy.ini", "[mypy]\ncache_dir = ${MYPY_CONFIG_FILE_DIR}/$PLACE/new cache\n"),
    ("setup.cfg", "[flake8]\ncache_dir = no\n[mypy]\ncache_dir = var/new cache\n"),
    ("pyproject.toml", "[tool.mypy]\ncache_dir = 'var/new cache' # here\n[[tool.mypy.overrides]]\ncache_dir = 'no'\n"),
    ("pyproject.toml", 'a = """\n[tool.mypy]\ncache_dir = "no"\n"""\n[tool]\n"mypy".cache_dir = "var/new\\u0020cache"\n'),
    ("pyproject.toml", '[tool]\nruff = {cache_dir = "no"}\nmypy = {files = ["a]", "b"], cache_dir = "var/new cache"}\n'),
], ids=range(8))
def test_cache_dir_moves_an_index_that_is_there(project, name, text):
    cache_at(project, ".mypy_cache", "old")
    assert answer(project) == "old"
    cache_at(project, "var/new cache", "new")
    project.write({name: text, "sub/notes.txt": ""})
    assert answer(project, env={"PLACE": "var"}, cwd="sub") == "new"
    assert project.row("resolve", "m", env={"PLACE": "var"})["source"] == "current"


def test_settings_are_taken_in_mypys_order(project, home):
    names = ["mypy.ini", ".mypy.ini", "pyproject.toml", "setup.cfg", "../home/.config/mypy/config", "../home/.mypy.ini"]
    project.write({".git/HEAD": ""})
    for number, name in enumerate(names):
        cache_at(project, f"../home/c{number}", f"v{number}")
        section = "tool.mypy]\ncache_dir = '~/c%d'" if name.endswith("toml") else "mypy]\ncache_dir = ~/c%d"
        project.write({name: "[" + section % number})
    cache_at(project, "named", "by_variable")
    assert answer(project, env={**home, "MYPY_CACHE_DIR": "named"}) == "by_variable"
    for number, name in enumerate(names):
        assert answer(project, env=home) == f"v{number}"
        (project.root / name).unlink()


def test_a_file_without_mypys_section_is_passed_over_but_one_without_the_key_is_not(project):
    cache_at(project, ".mypy_cache", "plain")
    cache_at(project, "set", "set")
    project.write({"pyproject.toml": "[tool.black]\n", "setup.cfg": "[mypy]\ncache_dir = set\n"})
    assert answer(project) == "set"
    project.write({"pyproject.toml": "[tool.mypy]\n"})
    assert answer(project) == "plain"


def test_real_mypy_agrees(checked):
    (checked.root / "var").mkdir()
    shutil.copytree(checked.cache, checked.root / "var/mypy")
    checked.mypy({"m.py": "old = 1"})
    checked.run("resolve", "m.old")
    checked.write({"mypy.ini": "[mypy]\ncache_dir = $MYPY_CONFIG_FILE_DIR/var/mypy\n"})
    checked.mypy({"m.py": "new = 1"})
    assert checked.run("resolve", "m.new").stderr == ""


def test_a_cache_that_mypy_has_left_is_pointed_out(project):
    cache_at(project, ".mypy_cache", "old")
    project.run("build")
    project.write({"mypy.ini": "[mypy]\ncache_dir = later\n"})
    assert "mypy has written nothing to later" in project.run("resolve", "m").stderr


def test_the_search_stops_at_a_repository(project):
    project.add("m")
    project.write({"inner/.git": "gitdir: elsewhere", "inner/backend/.mypy_cache/3.12/x": ""})
    assert "there is no cache" in project.run("resolve", "m", cwd="inner", code=1).stderr


def test_a_cache_that_is_turned_off_is_named(project):
    project.write({"mypy.ini": "[mypy]\ncache_dir = /dev/null\n"})
    assert "mypy.ini turns mypy's cache off" in project.run("build", code=2).stderr


@pytest.mark.parametrize("flags", ["-r", "-rp"])
def test_a_copy_over_the_cache_is_noticed(project, flags):
    for folder, name in ("other", "new"), (".mypy_cache", "old"):
        cache_at(project, folder, name)
        project.add("builtins", path="/opt/example/typeshed/stdlib/builtins.pyi")
    age(project.root)
    assert answer(project) == "old"
    age(project.root)
    project.run("build")
    subprocess.run(["cp", flags, "other/3.12", ".mypy_cache"], cwd=project.root, check=True)
    assert answer(project) == "new"


def test_the_version_with_most_of_the_project_answers(project):
    for name in "abc":
        project.add(name, source="x = 1", version="3.11")
    project.add("a", source="x = 1", version="3.13", data_mtime=50)
    result = project.run("resolve", "b")
    assert result.stderr == "" and [row["answers"] for row in project.rows("status")] == [True, False]


def test_one_edited_file_under_another_version_answers_only_for_itself(project):
    for name in "abc":
        project.add(name, {"old": var()}, source="x = 1", version="3.11")
    project.run("build", "--db", "old.db")
    project.add("a", {"new": var()}, source="x = 22", version="3.13", data_mtime=50)
    assert project.row("resolve", "b.old")["python_version"] == "3.11"
    note = project.run("resolve", "a.x").stderr
    assert "a.py changed" in note and "--python" in note
    listing = project.run("api", "a")
    assert "a.new" in listing.stdout and "Python 3.13" in listing.stderr
    assert "a.old" in project.run("diff", "old.db", ".", "a", code=1).stdout
    project.run("api", "a", "--python", "3.11", code=2)


def test_a_part_of_a_package_under_another_version_does_not_stand_for_it(project):
    for name in "abc":
        project.add(f"p.{name}", {"x": var()}, source="x = 1", version="3.11")
    project.add("p.a", {"x": var()}, source="x = 22", version="3.13", data_mtime=50)
    project.run("api", "p", code=2)
    project.run("build", "--db", "old.db")
    project.add("p.b", {"x": var()}, source="x = 1", version="3.13", data_mtime=50)
    project.add("p.c", source="", version="3.13", data_mtime=50)
    assert "p.c.x" in project.run("diff", "old.db", ".", "p", code=1).stdout


def test_an_abandoned_version_is_passed_over_and_named(project):
    for name in "abcd":
        project.add(name, source="x = 1", version="3.11", data_mtime=50)
    project.add("a", source="x = 22", version="3.13")
    project.add("b", source="x = 1", version="3.13")
    assert project.row("resolve", "a")["python_version"] == "3.13"
    assert "Python 3.11 has 4, but is out of date" in project.run("resolve", "a").stderr


def test_mypy_0_590_is_read_or_called_too_old(project):
    project.put("3.6/m.data.json", {"tree": module("m", {"x": var()}), "fine_grained_deps": {}})
    assert answer(project) == "x"
    project.put("3.6/n.data.json", {"tree": module("n", {"x": {".class": "Forgotten"}})})
    assert "mypy 0.590 or older" in project.run("build", code=1).stderr


def test_a_relative_cache_dir_may_start_in_the_working_folder(project):
    project.write({"mypy.ini": "[mypy]\ncache_dir = var\n"})
    cache_at(project, "backend/var", "below")
    assert answer(project, cwd="backend") == "below"
