"""What `unused` names, and all that it must keep. Each line that it should name says `# dead`."""
import shutil

import pytest
from support import Project

# Stand-ins for frameworks, in a folder that is not the project's.
LIBRARIES = {
    "pydantic/__init__.py": "from .main import BaseModel as BaseModel, validator as validator",
    "pydantic/main.py": """
        from typing import TypeVar
        T = TypeVar("T")
        class Meta(type): ...
        class BaseModel(metaclass=Meta): ...
        def validator(f: T) -> T: return f
        """,
    "django/__init__.py": "",
    "django/db/__init__.py": "",
    "django/db/models/__init__.py": "from .base import Model as Model",
    "django/db/models/base.py": "class Model:\n    def save(self) -> None: ...",
    "django/forms/__init__.py": "from .forms import Form as Form",
    "django/forms/forms.py": "class Form: ...",
    "crawler.py": "class Spider: ...\nclass FastAPI: ...\ndef subscribe(name: str, listener) -> None: ...",
}

FILES = {
    "app/__init__.py": "",
    "app/__main__.py": """
        from app import computed, disguises, ducks, family, frameworks, plain, strings
        import app.kept.inner, crawler, unittest
        print(plain.Used().run(), family.start(), strings.TEXTS, computed.Shell(), computed.Open(), computed.load)
        ducks.run(), disguises.run(None), plain.Used()._Used__mangled(), family.Diamond().step()
        print(crawler.subscribe("x", frameworks.Schema()), frameworks.Contact(), computed.everything(), computed.Machine().fire("x"))
        """,
    "app/plain.py": """
        import contextlib, functools
        from typing import Any, Iterator, overload
        LIMIT = 1
        SPARE = 2  # spare
        class Used:
            def __init__(self) -> None:
                self.read = LIMIT
                self.written = 0  # spare
            def run(self) -> int:
                self.written = self.level = 1
                return self.read
            def idle(self) -> None:  # dead
                self.idle()
            @property
            def size(self) -> int: return 0  # dead
            @size.setter
            def size(self, value: int) -> None: ...
            @property
            def level(self) -> int: return 0
            @level.setter
            def level(self, value: int) -> None: ...
            def guessed(self) -> None: ...
            def __eq__(self, other: Any) -> bool: return bool(other.guessed())
            def __mangled(self) -> None: ...
            def __hidden(self) -> None: ...  # dead
            class Inner: ...  # dead
        class Whole:  # dead
            def run(self) -> "Whole": return Whole()
            def more(self) -> None: ...
        @functools.lru_cache(maxsize=1)
        def cached() -> None: ...  # dead
        @contextlib.contextmanager
        def managed() -> Iterator[None]: yield  # dead
        @overload
        def twice(x: int) -> int: ...  # dead
        @overload
        def twice(x: str) -> str: ...
        def twice(x: Any) -> Any: return x
        @functools.singledispatch
        def generic(x: object) -> None: ...
        @generic.register
        def for_int(x: int) -> None: ...
        """,
    "app/family.py": """
        import abc, ast, enum, json
        from typing import TYPE_CHECKING, Protocol
        class Base(abc.ABC):
            @abc.abstractmethod
            def called(self) -> None: ...
            @abc.abstractmethod
            def promised(self) -> None: ...
            def chained(self) -> None: ...
        class Mixin:
            def called(self) -> None: ...
        class One(Mixin, Base):
            def promised(self) -> None: ...
            def chained(self) -> None:  # dead
                super().chained()
        class Two(Base):
            def called(self) -> None: ...
            def promised(self) -> None: ...
        class Real:
            def work(self) -> object: ...
        class Narrowed(Real):
            if TYPE_CHECKING:
                def work(self) -> int: ...
        class Quacks(Protocol):
            def quack(self) -> None: ...
        class Duck:
            def quack(self) -> None: ...
        class Encoder(json.JSONEncoder):
            def default(self, o: object) -> str: return ""
            def helper(self) -> None: ...  # dead
            def _not_in_the_stub(self) -> None: ...
        class Root:
            def step(self) -> None: ...
        class Left(Root):
            def step(self) -> None: super().step()
        class Right(Root):
            def step(self) -> None: ...
        class Diamond(Left, Right): ...
        class Walker(ast.NodeVisitor):
            def visit_Novelty(self, node: ast.AST) -> None: ...
        class Colour(enum.Enum):
            RED = 1
        class Sink:
            def write(self, text: str) -> None: ...
            def isatty(self) -> bool: return False
        class Registry:
            def __init_subclass__(cls) -> None: ...
        class Registered(Registry): ...
        class Counted: ...
        class Found(Counted): ...
        def start(base: Base = Two(), bird: Quacks = Duck()) -> object:
            base.called()
            bird.quack()
            Narrowed().work()
            One().promised()
            return Encoder, Walker, Colour, Sink(), Counted.__subclasses__()
        """,
    "app/frameworks.py": """
        import crawler, pydantic, untyped
        from django import forms
        from django.db import models
        class Schema(pydantic.BaseModel):
            from_any_object: int
            class Config: ...
            @pydantic.validator
            def check(self) -> None: ...
            def helper(self) -> None: ...  # dead
        class OldSchema(pydantic.BaseModel):  # dead
            @pydantic.validator
            def check(self) -> None: ...
        class Table(models.Model):
            column = 1
            class Meta:
                ordering = 1
            def save(self) -> None: ...
            @property
            def from_any_object(self) -> int: return 0
            def in_template(self) -> None: ...
            def in_prose(self) -> None: ...  # dead
        class Contact(forms.Form):
            def clean_email(self) -> None: ...
        class Discovered(crawler.Spider):
            def parse(self) -> None: ...
        class Opaque(untyped.Base):
            def _hook(self) -> None: ...
        @untyped.route("/")
        def index() -> None: ...
        """,
    "app/strings.py": '''
        def by_word() -> None: ...
        def by_path() -> None: ...
        def by_parts() -> None: ...
        def by_lookup() -> None: ...
        def by_field() -> None: ...
        def by_position() -> None: ...
        def in_sentence() -> None: ...  # dead
        def in_docstring() -> None:  # dead
            """in_docstring"""
        class Backend:
            def authenticate(self) -> None: ...
        TEXTS = ["by_word", "app.strings:by_path", "a__by_lookup", "Dear {x.by_field}", "see in_sentence too",
                 "app.strings.Backend", "{0.by_position}", f"{__name__}.by_parts"]
        ''',
    "app/computed.py": """
        import importlib, inspect
        from app import handed
        class Shell:
            def say_yes(self) -> None: ...
            def yes_handler(self) -> None: ...
            def other(self) -> None: ...  # dead
            def __call__(self, word: str) -> object:
                name = "say_%s" % word
                return getattr(self, name), getattr(self, f"{word}_handler")
        class Open:
            def anything(self) -> None: ...
            def _private(self) -> None: ...  # dead
            def __call__(self, word: str) -> object: return getattr(self, word)
        class Events:
            def opened(self) -> None: ...
        class Machine:
            events = Events()
            def fire(self, event: str) -> object: return getattr(self.events, event)()
        def load(name: str) -> object: return importlib.import_module("." + name, "app.plugins")
        def everything() -> object: return inspect.getmembers(handed)
        """,
    "app/ducks.py": """
        class Disk:
            def store(self) -> None: ...
        class Memory:
            def store(self) -> None: ...
        class Checked:
            def store(self) -> None: ...  # dead
        class Forced:
            def store(self) -> None: ...
        def force() -> None: save(Forced())  # type: ignore[arg-type]
        def save(backend: Disk) -> None: backend.store()
        def run() -> object: return Checked(), unchecked, force
        def unchecked(): save(Memory())
        """,
    "app/disguises.py": """
        import abc, asyncio, crawler, logging, untyped
        from typing import Any, cast
        class Real(abc.ABC):
            def act(self) -> None: ...
            def rest(self) -> None: ...
        class Child(Real):
            def format(self) -> None: ...  # dead
        class Cast:
            def act(self) -> None: ...
            def unheard_of_too(self) -> None: ...  # dead
        class Virtual:
            def act(self) -> None: ...
        class Adapted:
            def act(self) -> None: ...
            def rest(self) -> None: ...
        class Printed:
            def act(self) -> None: ...  # dead
        class Formatter:
            def format(self, record: object) -> str: return ""
        class Handler:
            def handle(self, record: object) -> None: ...
        class Connection:
            def connection_made(self, transport: object) -> None: ...
        class Proxy:
            def __init__(self) -> None: self.in_the_dict = 1
            def __repr__(self) -> str: return str(self.__dict__)
            def __getattr__(self, name: str) -> Any: ...
            def emit(self) -> None: ...
        class Listener:
            def anything(self) -> None: ...
        class Client:
            def whatever(self) -> None: ...
        def adapt(value: object) -> Real: return cast(Real, value)
        def make() -> Cast: return Cast()
        def run(unknown: Any) -> None:
            made = make()
            real = cast(Real, made)
            real.act(), real.rest(), adapt(Adapted()), cast(Child, real), Real.register(Virtual)
            print(Printed(), Proxy()), unknown.take(Printed())
            formatter = Formatter()
            logging.Handler().setFormatter(formatter)  # type: ignore[arg-type]
            handler: Any = Handler()
            connection = Connection()
            asyncio.get_event_loop().create_server(lambda: connection)  # type: ignore
            crawler.subscribe("x", listener=Listener())
            untyped.connect().attach([Client()])
        """,
    "app/handed.py": "def any_name() -> None: ...",
    "app/plugins/__init__.py": "",
    "app/plugins/csv.py": "class Plugin:\n    def start(self) -> None: ...",
    "app/orphan.py": "def inside() -> object: return 'app.orphan'  # dead",
    "app/old/__init__.py": "from . import a  # dead",
    "app/old/a.py": "from app.old import b",
    "app/old/b.py": "",
    "app/kept/__init__.py": "__all__ = ['listed']",
    "app/kept/listed.py": "",
    "app/kept/inner.py": "",
    "app/server.py": "import crawler\napplication = crawler.FastAPI()",
    "app/guarded.py": "if __name__ == '__main__':\n    pass",
    "app/entries.py": """
        def by_toml() -> None: ...
        def by_cfg() -> None: ...
        def by_setup() -> None: ...
        def by_docker() -> None: ...
        def by_workflow() -> None: ...
        def by_readme() -> None: ...  # dead
        def by_script() -> None: ...
        def by_folders() -> None: ...
        def by_test() -> None: ...
        """,
    "app/extension.py": "def anything() -> None: ...",
}

