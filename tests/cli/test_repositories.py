"""Workspaces, libraries without types, and projects that mypy has not seen."""
import contextlib
import os
import shutil
import sqlite3
import subprocess

import pytest
from support import MYPY

SITE = ".venv/lib/python3.12/site-packages"


@pytest.fixture
def workspace(project, warm_cache):
    project.commit({
        "pyproject.toml": "",
        "kiln/kiln/__init__.py": "def fire() -> None: ...\ndef cool() -> None: ...\n",
        "kiln/tests/__init__.py": "", "kiln/tests/aids.py": "def clay() -> None: ...\n",
        "kiln/tests/test_kiln.py": "import kiln\nfrom tests.aids import clay\ndef test_it() -> None: clay()  # kiln\n",
        "shop/shop/__init__.py": "import kiln\ndef sell() -> None: kiln.fire()  # fire\n",
        "shop/tests/__init__.py": "", "shop/tests/aids.py": "def clay() -> None: ...\n",
        "shop/tests/test_shop.py": "import shop\nfrom tests.aids import clay\ndef test_it() -> None: clay()  # shop\n",
    })
    for name in "kiln", "shop":
        shutil.copytree(warm_cache, project.root / name / ".mypy_cache")
        subprocess.run([MYPY, "--ignore-missing-imports", "."], cwd=project.root / name, check=True)
    return project


def test_one_index_covers_a_workspace(workspace):
    assert workspace.uses("kiln.fire") == workspace.marked("fire")
    assert workspace.uses("kiln.fire", cwd="kiln") != set()
    assert [path.parent for path in workspace.root.rglob(".mcidx")] == [workspace.root]
    for name in "kiln", "shop":
        assert workspace.uses(f"{name}/tests/aids.py:1") == workspace.marked(name)
    assert workspace.column("fullname", "unused", cwd="kiln", code=1) == ["kiln.cool"]
    assert workspace.column("path", "affected", "--tests", "shop/shop/__init__.py") == ["shop/tests/test_shop.py"]


def test_root_confines_a_package(workspace):
    workspace.write({"kiln/mcidx.ini": "[mcidx]\nroot = true\n"})
    assert workspace.uses("kiln.fire", cwd="kiln") == set()


def test_a_file_that_was_checked_under_two_names_is_one_module(checked):
    checked.mypy({"tools/text.py": "def wrap() -> None: ...\n", "app.py": "from tools.text import wrap\nwrap()  # use\n"},
                 "--namespace-packages", "--explicit-package-bases")
    checked.mypy({"tools/text.py": "def wrap() -> None: ...\n"})
    assert checked.uses("tools/text.py:1") == checked.marked("use")
    assert checked.run("unused").stdout == ""


@pytest.mark.parametrize("where", ["test_it.py", "conftest.py"])
@pytest.mark.parametrize("change", [
    "sys.path.insert(0, os.path.join(os.path.dirname(__file__), '..', 'second'))",
    "sys.path.append(str(Path(__file__).resolve().parents[1] / 'second'))",
    "HERE = Path(__file__).parent\nif True:\n    sys.path.insert(0, str(HERE.parent.joinpath('second')))",
    "sys.path.insert(0, 'first')\nsys.path.insert(0, 'second')",
    "(sys\n    .path\n    .append('second'))",
])
def test_a_plain_change_of_sys_path_is_followed(bare, where, change):
    files = {"test_it.py": "import tool\ntool.run()  # use\n", "conftest.py": ""}
    bare.write({"first/tool.py": "def run(): ...", "second/tool.py": "def run(): ...", **{f"tests/{n}": t for n, t in files.items()}})
    assert bare.uses("second/tool.py:1", certain=False) == bare.marked("use")
    bare.write({f"tests/{where}": f"import os, sys\nfrom pathlib import Path\n{change}\n{files[where]}"})
    assert bare.uses("second/tool.py:1") == bare.marked("use")
    assert bare.uses("first/tool.py:1") == bare.uses("first/tool.py:1", certain=False) == set()


def test_two_files_that_an_import_may_mean_are_both_possible(bare):
    bare.write({
        "pytest.ini": "[pytest]\npythonpath = first second\n", "tests/test_it.py": "import tool\ntool.run()  # use\n",
        "first/tool.py": "def run(): ...", "second/tool.py": "def run(): ...",
    })
    for folder in "first", "second":
        assert bare.uses(f"{folder}/tool.py:1", certain=False) == bare.marked("use")


