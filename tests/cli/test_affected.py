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
        python_files = [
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
    assert chosen(app, path) == set(tests.split())


def test_all_files_are_listed_with_the_changed_one(app):
    assert [tuple(row.values()) for row in app.rows("affected", "app/web.py")] == [
        ("app/web.py", False), ("tests/test_web.py", True)]


@pytest.mark.parametrize("text", [
    "\ufeffapp/café.py\r\n\r\napp/web.py\r\n",
    '"app/caf\\303\\251.py"\n./app/web.py',
    "app/café.py\0app/web.py\0",
    "app\\café.py\n tests/../app/web.py \n",
])
def test_paths_as_they_come(app, text):
    assert chosen(app, "-", input=text) == {"hints", "web"}


def test_paths_from_a_subfolder(app):
    for path in ("../app/web.py", "app/web.py", app.root / "app/web.py", "app/gone.py"):
        assert app.run("affected", "--tests", path, cwd="tests").stdout == "test_web.py\n"


def test_what_cannot_be_followed_is_named(app):
    done = app.run("affected", "--tests", "README.md", "app/wbe.py", "/opt/example/x.py", "app/web.py")
    assert done.stdout == "tests/test_web.py\n"
    assert all(path in done.stderr for path in ("README.md", "app/wbe.py", "/opt/example/x.py"))
    assert app.run("affected", "-").stdout == ""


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
    assert chosen(project, "app.py") == set()


def test_django_loads_its_parts_for_every_test(project):
    project.add("site_.settings", source="INSTALLED_APPS = ['blog']\nROOT_URLCONF = 'site_.routes'\n")
    project.write({
        "site_/__init__.py": "", "site_/routes.py": "from blog import views", "blog/__init__.py": "", "blog/views.py": "",
        "blog/migrations/0001_first.py": "", "blog/spare.py": "", "tests/test_page.py": "import django.test",
    })
    assert chosen(project, "blog/views.py") == chosen(project, "blog/migrations/0001_first.py") == {"page"}
    assert chosen(project, "blog/spare.py") == set()
    project.write({"blog/management/commands/sync.py": "", "tests/test_sync.py": "call_command('sync')"})
    assert chosen(project, "blog/management/commands/sync.py") == {"sync"}


def test_what_nothing_imports_may_be_imported_by_any_name(project):
    project.add("loader", source="import importlib\ndef load(name): return importlib.import_module(name)")
    project.write({"extra.py": "", "plain.py": "", "test_loader.py": "import loader", "test_plain.py": "import plain"})
    assert chosen(project, "extra.py") == {"loader"}
    done = project.run("affected", "--tests", "plain.py")
    assert done.stdout == "test_plain.py\n" and "loader.py imports modules by names" in done.stderr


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
    subprocess.run(f"git init -qb main && git add . && {git} commit -qm first && git mv service/old.py service/new.py",
                   shell=True, cwd=project.root, check=True)
    [recipe] = re.findall(r"^```bash\n(set -o.*?)^```", (ROOT / "docs/checks.md").read_text(), re.S | re.M)
    environment = {**ENVIRONMENT, "PATH": f"{project.root}/bin:{ENVIRONMENT['PATH']}"}
    assert subprocess.check_output(["bash", "-c", recipe], cwd=inner.root, env=environment) == b"[my tests/test_old.py]"