UNCHECKED = {
    "pyproject.toml": '[project.scripts]\nx = "app.entries:by_toml"\n[project.entry-points."flake8"]\ny = "app.extension"',
    "setup.cfg": "\ufeff[options.entry_points]\r\nconsole_scripts =\r\n    x = app.entries : by_cfg [extra]\r\n",
    "setup.py": "import setuptools\nsetuptools.setup(entry_points={'console_scripts': ['x = app.entries:by_setup']})",
    "Dockerfile": 'CMD ["uvicorn", "app.entries:by_docker"]',
    ".github/workflows/ci.yml": "run: python tools/named.py app.entries.by_workflow",
    "bin/start": "#!/usr/bin/env python3\nfrom app.entries import by_script",
    "serverless.yml": "handler: app/entries.by_folders",
    "README.md": "app.entries.by_readme",
    "app/templates/page.html": "{% if row.in_template %} in_prose {% endif %}",
    "app/management/commands/sync.py": "class Command: ...",
    "app/migrations/0001_first.py": "class Migration: ...",
    "tools/named.py": "",
    "tools/bare.py": "def work(): ...\ndef rest(): ...  # dead\nwork()",
    "noxfile.py": "def lint(session): ...",
    "tests/conftest.py": "def pytest_configure(config): ...\ndef helper(): ...  # dead",
    "tests/data/sample.py": "def f(): ...",
    "tests/test_it.py": """
        import unittest
        import pytest
        from app.entries import by_test
        @pytest.fixture
        def thing(): ...
        class Fake:
            def quack(self, loudly): ...
            def unheard_of(self): ...  # dead
        class TestIt:
            def setup_method(self): ...
            def test_it(self, thing): by_test(Fake())
        class Old(unittest.TestCase):
            def setUp(self): ...
            def test_it(self): ...
            def unneeded(self): ...  # dead
        """,
}


