"""diff. Each case is a module in two versions of one package, which mypy checks once."""
import shutil
import subprocess
import sys

import pytest
from api_changes import CASES, PRELUDE, SHARED
from support import Project, fingerprint, mypy_release

QUIET = "--disable-error-code", "empty-body"
# The first release of mypy that understands a case.
NEEDS = {"static_call": (1, 4), "key_read_only": (1, 12)}
NEEDS |= dict.fromkeys(["key_removed", "key_narrowed", "key_required", "keys_spelled_out"], (1, 7))
MARKS = {True: "!", None: "?", False: "+"}


@pytest.fixture(scope="module")
def sides(tmp_path_factory, warm_cache):
    folder = tmp_path_factory.mktemp("diff")
    projects = [Project(folder / name) for name in ("old", "new")]
    for side, project in enumerate(projects):
        shutil.copytree(warm_cache, project.cache)
        files = {f"p/{name}.py": PRELUDE + case[side] for name, case in CASES.items()}
        config = project.root / "mypy.ini"
        config.write_text("[mypy]\n[mypy-p.*]\nignore_errors = True\n")
        assert "Success" in project.mypy({"p/__init__.py": "", "p/_shared.py": SHARED, **files})
    return projects


@pytest.fixture(scope="module")
def changes(sides):
    return sides[1].rows("diff", "../old", ".", "p", code=1)


def findings(rows, case):
    prefix = f"p.{case}."
    return {
        f"{MARKS[row['breaking']]} {row['name'].removeprefix(prefix)}{'(%s)' % row['parameter'] if row['parameter'] else ''} {row['detail']}"
        for row in rows
        if row["name"].startswith(prefix)
    }


@pytest.mark.parametrize("case", CASES)
def test_change(changes, case):
    if mypy_release() < NEEDS.get(case, (0,)):
        pytest.skip("this mypy does not understand it")
    assert findings(changes, case) == CASES[case].findings


def failing_proofs(project):
    program = """if True:
        import sys, typing
        sys.modules["typing_extensions"] = typing
        for name, proof in eval(sys.stdin.read()).items():
            try:
                exec(f"import dataclasses\\nfrom p.{name} import *\\n{proof}", {})
            except Exception:
                print(name)"""
    proofs = repr({name: case.proof for name, case in CASES.items() if case.proof})
    output = subprocess.check_output([sys.executable, "-Bc", program], input=proofs, text=True, cwd=project.root)
    return set(output.split())


def test_python_confirms_the_cases(sides):
    broken = {name for name, case in CASES.items() if case.proof and any(finding[0] == "!" for finding in case.findings)}
    assert [failing_proofs(side) for side in sides] == [set(), broken]


def test_breaking_changes_come_first(changes):
    order = [[True, None, False].index(row["breaking"]) for row in changes]
    assert order == sorted(order)


def test_what_a_side_without_sources_cannot_tell_is_no_change(sides, tmp_path):
    for side in sides:
        bare = tmp_path / side.root.name
        shutil.copytree(side.cache, bare / ".mypy_cache")
        side.run("build", "--db", "bare.db", cwd=bare)
        assert side.run("diff", bare / "bare.db", ".", "p").stdout == ""
        assert side.run("diff", ".", bare / "bare.db", "p").stdout == ""


def test_defaults_that_an_old_cache_cannot_tell_are_pointed_out(checked):
    checked.mypy({"p.py": "def f(a: int = 1) -> None: ..."})
    shutil.copytree(checked.cache, checked.root / "old_cache")
    checked.run("build", "--db", "old.db")
    checked.mypy({"p.py": "def f(a: int = 22) -> None: ..."})
    result = checked.run("diff", "old_cache", ".", "p")
    assert result.stdout == "" and "OLD lacks the source of p," in result.stderr
    result = checked.run("diff", "old.db", ".", "p")
    assert "1 => 22" in result.stdout and result.stderr == ""


def test_an_alias_without_its_source_may_be_of_a_property(checked):
    checked.mypy({"p.py": "class C:\n @property\n def v(self) -> int: return 1"})
    checked.run("build", "--db", "old.db")
    checked.mypy({"p.py": "class C:\n @property\n def _w(self) -> int: return 1\n v = _w"})
    assert checked.run("diff", "old.db", ".", "p").stdout == ""
    (checked.root / "p.py").unlink()
    result = checked.run("diff", "old.db", ".", "p")
    assert result.stdout.startswith("Possibly breaking (1)") and "NEW lacks the source of p," in result.stderr


def test_a_row_names_its_definition(changes):
    [row] = [row for row in changes if row["name"] == "p.default_constant.f"]
    assert row == {
        "name": "p.default_constant.f", "definition": "p.default_constant.f", "change": "changed", "parameter": "a",
        "old": "_WAIT = 5", "new": "_WAIT = 6", "breaking": None, "detail": "default changed", "cause": None,
    }


def test_one_cause_is_said_once(checked):
    source = """
        from typing import Union
        _Inner = Union[int, str%s]
        _Outer = list[_Inner] | _Inner
        def f(a: _Inner) -> None: ...
        def g(b: _Outer | None) -> None: ...
        class _Base:
            def run(self%s) -> None: ...
        class A(_Base): ...
        class B(_Base): ...
        """
    checked.mypy({"p.py": source % (", bytes", ", fast: bool")})
    checked.run("build", "--db", "old.db")
    checked.mypy({"p.py": source % ("", "")})
    assert checked.run("diff", "old.db", ".", "p", code=1).stdout.splitlines() == [
        "Breaking (4)",
        "  p._Base.run",
        "    parameter fast removed: bool",
        "      p.A.run",
        "      p.B.run",
        "  p._Inner",
        "    alias lost: bytes",
        "      p.f: parameter a type narrowed",
        "      p.g: parameter b type changed",
    ]
    row = checked.rows("diff", "old.db", ".", "p", code=1)[2]
    assert (row["name"], row["cause"]) == ("p.f", {"name": "p._Inner", "detail": "alias lost", "old": "bytes", "new": None})


