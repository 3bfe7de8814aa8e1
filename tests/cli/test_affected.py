"""Which files a change can reach."""
import os
import re
import shutil
import subprocess

import pytest
from support import ENVIRONMENT, ROOT, Project

FILES = {
    "app/__init__.py": "",
    "app/db.py": "",
    "app/café.py": "",
    "app/web.py": "from . import db\ndef f() -> None:\n    import app.gone\n    from app import moved\n",
    "app/hints.py": "from typing import TYPE_CHECKING\nif TYPE_CHECKING:\n    from app import café\n",
    "app/loader.py": "import importlib\ndef load(name: str) -> object:\n    return importlib.import_module(f'app.plugins.{name}')\n",
    "app/plugins/__init__.py": "",
    "app/plugins/csv.py": "",
    "app/jobs/__init__.py": "import pkgutil\nFOUND = list(pkgutil.iter_modules(__path__))\n",
    "app/jobs/nightly.py": "",
    "app/mail.py": "def send() -> None: ...",
    "app/cli.py": "def main() -> None: ...",
    "app/fast.pyi": "",
}
UNCHECKED = {
    "app/fast.py": "",
    "mcidx.ini": "[mcidx]\nexclude = stubs/generated",
    "stubs/generated/client.py": "from .. import wire",
    "stubs/wire.py": "",
    "kit/__init__.py": "__all__ = ['saw']",
    "kit/saw.py": "",
    "tests/test_kit.py": "from kit import *\nimport stubs.generated.client, lost.inner",
    "scripts/make-report.py": "",
    "scripts/hack.py": "",
    "pyproject.toml": """
        [project.scripts]
        app = "app.cli:main"
        [tool.pytest.ini_options]
        addopts = "-p tests.plugin"
        python_files = ["test_*.py", "*_test.py", 
            "check_*.py",
        ]
        """,
    "tests/plugin.py": "",
    "tests/helpers.py": "import app.db",
    "tests/db/conftest.py": "pytest_plugins = ['fixtures']",
    "tests/db/fixtures.py": "",
    "tests/db/deep/test_db.py": "",
    "tests/test_web.py": "import app.web",
    "tests/test_helped.py": "import helpers",
    "tests/check_hints.py": "import app.hints",
    "tests/test_loader.py": "from app.loader import load",
    "tests/test_jobs.py": "from app import jobs",
    "tests/test_mail.py": "from unittest import mock\nmock.patch('app.mail.send')",
    "tests/test_cli.py": "import subprocess\nsubprocess.run(['python', 'scripts/make-report.py'])",
    "tests/test_hack.py": "import sys\nsys.path.append('scripts')\nimport hack",
    "tests/test_fast.py": "import app.fast",
}
ALL = "db web helped hints loader jobs mail cli hack fast kit"


@pytest.fixture(scope="module")
def app(tmp_path_factory, warm_cache):
    project = Project(tmp_path_factory.mktemp("affected") / "the app")
    shutil.copytree(warm_cache, project.cache)
    project.mypy(FILES)
    project.write(UNCHECKED)
    return project


def chosen(project, *paths, **options):
    lines = project.run("affected", "--tests", *paths, **options).stdout.splitlines()
    return {re.search(r"_(\w+)\.py$", line)[1] for line in lines}


@pytest.mark.parametrize("path, tests", [
    ("app/db.py", "web helped"),
    ("app/café.py", "hints"),
    ("app/__init__.py", "web helped hints loader jobs mail cli fast"),
    ("app/gone.py", "web"),
    ("app/moved/__init__.py", "web"),
    ("app/plugins/csv.py", "loader"),
    ("app/plugins/deleted.py", "loader"),
    ("app/plugins/", "loader"),
    ("app/jobs/nightly.py", "jobs"),
    ("app/mail.py", "mail"),
    ("app/cli.py", "cli"),
    ("app/fast.py", "fast"),
    ("app/fast.pyi", "fast"),
    ("scripts/make-report.py", "cli"),
    ("scripts/hack.py", "hack"),
    ("tests/db/conftest.py", "db"),
    ("tests/db/deep/conftest.py", "db"),
    ("tests/db/fixtures.py", "db"),
    ("stubs/wire.py", "kit"),
    ("kit/saw.py", "kit"),
    ("lost/__init__.py", "kit"),
    ("tests/plugin.py", ALL),
    ("tests/test_web.py", "web"),
    ("tests/test_deleted.py", ""),
])
def test_each_way_to_a_test(app, path, tests):
    assert chosen(app, path) == {"cli", *tests.split()}  # which starts Python


def test_all_files_are_listed_with_the_changed_one(app):
    assert [tuple(row.values()) for row in app.rows("affected", "app/web.py")] == [
        ("app/web.py", False), ("tests/test_cli.py", True), ("tests/test_web.py", True)]


@pytest.mark.parametrize("text", [
    "\ufeffapp/café.py\r\n\r\napp/web.py\r\n",
    '"app/caf\\303\\251.py"\n./app/web.py',
    "app/café.py\0app/web.py\0",
    "app\\café.py\n tests/../app/web.py \n",
])
def test_paths_as_they_come(app, text):
    assert chosen(app, "-", input=text) == {"cli", "hints", "web"}


