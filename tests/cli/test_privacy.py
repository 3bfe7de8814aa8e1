"""An index is passed on, and a checkout may be a stranger's."""
import json
import os
import shutil

import pytest

SECRET = "swordfish_9000"
CYCLE = {"a.py": "import b\n", "b.py": "import a\n"}


def has_secret(index):
    return SECRET.encode() in index.read_bytes()


@pytest.mark.parametrize("line", [
    f"TOKEN = '{SECRET}'", f"from typing import Final\nTOKEN: Final = '{SECRET}'", f"def login(token='{SECRET}'): ...",
    f"class Settings:\n    token = '{SECRET}'", f"def mark(x): ...\n@mark('{SECRET}')\ndef login(): ...",
])
@pytest.mark.parametrize("hiding", [{".gitignore": "private.py"}, {"mcidx.ini": "[mcidx]\nexclude = private.py"}])
def test_a_hidden_file_keeps_its_names_and_not_its_values(checked, hiding, line):
    checked.commit(hiding)
    checked.mypy({"app.py": "import private\n", "private.py": f"{line}\nPORT: int = 1\n"})
    checked.run("build", "--db", "out.db")
    assert not has_secret(checked.root / "out.db")
    assert checked.row("resolve", "private.PORT", "--db", "out.db")["type"] == "int"


@pytest.mark.parametrize("files", [
    {"app.py": f"def login():\n    return send('{SECRET}', 'a.{SECRET}', f'{SECRET}_{{x}}')\n"},
    {"app.py": "", "deploy.yml": f"password: {SECRET}.x"},
    {"app.py": "", "page.html": f"{{{{ {SECRET} }}}}"},
    {"app.py": "", "run.ipynb": json.dumps({"cells": [{"cell_type": "code", "source": [], "outputs": [{"text": SECRET}]}]})},
])
def test_text_outside_declarations_cannot_be_read(checked, files):
    checked.write(files)
    checked.mypy({"app.py": files["app.py"]})
    checked.run("build", "--db", "out.db")
    assert not has_secret(checked.root / "out.db")


@pytest.mark.parametrize("snapshot", [[], ["--db", "out.db"]])
@pytest.mark.parametrize("line", [f"TOKEN = '{SECRET}'", f"def {SECRET}(): ...", f"def f(x): x.{SECRET}()"])
def test_what_is_removed_leaves_the_bytes_and_the_mode_stays(checked, snapshot, line):
    index = checked.root / "out.db" if snapshot else checked.index
    checked.mypy({"app.py": f"{line}\nKEPT = 1\n"})
    checked.run("build", *snapshot)
    assert has_secret(index)
    index.chmod(0o600)
    checked.mypy({"app.py": "KEPT = 1\n"})
    checked.run("build", *snapshot)
    assert not has_secret(index) and index.stat().st_mode & 0o777 == 0o600


@pytest.mark.parametrize("name", [
    "", "index.db", "index.db.watch", "index.db-journal", ".gitignore", "index.db.mcidx-work",
])
def test_nothing_is_written_through_a_link(project, tmp_path, name):
    elsewhere = tmp_path / "elsewhere"
    elsewhere.mkdir()
    (elsewhere / "index.db").write_text("")
    project.add("m", source="")
    link = project.root / ".mcidx" / name
    link.parent.mkdir(exist_ok=True)
    link.symlink_to(elsewhere if name in ("", "index.db.mcidx-work") else elsewhere / "index.db")
    for source in "x = 1", "y = 2":
        project.write({"m.py": source})
        result = project.run("resolve", "m", code=None)
        assert result.returncode == 0 or ".mcidx" in result.stderr
    assert [(path.name, path.read_text()) for path in elsewhere.iterdir()] == [("index.db", "")]


def test_a_committed_index_decides_nothing(bare, tmp_path):
    bare.commit({"a.py": "import b\n", "b.py": ""})
    bare.run("cycles")
    bare.write(CYCLE)
    bare.git("add", "-f", ".mcidx")
    bare.commit()
    bare.git("clone", "-q", ".", tmp_path / "clone")
    bare.run("cycles", cwd=tmp_path / "clone", code=1)


def test_the_sources_are_followed_when_the_cache_is_gone(checked):
    checked.mypy({"a.py": "import b\nSIZE = 1\n", "b.py": ""})
    checked.run("cycles")
    shutil.rmtree(checked.cache)
    checked.write({"b.py": "import a\n"})
    checked.run("cycles", code=1)
    assert checked.row("resolve", "a.SIZE")["type"] == "int"


def test_git_says_which_files_are_the_projects(bare):
    bare.commit({
        ".gitignore": "scratch/\n", "lib.py": "def release(): ...\n", "scratch/broken.py": "def (:\n",
        ".github/publish.py": "import lib\nlib.release()\n",
    })
    bare.write({"untracked.py": ""})
    assert bare.sql("select path from files order by 1") == [(".github/publish.py",), ("lib.py",), ("untracked.py",)]
    bare.write({".gitignore": "scratch/\nuntracked.py\n"})
    assert bare.run("unused").stdout == ""


def test_the_repositorys_settings_run_no_program(bare):
    bare.commit({"m.py": "def f(): ...\n", "hook": "#!/bin/sh\ntouch ran\n", ".gitattributes": "*.py filter=x diff=x\n"})
    (bare.root / "hook").chmod(0o755)
    for key in "core.fsmonitor", "filter.x.clean", "filter.x.smudge", "diff.x.textconv", "diff.external":
        bare.git("config", key, "./hook")
    bare.write({"m.py": "def g(): ...\n"})
    assert bare.column("change", "changes") != []
    assert not (bare.root / "ran").exists()


def test_without_git_the_folder_is_walked(bare):
    bare.commit({"m.py": "", ".hidden/h.py": ""})
    assert bare.column("path", "sql", "select path from files", env={"PATH": os.devnull}) == ["m.py"]


def test_a_hidden_value_does_not_come_out_through_another_file(checked):
    checked.commit()
    checked.mypy({
        "private.py": f"from typing import Final\nTOKEN: Final = '{SECRET}'\n",
        "app.py": "from typing import Final\nimport private\nCOPY: Final = private.TOKEN\nOWN: Final = 'a b'\n",
    })
    checked.run("build")
    checked.write({".gitignore": "private.py"})
    assert checked.sql("select name, value from symbols where module = 'app' and value is not null") == [("OWN", "'a b'")]
    assert not has_secret(checked.index)