@pytest.mark.parametrize("variable", [None, "VIRTUAL_ENV", "CONDA_PREFIX"])
def test_a_library_is_read_as_far_as_the_project_reaches(bare, tmp_path, variable):
    bare.write({
        ".venv/pyvenv.cfg": "", f"{SITE}/loom/__init__.py": "from loom.frame import Frame\n",
        f"{SITE}/loom/frame.py": "class Frame:\n    def weave(self): ...\n", f"{SITE}/loom/idle.py": "x = 1\n",
        "app.py": "import loom\nclass Mine(loom.Frame): ...\nMine().weave()  # use\n",
    })
    env = {variable: str((bare.root / ".venv").rename(tmp_path / "env"))} if variable else {}
    assert bare.uses("loom.Frame.weave", env=env) == bare.marked("use")
    bare.run("resolve", "loom.idle", env=env, code=1)


def test_a_library_that_is_not_installed_is_known_by_its_import(bare):
    bare.write({"app.py": "import os, own\nfrom loom import frame as f\nf.weave()  # use\n", "own.py": ""})
    assert bare.uses("loom.frame.weave") == bare.marked("use")
    assert {name.split(".")[0] for name in bare.column("target", "deps", "app", "--origin", "third_party")} == {"loom"}


def test_a_standard_module_that_the_cache_lacks_is_read_beside_its_builtins(checked):
    checked.mypy({"app.py": ""})
    checked.write({"script.py": "import wave\nwave.Wave_read('a').getnframes()  # use\n"})
    assert checked.uses("wave.Wave_read.getnframes") == checked.marked("use")


def test_without_a_cache_the_sources_answer_and_nothing_is_run(bare):
    bare.write({"app.py": "open('ran', 'w')\nclass A:\n    def go(self): ...\ndef f(a: A): a.go()  # use\n"})
    assert bare.uses("app.A.go", env={"PATH": os.devnull}) == bare.marked("use")
    assert bare.run("resolve", "app.A").stderr.count("there is no cache") == 1
    assert "none; the sources answer" in bare.run("status").stdout
    for words in ["api", "app"], ["coverage", "app"], ["build", ".mypy_cache"]:
        assert "cache" in bare.run(*words, code=2).stderr
    assert sorted(path.name for path in bare.root.iterdir()) == [".mcidx", "app.py", "pyproject.toml"]


def test_a_newer_cache_version_is_read_and_gives_no_verdict(project):
    project.unpack("mypy-2.3.0")
    before = project.sql("select fullname, type from symbols order by 1, 2")
    for store in project.cache.glob("*/cache*.db"):
        raise_version(store)
    assert project.sql("select fullname, type from symbols order by 1, 2") == before
    assert "newer" in project.run("coverage", "harbor", "--fail-under", "1", code=2).stderr


def raise_version(store):
    with contextlib.closing(sqlite3.connect(store)) as db, db:
        for path, meta in db.execute("SELECT path, data FROM files2 WHERE path GLOB '*.meta.ff'").fetchall():
            db.execute("UPDATE files2 SET data = ? WHERE path = ?", [bytes([meta[0], 30]) + meta[2:], path])


@pytest.mark.parametrize("line", ["lazy import b", "lazy from b import x", "__lazy_modules__ = ['b']\nimport b"])
def test_a_lazy_import_is_deferred(bare, line):
    bare.add("anchor", source="", version="3.15")
    bare.write({"a.py": f"{line}\nflat = [*xs for xs in []]\n", "b.py": "import a\nx = 1\n"})
    assert bare.column("kind", "deps", "a") == ["deferred"]
    assert bare.row("status")["unread"] == 0
    bare.run("cycles")


@pytest.fixture
def services(bare):
    """Two packages that each have an `app`."""
    for name in "one", "two":
        bare.write({
            f"{name}/src/app/__init__.py": "", f"{name}/src/app/db.py": "def connect(): ...\ndef on_start(): ...\n",
            f"{name}/src/app/__main__.py": f"from app import db\ndb.connect()  # {name}\n",
            f"{name}/mcidx.ini": "[unused]\nkeep = app.*.on_*\n",
        })
    bare.commit()
    return bare


@pytest.mark.parametrize("name", ["one", "two"])
def test_a_name_means_that_of_the_package_which_it_is_typed_in(services, name):
    assert services.uses("app.db.connect", cwd=name) == {("src/app/__main__.py", 2)}
    assert "ambiguous" in services.run("refs", "app.db.connect", code=1).stderr
    assert services.run("unused").stdout == ""
    services.write({f"{name}/mcidx.ini": "[rule offline]\nforbid = app.db.connect\nin = app\n"})
    assert {(row["path"], row["line"]) for row in services.rows("check", code=1)} == services.marked(name)


def test_a_file_in_a_submodule_selects_every_test(bare):
    bare.write({"vendor/.git": "gitdir: elsewhere", "vendor/lib.py": "", "tests/test_a.py": ""})
    assert bare.column("path", "affected", "--tests", "vendor/lib.py") == ["tests/test_a.py"]