def test_paths_from_a_subfolder(app):
    for path in ("../app/web.py", "app/web.py", app.root / "app/web.py", "app/gone.py"):
        assert app.run("affected", "--tests", path, cwd="tests").stdout == "test_cli.py\ntest_web.py\n"


@pytest.mark.parametrize("path", ["uv.lock", "app/page.html", "app/notes.md", "tests/data/case.json", "/opt/example/x.py", "setup.py"])
def test_a_path_that_cannot_be_placed_selects_every_test(app, path):
    assert chosen(app, path) == set(ALL.split())
    assert f"any may depend on {path}" in app.run("affected", path).stderr


def test_what_reaches_nothing(app):
    assert chosen(app, "README.md", "docs/guide.rst") == set()
    assert "app/wbe.py is not among" in app.run("affected", "app/wbe.py").stderr
    assert app.run("affected", "-").stdout == ""


def test_documents_reach_their_readers_and_the_settings_excuse_paths(project):
    project.add("app", source="")
    project.write({"test_one.py": "open('docs/read-me.md')", "test_all.py": "glob('*.rst')", "test_other.py": "",
                   "pyproject.toml": '[tool.mcidx]\naffected = {ignore = ["web", "*.png"]}\n'})
    assert (chosen(project, "docs/read-me.md"), chosen(project, "a.rst"), chosen(project, "b.md")) == ({"one"}, {"all"}, set())
    assert chosen(project, "web/js/site.js", "docs/logo.png") == set()


@pytest.mark.parametrize("code, is_opaque", [
    ("import subprocess as sp\nsp.run(command)", True),
    ("from os import system as run\nrun('tool --check')", True),
    ("import subprocess\nsubprocess.run(['git', 'log'])", False),
    ("import subprocess\nsubprocess.run('git log | tool', shell=True)", True),
    ("import runpy\nrunpy.run_path(path)", True),
    ("from importlib.metadata import entry_points as points\npoints(group='x')", True),
    ("exec(text)", True),
    ("def run(): ...\nrun()", False),
])
def test_a_test_that_runs_what_cannot_be_followed_is_always_selected(project, code, is_opaque):
    project.add("app", source="")
    project.write({"helper.py": code, "test_it.py": "import helper", "test_other.py": ""})
    assert chosen(project, "app.py") == ({"it"} if is_opaque else set())


@pytest.mark.parametrize("settings, tests", [
    ({}, "a b case"),
    ({"pytest.ini": "[pytest]\ntestpaths = unit"}, "a case"),
    ({"pytest.ini": "[pytest]\ntestpaths = nowhere"}, "a b case"),
    ({"pytest.ini": "", "tox.ini": "[pytest]\ntestpaths = unit"}, "a b case"),
    ({"setup.cfg": "[tool:pytest]\npython_files: check_*.py"}, "c case"),
    ({"pytest.toml": '[pytest]\nnorecursedirs = ["unit"]'}, "b case d"),
    ({"pyproject.toml": '[tool.pytest.ini_options]\naddopts = [\n"--doctest-modules",\n]'}, "a b case sums"),
])
def test_tests_are_what_pytest_and_unittest_would_collect(project, settings, tests):
    project.add("app", source="")
    project.write({**dict.fromkeys(["unit/test_a.py", "test_b.py", "check_c.py", "venv/test_d.py"], "import app"), **settings,
                   "some_case.py": "import app\nfrom unittest import TestCase as Base\nclass It(Base):\n    def test_it(self): ...",
                   "some_sums.py": '"""\n>>> import app\n"""'})
    assert chosen(project, "app.py") == set(tests.split())


def test_paths_are_printed_as_they_are(project):
    project.add("app", source="")
    project.write({"test_a\tb.py": "import app"})
    assert project.run("affected", "--tests", "app.py").stdout == "test_a\tb.py\n"
    project.write({"test_c\nd.py": "import app"})
    assert "Use -z" in project.run("affected", "--tests", "app.py", code=2).stderr
    assert project.run("affected", "--tests", "-z", "app.py").stdout == "test_a\tb.py\0test_c\nd.py\0"


def test_odd_names_and_links(project):
    project.add("app", source="")
    project.write({"-x/test_a.py": "import link", 'test_"\\.py': ""})
    (project.root / "link.py").symlink_to("app.py")
    assert project.run("affected", "--tests", "app.py").stdout == "./-x/test_a.py\n"
    assert project.row("affected", "-", input='"test_\\"\\\\.py"')["path"] == 'test_"\\.py'


def test_the_cache_tells_the_old_name_of_a_file_that_moved(project):
    project.add("app", source="")
    project.add("old", source="")
    project.write({"test_old.py": "import old", "test_app.py": "import app"})
    (project.root / "old.py").rename(project.root / "new.py")
    assert chosen(project, "new.py") == {"old"}
    assert chosen(project, "test_app.py") == {"app"}


