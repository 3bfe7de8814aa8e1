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


def places_by_mark(rows):
    found = {}
    for row in rows:
        for place in row["places"]:
            mark = (row["parameter"] or row["name"].rpartition(".")[2]) + "?" * (not place["certain"])
            found.setdefault(mark, set()).add((place["path"], place["line"]))
    return found


def test_each_change_has_the_places_that_it_breaks(app):
    rows = app.rows("diff", "old.db", ".", "lib", "--used", code=1)
    marks = "gone helper proxies proxies? timeout? retries shut? moved stop config".split()
    assert places_by_mark(rows) == {mark: app.marked(mark) for mark in marks}
    assert {row["name"] for row in rows if row["breaking"] is None} >= {"lib.get", "lib.Client.shut"}


CHOICE = re.compile(r"«(.*?)(?<! )\|(.*?)»")  # «old|new»
BEFORE_AND_AFTER = """
    import enum, typing as t
    class Base:
        def inherited(self) -> None: ...
    class Pool«(Base)|»:
        def __init__(self«, size: int = 0|») -> None: ...
        «def __len__(self) -> int: return 0|»
        «def __add__(self, other: int) -> 'Pool': return self|»
        def __call__(self«, times: int = 1|») -> None: ...
    class Token: «...|__hash__ = None  # type: ignore»
    class Pair(t.NamedTuple):
        x: int«|; y: int = 0»
    class Colour(enum.Enum):
        RED = «'red'|'RED'»
        BLUE = 'blue'
        «GREY = 'grey'|»
    class Options(t.TypedDict, total=False):
        kept: int«; lost: int|»
    class Reader(t.Protocol):
        def read(self«|, limit: int = 0») -> None: ...
    def send(body: «int | str | None|int | None» = None, mode: «str|t.Literal['r']» = 'r') -> None: ...
    «@t.overload|»
    «def parse(text: bytes, strict: bool) -> int: ...|»
    «@t.overload|»
    def parse(text: str) -> int: «...|return 0»
    «def parse(text: t.Any, strict: bool = False) -> int: return 0|»
    def pool() -> Pool: return Pool()
    def token() -> Token: return Token()
    def pairs() -> list[Pair]: return []
    def options(given: t.Optional[Options] = None) -> Options: return {}
    def consume(reader: Reader) -> None: ...
    """
IMPLIED = """
    import functools, lib, typing
    class Mine:
        def read(self) -> None: ...
    def run(unknown: typing.Any, word: str, maybe: int | None) -> None:
        lib.send(1, 'r')
        lib.send(maybe)
        lib.send(word)  # body
        lib.send(unknown)  # body?
        lib.send(mode='w')  # mode
        lib.send(mode=word)  # mode?
        lib.parse('a')
        lib.parse(b'a', True)  # parse
        pool = lib.pool()
        pool()
        pool(2)  # times
        len(pool)  # __len__ Pool?
        pool += 1  # __add__
        pool.inherited()  # Pool
        functools.partial(lib.Pool, size=1)  # size? Pool
        token = lib.token()
        {token: 1}  # Token
        print(token)  # Token?
        lib.Pair(1).x
        for x, in lib.pairs(): ...  # Pair
        lib.Colour('blue')
        lib.Colour('red')  # RED
        lib.Colour['GREY']  # GREY
        lib.Colour(word)  # RED? GREY?
        lib.options({'kept': 1})['kept']
        lib.options({'lost': 1})  # lost
        lib.options()['lost']  # lost
        lib.Options(kept=1)
        lib.Options(lost=1)  # lost
        given: lib.Options = {'lost': 1}  # lost
        lib.consume(Mine())  # limit?
    """


def test_values_and_arguments_count_by_what_is_done_with_them(checked):
    checked.mypy({"lib.py": CHOICE.sub(r"\1", BEFORE_AND_AFTER), "app.py": IMPLIED})
    checked.run("build", "--db", "old.db")
    checked.mypy({"lib.py": CHOICE.sub(r"\2", BEFORE_AND_AFTER), "app.py": IMPLIED})
    marks = {mark for line in IMPLIED.splitlines() for mark in line.partition("# ")[2].split()}
    assert places_by_mark(checked.rows("diff", "old.db", ".", "lib", "--used", code=1)) == {mark: checked.marked(mark) for mark in marks}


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
