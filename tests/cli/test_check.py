"""The rules of mcidx.ini."""
import shutil

import pytest
from support import Project

FILES = {
    "app/__init__.py": "",
    "app/web.py": """
        from typing import Any
        from app import service
        from app.db import Base, Fast, Other, Session, Unit
        def view(session: Session, fast: Fast, other: Other, base: Base, unknown: Any) -> None:
            session.commit()  # commit session
            fast.commit()  # commit
            other.commit()
            base.commit()  # maybe
            unknown.commit()  # maybe
            Unit()  # session
        def leave(session: Session, other: Other) -> None:
            session.close()  # close
            other.close()
        """,
    "app/service.py": "import app.domain\nimport app.util  # chain\n",
    "app/util.py": "def f() -> None:\n    import app.web\n",
    "app/domain.py": """
        from typing import TYPE_CHECKING
        from os import environ as variables  # environ
        if TYPE_CHECKING:
            import app.service  # hint
        HOME = variables["HOME"]  # environ
        """,
    "app/config.py": """
        from os import environ
        import missing_library  # missing
        def load() -> str:
            return environ["A"]
        def sneak() -> str:
            return environ["B"]  # sneak
        """,
    "app/db.py": """
        class Base:
            def commit(self) -> None: ...
            def close(self) -> None: ...
        class Session(Base):
            def commit(self) -> None: ...
        class Fast(Session):
            def commit(self) -> None: ...
        class Other(Base):
            def commit(self) -> None: ...
        Unit = Session
        """,
    "side/__init__.py": "",
    "side/door.py": """
        import os, pickle
        from app.db import Session
        first = os.getlogin
        second = first
        dumps = pickle.dumps
        ARGUMENTS = os.environb
        COPY = os.environb.copy()
        class Mine(Session):
            def __init__(self) -> None: ...
            def commit(self) -> None: ...
            def own(self) -> None: ...
            save = Session.commit
        """,
    "side/user.py": """
        import importlib
        from side import door
        door.second()  # login
        door.dumps(1)  # pickle
        importlib.import_module("pickle")  # pickle
        door.ARGUMENTS  # bytes
        door.COPY
        def work(mine: door.Mine) -> None:
            door.Mine()  # subclass
            mine.commit()  # subclass saved
            mine.save()  # subclass saved
            mine.close()  # subclass
            mine.own()
        """,
    "side/low.py": "import side.kit.saw  # parent\nNAME = 'side.user'\n",
    "side/kit/__init__.py": "import side.user\n",
    "side/kit/saw.py": "",
    "ring/__init__.py": "",
    "ring/a.py": "import ring.b  # ring\n",
    "ring/b.py": "import ring.a\n",
}


@pytest.fixture(scope="module")
def app(tmp_path_factory, warm_cache):
    project = Project(tmp_path_factory.mktemp("check") / "the app")
    shutil.copytree(warm_cache, project.cache)
    project.mypy(FILES)
    project.write({"rules/load.sql": "\ufeffSELECT path, line, user AS name, role FROM occurrences\r\n"
                                     "WHERE user = 'app.config.sneak' AND name = 'environ'",
                   "rules/bad.sql": "SELECT 1;\nSELECT nmae FROM symbols"})
    return project


def check(project, rule, *words, **options):
    (project.root / "mcidx.ini").write_text(f"[rule one]\n{rule}\n")
    return project.run("check", *words, **options)


@pytest.mark.parametrize("rule, marks", [
    ("layers = app.web, app.service, app.domain", "chain hint"),
    ("layers = app.web, app.service, app.domain\nkinds = eager", ""),
    ("layers = app.web, app.db", ""),
    ("layers = app/web.py, app\nkinds = eager", ""),
    ("acyclic = app", ""),
    ("acyclic = app, ring", "ring"),
    ("forbid = os.environ\nexcept = app.config", "environ"),
    ("forbid = os.environ\nin = app.config\nexcept = app.config.load", "sneak"),
    ("forbid = app.db.Session.commit\nin = app.web", "commit"),
    ("forbid = app.db.Session.close\nin = app", "close"),
    ("forbid = missing_library", "missing"),
    ("forbid = os\nin = app.domain", "environ"),
    ("forbid = os.getlogin\nexcept = side.door", "login"),
    ("forbid = pickle\nin = side.user", "pickle"),
    ("forbid = os.environb\nin = side.user", "bytes"),
    ("forbid = os.environb\nexcept = side.door", ""),
    ("forbid = app.db.Session\nin = side.user", "subclass"),
    ("forbid = app.db.Session.commit\nin = side.user", "saved"),
    ("layers = side.user, side.low", "parent"),
    ("sql = rules/load.sql", "sneak"),
])
def test_each_kind_of_rule(app, rule, marks):
    check(app, rule, code=int(bool(marks)))
    found = [(row["path"], row["line"]) for row in app.rows("check", code=None)]
    assert found == sorted(place for mark in marks.split() for place in app.marked(mark))