def test_a_file_that_moved_before_mypy_ran_is_known_by_what_it_resembles(project):
    project.add("app", source="")
    project.write({
        "shop/__init__.py": "", "shop/new.py": "def price(): ...", "shop/store/__init__.py": "", "shop/store/tax.py": "",
        "shop/other.py": "def unrelated(): ...",
        "test_name.py": "from shop.old import price", "test_member.py": "from shop import old\nold.price()",
        "test_folder.py": "import shop.tax", "test_library.py": "import unseen\nunseen.price()",
    })
    assert chosen(project, "shop/new.py") == {"name", "member"}
    assert chosen(project, "shop/store/tax.py") == {"folder"}
    assert chosen(project, "shop/other.py") == set()


def test_a_snapshot_keeps_the_settings_of_pytest(project):
    project.add("app", source="")
    project.write({"pytest.ini": "[pytest]\npython_files = check_*.py", "check_app.py": "import app"})
    project.run("build", "--db", "then.db")
    (project.root / "pytest.ini").unlink()
    assert chosen(project, "app.py", "--db", "then.db") == {"app"}
    assert "no file of the project is known" in project.run("affected", "--tests", "app.py", code=2).stderr


def test_django_loads_its_parts_for_every_test(project):
    project.add("site_.settings", source="INSTALLED_APPS = ['blog']\nROOT_URLCONF = 'site_.routes'\n")
    project.write({
        "site_/__init__.py": "", "site_/routes.py": "from blog import views", "blog/__init__.py": "", "blog/views.py": "",
        "blog/migrations/0001_first.py": "", "blog/spare.py": "", "tests/test_page.py": "import django.test",
    })
    assert chosen(project, "blog/views.py") == chosen(project, "blog/migrations/0001_first.py") == {"page"}
    assert chosen(project, "blog/spare.py") == {"page"}  # Django may search an application
    project.write({"blog/management/commands/sync.py": "", "tests/test_sync.py": "call_command('sync')"})
    assert chosen(project, "blog/management/commands/sync.py") == {"sync"}


def test_a_computed_import_may_load_anything(project):
    project.add("loader", source="import importlib\ndef load(name): return importlib.import_module(name)")
    project.write({"extra.py": "", "plain.py": "", "test_loader.py": "import loader", "test_plain.py": "import plain"})
    assert chosen(project, "extra.py") == {"loader"}
    done = project.run("affected", "--tests", "plain.py")
    assert done.stdout == "test_loader.py\ntest_plain.py\n" and "loader.py:2 are always selected" in done.stderr


def test_a_file_that_cannot_be_read_is_affected_and_fails(project):
    project.add("app", source="")
    project.write({"test_broken.py": "import (app\n"})
    done = project.run("affected", "--tests", "app.py", code=2)
    assert done.stdout == "test_broken.py\n" and "test_broken.py:1" in done.stderr


@pytest.mark.parametrize("words", [["affected", "app.py"], ["unused"], ["check"]])
def test_no_check_passes_without_sources(project, words):
    project.add("app")
    project.write({"mcidx.ini": "[rule a]\nacyclic = app"})
    assert "needs the project's sources" in project.run(*words, code=2).stderr


def test_the_recipe_in_a_subfolder_of_a_repository(project):
    inner = Project(project.root / "service")
    inner.add("app", source="")
    inner.write({"old.py": "x = 1", "my tests/test_old.py": "import old", "my tests/test_app.py": "import app"})
    project.write({"bin/pytest": '#!/bin/sh\nprintf "[%s]" "$@"'})
    os.chmod(project.root / "bin/pytest", 0o755)
    git = "git -c user.name=test -c user.email=test@example.com"
    subprocess.run(f"git init -qb main && git add . && {git} commit -qm first && git branch origin/main && git mv service/old.py service/new.py",
                   shell=True, cwd=project.root, check=True)
    [recipe] = re.findall(r"^```bash\n(set -o.*?)^```", (ROOT / "docs/recipes.md").read_text(), re.S | re.M)
    environment = {**ENVIRONMENT, "PATH": f"{project.root}/bin:{ENVIRONMENT['PATH']}"}
    assert subprocess.check_output(["bash", "-c", recipe], cwd=inner.root, env=environment) == b"[my tests/test_old.py]"


@pytest.mark.parametrize("code", [
    "import importlib\nlist(map(importlib.import_module, names()))",
    "import functools, subprocess\nrun = functools.partial(subprocess.run, check=True)",
    "from subprocess import check_call\nrun = check_call",
    "import doctest\ndoctest.testmod(module())",
    "import importlib.util\nimportlib.util.find_spec(name())",
    "import pickle\npickle.load(stored())",
])
def test_a_test_that_may_run_any_code_is_always_selected(bare, code):
    bare.write({"tool.py": "", "tests/test_any.py": code, "tests/test_plain.py": "import subprocess\n"})
    assert bare.column("path", "affected", "--tests", "tool.py") == ["tests/test_any.py"]
