"""A name that is one definition on one platform, and another on the next."""
import pytest

BACKEND = """
    def {lock}() -> None: ...
    def run() -> None: ...
    def starred() -> None: ...
    def helper() -> None: ...
    def dead() -> None: ...
    class Base:
        def draw(self) -> None: ...
    class Term(Base): ...
"""
COMPAT = """
    import sys
    if sys.platform == "win32":
        from app.win import seize as lock, Term
        from app import win as backend
    else:
        from app.posix import lock, Term
        from app import posix as backend
"""
MAIN = """
    from app import compat
    from app.again import hold
    from app.stars import starred
    compat.lock()  # lock
    hold()  # lock
    compat.Term().draw()  # draw
    compat.backend.run()  # run
    starred()  # starred
"""


def places(project, name):
    rows = project.rows("refs", name, "--relation", "uses")
    return {(row["path"], row["line"]) for row in rows}


def unused(project):
    return {row["fullname"] for row in project.rows("unused", code=1)}


def test_uses_in_other_files_may_reach_either(checked):
    checked.mypy({
        "app/__init__.py": "",
        "app/posix.py": BACKEND.format(lock="lock") + "    helper()\n",
        "app/win.py": BACKEND.format(lock="seize"),
        "app/compat.py": COMPAT,
        "app/again.py": "from app.compat import lock as hold",
        "app/stars.py": "import sys\nif sys.platform == 'win32':\n from app.win import *\nelse:\n from app.posix import *",
        "main.py": MAIN,
    })
    for name, mark in ("seize", "lock"), ("Base.draw", "draw"), ("run", "run"), ("starred", "starred"):
        assert places(checked, f"app.win.{name}") == checked.marked(mark)
    assert {"app.win.dead", "app.win.helper"} <= unused(checked)
    assert not unused(checked) & {"app.win.Base.draw", "app.win.run", "app.win.starred"}

    checked.write({"app/compat.py": "from app.posix import lock, Term\nfrom app import posix as backend, win", "app/stars.py": "from app.posix import *"})
    assert {"app.win.run", "app.win.starred"} <= unused(checked)


@pytest.mark.parametrize("choice", [
    "if sys.platform == 'win32':\n Pipe = win.WinPipe\nelse:\n Pipe = unix.Pipe",
    "Pipe = win.WinPipe if sys.version_info < (3, 1) else unix.Pipe",
    "if sys.platform == 'win32':\n from win import WinPipe as Pipe\nelse:\n class Pipe:\n  def drain(self) -> None: ...",
    "try:\n from unix import Pipe\nexcept ImportError:\n from win import WinPipe as Pipe  # type: ignore",
], ids=["assigned", "conditional", "defined", "fallback"])
def test_ways_to_choose(checked, choice):
    checked.mypy({
        "win.py": "class WinPipe:\n    def drain(self) -> None: ...\n    def dead(self) -> None: ...",
        "unix.py": "class Pipe:\n    def drain(self) -> None: ...",
        "compat.py": f"import sys, unix, win\n{choice}",
        "main.py": "from compat import Pipe\nPipe().drain()  # drain",
    })
    assert places(checked, "WinPipe.drain") == checked.marked("drain")
    assert {name for name in unused(checked) if name.startswith("win")} == {"win.WinPipe.dead"}


def test_a_placeholder_is_no_alternative(checked):
    checked.mypy({
        "pipes.py": "class Pipe: ...",
        "m.py": "from typing import TYPE_CHECKING\nif TYPE_CHECKING:\n from pipes import Pipe\nelse:\n Pipe = object\nobject()",
    })
    assert ("m.py", 6) not in places(checked, "pipes.Pipe")


def test_an_update_names_the_same_way_as_a_fresh_build(checked):
    choice = "try:\n from {other} import Pipe\nexcept ImportError:\n from win import Pipe  # type: ignore"
    pipe = "class Pipe:\n    def drain(self) -> None: ..."
    files = {
        "win.py": pipe, "bsd.py": pipe, "mac.py": pipe, "z.py": choice.format(other="mac"),
        "main.py": "import bsd, mac\ndef f(pipe: 'bsd.Pipe | mac.Pipe') -> None:\n    pipe.drain()",
    }
    checked.mypy(files)
    checked.run("build")
    checked.mypy({**files, "a.py": choice.format(other="bsd")})
    updated = checked.rows("refs", "win.Pipe.drain", "--relation", "uses")
    checked.run("build", "--fresh")
    assert [row["via"] for row in updated] == ["bsd.Pipe.drain"]
    assert checked.rows("refs", "win.Pipe.drain", "--relation", "uses") == updated