@pytest.fixture(scope="module")
def app(tmp_path_factory, warm_cache):
    project = Project(tmp_path_factory.mktemp("unused") / "the app")
    shutil.copytree(warm_cache, project.cache)
    project.write({f"../site-packages/{name}": text for name, text in LIBRARIES.items()})
    project.write({"mypy.ini": "[mypy]\nmypy_path = ../site-packages"})
    project.mypy(FILES)
    project.write(UNCHECKED)
    return project


@pytest.fixture
def configure(app):
    yield lambda text: app.write({"mcidx.ini": f"[unused]\n{text}"})
    (app.root / "mcidx.ini").unlink()


def places(project, *words):
    return {(row["path"], row["line"]) for row in project.rows("unused", *words, code=1)}


def names(project, *words):
    return {row["fullname"] for row in project.rows("unused", *words, code=None)}


def test_it_names_what_is_dead_and_nothing_else(app):
    assert places(app) == app.marked("dead")


def test_kinds_are_chosen(app):
    assert places(app, "--kind", "variable,attribute") >= app.marked("spare")
    assert {row["kind"] for row in app.rows("unused", "--kind", "attribute", code=1)} == {"attribute"}
    assert names(app, "app.orphan", "app.old", "--kind", "function") == {"app.orphan.inside"}