def test_a_class_is_forbidden_with_its_members_and_aliases(app):
    check(app, "forbid = app.db.Session\nin = app.web.view", code=1)
    assert app.marked("session") <= {(row["path"], row["line"]) for row in app.rows("check", code=1)}


def test_an_indirect_violation_shows_its_chain(app):
    lines = check(app, "layers = app.web, app.service", code=1).stdout.splitlines()
    assert lines[0] == "app/service.py:2: app.service imports app.web through app.util, which is in a higher layer [one]"
    assert "app.util -> app.web" in lines[2] and "app/util.py:2" in lines[2]
    assert [edge["target"] for edge in app.row("check", code=1)["chain"]] == ["app.util", "app.web"]


def test_a_possible_use_is_a_note(app):
    notes = check(app, "forbid = app.db.Session.commit\nin = app.web", code=1).stderr.splitlines()
    assert [note.split(": ")[0] for note in notes] == [f"{path}:{line}" for path, line in sorted(app.marked("maybe"))]


def test_a_string_and_a_variable_that_an_exception_provides_are_notes(app):
    assert "side/low.py:2: note" in check(app, "layers = side.user, side.low", code=1).stderr
    assert "side/user.py:6: note" in check(app, "forbid = os.environb\nexcept = side.door").stderr


def test_annotations_are_escaped_and_start_from_the_root(app):
    (app.root / "mcidx.ini").write_text("[rule 100%, a::b]\nlayers = app.web, app.service")
    [line] = app.run("check", "--format", "github", cwd="ring", code=1).stdout.splitlines()
    assert line.startswith("::error file=app/service.py,line=2,title=100%25%2C a%3A%3Ab::app.service imports")
    assert line.endswith("%0Aapp.util -> app.web")


def test_settings_as_editors_save_them(app):
    (app.root / "mcidx.ini").write_bytes(b"\xef\xbb\xbf[rule one]\r\nlayers =\r\n  app.web,\r\n  # then\r\n  app.service\r\n")
    assert app.row("check", code=1)["path"] == "app/service.py"


@pytest.mark.parametrize("rule, message", [
    ("layers =\n  app.web\n  app.servise", "mcidx.ini:4: app.servise matches nothing"),
    ("forbid = os.enviorn", "Did you mean os.environ?"),
    ("forbid = os.environ\nexcpt = app", "mcidx.ini:3: unknown key 'excpt'. Did you mean except?"),
    ("forbid = os.environ\nin = typing", "typing matches none of the project's files"),
    ("forbid =", "forbid has no value"),
    ("in = app", "needs one of"),
    ("layers = app.web", "two names or more"),
    ("layers = app.web, app.web", "twice"),
    ("layers = app.web, app.db.Base", "takes packages and modules"),
    ("layers = app.web, app.db\nexcept = app.util", "except does not go with layers"),
    ("acyclic = app\nkinds = lazy", "unknown kind of import 'lazy'"),
    ("sql = rules/none.sql", "there is no file rules/none.sql"),
    ("sql = rules/bad.sql", "rules/bad.sql:2: no such column: nmae"),
])
def test_a_mistake_is_never_a_pass(app, rule, message):
    done = check(app, rule, code=2)
    assert message in done.stderr and not done.stdout


def test_no_rules_are_no_pass(harbor):
    assert "mcidx.ini is not there" in harbor.run("check", code=2).stderr


def test_what_cannot_be_read_fails_until_it_is_excluded(harbor):
    harbor.write({"broken.py": "x = (\n"})
    assert "broken.py:1" in check(harbor, "layers = harbor.berths, harbor.errors", code=2).stderr
    check(harbor, "layers = harbor.berths, harbor.errors\n[mcidx]\nexclude = broken.py")


def test_edits_are_followed_when_the_cache_is_gone(harbor):
    rule = "layers = harbor.berths, harbor.errors"
    check(harbor, rule)
    shutil.rmtree(harbor.cache)
    check(harbor, rule)
    harbor.write({"harbor/errors.py": "import harbor.berths"})
    assert "harbor/errors.py:1" in check(harbor, rule, code=1).stdout
