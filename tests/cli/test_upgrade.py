"""diff --used: which changes of a library touch a project."""
import re
import shlex
import shutil
import subprocess

import pytest
from support import ENVIRONMENT, MYPY, ROOT, Project

OLD = {
    "lib/__init__.py": "from ._impl import Client as Client, Plugin as Plugin, get as get, gone as gone, "
                       "ignored as ignored, moved as moved",
    "lib/_impl.py": """
        import abc
        class Client:
            def __init__(self, url: str, proxies: str = "") -> None: ...
            def send(self, text: str, retries: int = 0) -> None: ...
            def shut(self) -> None: ...
        class Plugin(abc.ABC):
            def start(self) -> None: ...
        def get(url: str, timeout: int = 0) -> Client: return Client(url)
        def gone() -> None: ...
        def ignored() -> None: ...
        def moved() -> None: ...
        def helper() -> None: ...
        """,
}
NEW = {
    "lib/__init__.py": "from ._impl import Client as Client, Plugin as Plugin, get as get",
    "lib/_impl.py": """
        import abc
        class Client:
            def __init__(self, url: str) -> None: ...
            def send(self, text: str, *, retries: int = 0) -> None: ...
        class Plugin(abc.ABC):
            def start(self, config: str) -> None: ...
            @abc.abstractmethod
            def stop(self) -> None: ...
        def get(url: str, timeout: int) -> Client: return Client(url)
        def moved() -> None: ...
        """,
}
APP = {
    "app.py": """
        from typing import Any
        import lib
        from lib import gone as left  # gone
        from lib._impl import helper  # helper
        from lib._impl import moved
        def run(options: Any, unknown: Any) -> None:
            lib.Client("a")
            lib.Client("a", proxies="b")  # proxies
            lib.Client("a", "b")  # proxies
            lib.Client("a", **options)  # proxies?
            client = lib.get("a", timeout=1)
            print(lib.get)  # timeout?
            client.send("a", retries=1)
            client.send("a", 1)  # retries
            lib.Client.send(client, "a")
            unknown.shut()  # shut?
            left()  # gone
            moved()
            lib.moved()  # moved
        class Mine(lib.Client):
            def __init__(self) -> None:
                super().__init__("a", proxies="b")  # proxies
        class Lazy(lib.Plugin):  # stop
            def start(self) -> None: ...  # config
        class Ready(lib.Plugin):
            def stop(self) -> None: ...
        """,
}


@pytest.fixture(scope="module")
def app(tmp_path_factory, warm_cache):
    project = Project(tmp_path_factory.mktemp("upgrade") / "the app")
    shutil.copytree(warm_cache, project.cache)
    project.mypy({**OLD, **APP})
    project.run("build", "--db", "old.db")
    project.mypy({**NEW, **APP})
    project.write({"tests/test_app.py": "from app import Ready, lib\nclass Fake(Ready): ...\n"
                                        "def test(): lib.get('a', 1).send('b', 2)  # retries\n"})
    return project


def used(project, *words, **options):
    return project.run("diff", project.root / "old.db", project.root, "lib", "--used", *words, **options)


def test_each_change_has_the_places_that_it_breaks(app):
    rows = app.rows("diff", "old.db", ".", "lib", "--used", code=1)
    found = {}
    for row in rows:
        for place in row["places"]:
            mark = (row["parameter"] or row["name"].rpartition(".")[2]) + "?" * (not place["certain"])
            found.setdefault(mark, set()).add((place["path"], place["line"]))
    marks = "gone helper proxies proxies? timeout? retries shut? moved stop config".split()
    assert found == {mark: app.marked(mark) for mark in marks}
    assert {row["name"] for row in rows if row["breaking"] is None} >= {"lib.get", "lib.Client.shut"}


def test_text_and_markdown_show_the_places(app):
    assert "app.py:8\n" in used(app, code=1).stdout
    assert "`app.py:8`" in used(app, "--format", "markdown", code=1).stdout
    assert " test_app.py:3\n" in used(app, cwd="tests", code=1).stdout


def test_it_reads_the_files_as_they_are_now(app, tmp_path):
    copy = Project(tmp_path / "copy")
    copy.write({"mcidx.ini": "", "app.py": "import lib\nlib.Client('a')\n"})
    words = ["diff", app.root / "old.db", app.root, "lib", "--used"]
    assert "touches" in copy.run(*words).stderr
    copy.write({"app.py": "import lib\nlib.Client(\n"})
    assert "app.py:2" in copy.run(*words, code=2).stderr
    (copy.root / "app.py").unlink()
    assert "no Python files" in copy.run(*words, code=2).stderr


def test_the_default_index_gives_the_same_answer(app):
    without = used(app, code=1).stdout
    app.run("build")
    assert used(app, code=1).stdout == without


def test_the_recipe(checked):
    [recipe] = re.findall(r"^```bash\n(mypy.*?)^```", (ROOT / "docs/checks.md").read_text(), re.S | re.M)
    checked.write({"httpx.py": "def get(url: str, proxies: str = '') -> None: ...", "new": "def get(url: str) -> None: ...",
                   "app/__init__.py": "import httpx\nhttpx.get('a')\nhttpx.get('a', proxies='b')"})
    script = f'set -e; mypy() {{ command {shlex.quote(MYPY)} "$@"; }}; pip() {{ cp new httpx.py; }}\n{recipe}'
    done = subprocess.run(["bash", "-c", script], cwd=checked.root, env=ENVIRONMENT, capture_output=True, text=True)
    assert done.returncode == 1 and done.stdout.endswith("removed: str\n      app/__init__.py:3\n"), done.stderr