def test_a_package_narrows_the_list(app):
    assert names(app, "app.old", "app/orphan.py") == {"app.old", "app.orphan"}
    assert "found nothing" in app.run("unused", "app.kept").stderr
    assert "app.odl" in app.run("unused", "app.odl", code=2).stderr
    assert "none of the project's files" in app.run("unused", "typing", code=2).stderr


def test_text_and_annotations(app):
    assert app.run("unused", "app.old", cwd="app", code=1).stdout == "old/__init__.py:1: unused package app.old\n"
    assert app.run("unused", "app.orphan", "--format", "github", cwd="app", code=1).stdout == (
        "::error file=app/orphan.py,line=1,title=unused::unused module app.orphan\n")


def test_keep(app, configure):
    everything = names(app)
    configure("keep = app.old.*, *.Inner,\n  app.plain.Whole, app.orphan")
    assert everything - names(app) == {"app.old", "app.plain.Used.Inner", "app.plain.Whole", "app.orphan"}
    assert names(app) < everything


def test_public(app, configure):
    configure("public = app")
    assert names(app, "app") == {"app.computed.Open._private", "app.plain.Used.__hidden"}


@pytest.mark.parametrize("text", ["public = ap", "keep = app.plain.Hwole", "kep = app"])
def test_a_mistake_in_the_settings_fails(app, configure, text):
    configure(text)
    assert "mcidx.ini:2" in app.run("unused", code=2).stderr


def test_an_excluded_file_still_uses(app, configure):
    everything = names(app)
    configure("[mcidx]\nexclude = generated")
    app.write({"generated/client.py": "from app import orphan, plain\nplain.cached()\nLOAD = 'app.old.b'\nx = ("})
    kept = everything - names(app)
    shutil.rmtree(app.root / "generated")
    assert kept == {"app.orphan", "app.plain.cached", "app.old"}


def test_a_snapshot_does_not_depend_on_other_files(harbor):
    def is_named(*words):
        return "harbor.errors.TideTooLow" in names(harbor, *words)

    harbor.write({"deploy.yml": "on: harbor.errors:TideTooLow", ".env": "A=db://harbor:sesame@host\nB=abc.sesame"})
    harbor.run("build", "--db", "then.db")
    assert b"sesame" not in (harbor.root / "then.db").read_bytes()
    (harbor.root / "deploy.yml").unlink()
    assert is_named() and not is_named("--db", "then.db")
    harbor.run("build", "--db", "then.db")
    shutil.rmtree(harbor.root / "harbor")
    assert is_named("--db", "then.db")


def test_it_follows_edits_without_mypy(harbor):
    assert "harbor.errors.TideTooLow" in names(harbor)
    harbor.write({"try.py": "import harbor.errors\nprint(harbor.errors.TideTooLow)"})
    assert "harbor.errors.TideTooLow" not in names(harbor)
    (harbor.root / "try.py").unlink()
    errors = harbor.root / "harbor/errors.py"
    errors.write_text(errors.read_text().partition("class TideTooLow")[0])
    assert "harbor.errors.TideTooLow" not in names(harbor)


def test_it_names_nothing_if_a_statement_cannot_be_read(harbor):
    harbor.write({"broken.py": "x = (\n"})
    done = harbor.run("unused", code=2)
    assert "broken.py:1" in done.stderr and not done.stdout