def test_large_unions_and_many_overloads_are_still_decided(checked):
    def source(count, extra):
        classes = "".join(f"class C{i}: ...\n" for i in range(200))
        members = ", ".join(f"C{i}" for i in range(count))
        overloads = "".join(f"@overload\ndef f(a: C{i}{extra}) -> C{i}: ...\n" for i in reversed(range(count // 3)))
        return f"from typing import Union, overload\n{classes}def g(a: Union[{members}]) -> None: ...\n{overloads}def f(a, b=0): ..."

    checked.mypy({"p.py": source(200, "")})
    checked.run("build", "--db", "old.db")
    checked.mypy({"p.py": source(197, ", b: int = 0")})
    rows = checked.rows("diff", "old.db", ".", "p", code=1)
    assert [(row["name"], row["detail"], row["breaking"]) for row in rows] == [
        ("p.f", "overload removed", True), ("p.g", "type narrowed", True), ("p.f", "added", False),
    ]


def test_moves_behind_an_import_path_are_no_change(checked):
    checked.mypy({
        "p/__init__.py": "from ._old import A, f",
        "p/_old.py": "class A: ...\nclass _Helper: ...\ndef f(a: A) -> _Helper: ...",
        "p/util.py": "def g() -> None: ...",
    }, *QUIET)
    shutil.copytree(checked.cache, checked.root / "old_cache")
    (checked.root / "p/_old.py").rename(checked.root / "p/_new.py")
    checked.mypy({
        "p/__init__.py": "from ._new import A, f",
        "p/_impl.py": "def g() -> None: ...",
        "p/util.py": "from ._impl import g",
    }, *QUIET)
    assert checked.run("diff", "old_cache", ".mypy_cache", "p").stdout == ""


def test_a_deleted_module_is_part_of_the_old_cache(checked):
    checked.mypy({"p/__init__.py": "", "p/gone.py": "def f(): ..."})
    shutil.copytree(checked.cache, checked.root / "old_cache")
    (checked.root / "p/gone.py").unlink()
    (checked.root / "scratch").mkdir()
    before = fingerprint(checked.cache), fingerprint(checked.root / "old_cache")
    result = checked.run("diff", "old_cache", ".", "p", "--format", "markdown", code=1, env={"TMPDIR": "scratch"})
    assert "### Breaking (2)\n\n- `p.gone`: module removed\n  - `p.gone.f`: function removed" in result.stdout
    assert (fingerprint(checked.cache), fingerprint(checked.root / "old_cache")) == before
    assert not list((checked.root / "scratch").iterdir()) and not checked.index.parent.exists()


@pytest.mark.parametrize("is_imported", [False, True])
def test_a_librarys_module_is_surely_gone_only_if_mypy_looked_for_it(project, is_imported):
    project.write({"venv/pyvenv.cfg": ""})
    project.add("lib", stem="lib/__init__", path="venv/site-packages/lib/__init__.py")
    project.add("lib.extra", path="venv/site-packages/lib/extra.py")
    project.run("build", "--db", "old.db")
    for record in project.cache.rglob("extra.*"):
        record.unlink()
    project.add("app", source="import lib.extra" if is_imported else "", suppressed=["lib.extra"] * is_imported)
    row = project.row("diff", "old.db", ".", "lib", code=int(is_imported))
    assert (row["name"], row["breaking"]) == ("lib.extra", is_imported or None)


def test_another_release_of_mypy_is_no_change(project):
    project.unpack("mypy-1.19.1")
    project.run("build", "--db", "old.db")
    shutil.rmtree(project.cache)
    project.unpack("mypy-2.3.0")
    assert project.run("diff", "old.db", ".", "harbor").stdout == ""
    assert "must be in both" in project.run("diff", "old.db", ".", "harbour", code=2).stderr


def test_a_re_export_that_only_type_checkers_see_is_gone(checked):
    checked.mypy({"p/__init__.py": "from ._a import A", "p/_a.py": "class A: ..."})
    checked.run("build", "--db", "old.db")
    checked.mypy({"p/__init__.py": "import typing\nif typing.TYPE_CHECKING:\n    from ._a import A"})
    assert checked.row("diff", "old.db", ".", "p", code=1)["name"] == "p.A"


@pytest.mark.skipif(mypy_release() > (1, 18), reason="a later mypy caches modules that have errors")
def test_a_module_that_mypy_left_out_for_its_errors_is_not_called_removed(checked):
    checked.mypy({"p/__init__.py": "", "p/m.py": "def f() -> None: ..."})
    checked.run("build", "--db", "old.db")
    checked.mypy({"p/m.py": "def f() -> None: ...\nx: int = ''"})
    assert "has not checked p/m.py" in checked.run("diff", "old.db", ".", "p", code=2).stderr
    for words in ["api", "p"], ["coverage", "p"]:
        assert "Up to 1.18" in " ".join(checked.run(*words, code=None).stderr.split())
