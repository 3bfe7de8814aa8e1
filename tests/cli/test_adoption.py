"""Baselines, settings in pyproject.toml, and asking why."""
import pytest

RULE = "[rule quiet]\nforbid = builtins.print\n"


@pytest.mark.parametrize("command, finding", [("unused", "def {}(): ...\n"), ("check", "def {}(): print()\n")])
def test_a_baseline_excuses_what_was_there_wherever_it_moves(checked, command, finding):
    checked.write({"mcidx.ini": RULE})
    checked.mypy({"main.py": "import lib\nlib.x()\n", "lib.py": finding.format("b") + finding.format("a")})
    assert "no baseline" in checked.run(command, "--baseline", "known.txt", code=2).stderr
    checked.run(command, "--baseline", "known.txt", "--update")
    entries = [line for line in (checked.root / "known.txt").read_text().splitlines() if line[0] != "#"]
    assert len(entries) == 2 and entries == sorted(entries)
    checked.write({"lib.py": "\n\n" + "".join(map(finding.format, "abc"))})
    assert checked.column("line", command, "--baseline", "known.txt", code=1) == [3]
    checked.write({"lib.py": finding.format("a")})
    assert "no longer" in checked.run(command, "--baseline", "known.txt").stderr


def test_settings_may_be_in_pyproject(bare):
    bare.write({"main.py": "import app.web, app.db\napp.web.go()\n", "app/__init__.py": "", "app/db.py": "import app.web\n",
                "app/web.py": "def go(): ...\ndef on_start(): ...\n", "pyproject.toml": """
        [tool.mcidx.unused]
        keep = ["*.on_*"]
        [tool.mcidx.rule.down]
        forbid = ["app.w*"]
        in = ["app.d*"]
    """})
    assert bare.run("unused").stdout == ""
    assert bare.column("path", "check", code=1) == ["app/db.py"]
    bare.write({"pyproject.toml": "[tool.mcidx]\nexclued = []\n"})
    assert "exclued" in bare.run("unused", code=2).stderr


@pytest.mark.parametrize("keeper", ["lib.job()", "NAME = 'job'", "getattr(lib, input())"])
def test_why_gives_the_place_that_keeps_a_name(bare, keeper):
    bare.write({"lib.py": "def job(): ...\n", "main.py": f"#!/usr/bin/python\nimport lib\n{keeper}\n"})
    row = bare.row("unused", "--why", "lib.job")
    assert (row["path"], row["line"]) == ("main.py", 3) and row["reason"]


def test_a_finding_has_the_lines_to_delete(bare):
    bare.write({"main.py": "#!/usr/bin/python\nimport functools\n@functools.cache\ndef idle():\n    ...\nIDLE = 1\n"})
    row = bare.row("unused", code=1)
    assert (row["start_line"], row["line"], row["end_line"]) == (3, 4, 5)
    assert bare.column("fullname", "unused", "--kind", "variable", code=1) == ["main.IDLE"]


@pytest.mark.parametrize("files, has_cycle", [
    ({"views.py": "import models.user\n", "models/__init__.py": "import views\n", "models/user.py": ""}, True),
    ({"models/__init__.py": "import models.user\n", "models/user.py": "import models.base\n", "models/base.py": ""}, False),
    ({"a.py": "from importlib import import_module as load\nload('b')\n", "b.py": "import a\n"}, True),
])
def test_a_cycle_counts_all_that_an_import_runs(bare, files, has_cycle):
    bare.write(files)
    bare.run("cycles", code=int(has_cycle))


def test_a_loose_file_is_kept_where_files_are_loaded_by_path(bare):
    bare.write({"main.py": "#!/usr/bin/python\nimport pkg\n", "pkg/__init__.py": "", "pkg/idle.py": "", "cases/001.py": "def hook(): ..."})
    assert bare.column("path", "unused", code=1) == ["cases/001.py", "pkg/idle.py"]
    bare.write({"main.py": "#!/usr/bin/python\nimport pkg, runpy\nrunpy.run_path(input())\n"})
    assert bare.column("path", "unused", code=1) == ["pkg/idle.py"]
