"""What each name is found to mean, in the project under tests/uses.

There a comment `#: name=target,target` lists all the targets that a name has on its line. `?` is a
row without a target, and `-` is no row at all."""
import collections
import shutil
import subprocess

import pytest
from support import ENVIRONMENT, MYPY, ROOT, Project, connect

SAMPLES = ROOT / "tests/uses"
FILES = sorted(str(path.relative_to(SAMPLES)) for path in SAMPLES.rglob("*.py"))
# The answers are the same whatever mypy was given.
CHECKED = {"all": ["names.py", "values.py", "flow.py", "roles.py"], "library": ["lib.py", "pkg"], "nothing": ["seed.py"]}


@pytest.fixture(scope="module")
def projects(tmp_path_factory, warm_cache):
    made = {}
    for checked, paths in CHECKED.items():
        project = made[checked] = Project(tmp_path_factory.mktemp("uses") / checked)
        shutil.copytree(SAMPLES, project.root, dirs_exist_ok=True)
        shutil.copytree(warm_cache, project.cache)
        project.write({"seed.py": "import contextlib, dataclasses, enum, functools, typing_extensions\n"})
        # Some lines are wrong on purpose, and an early mypy caches only what has no errors.
        project.write({"mypy.ini": "[mypy]\nignore_errors = True\n"})
        subprocess.run([MYPY, *paths], cwd=project.root, env=ENVIRONMENT, check=True)
        project.run("build")
    return made


def expectations(path):
    for number, line in enumerate((SAMPLES / path).read_text().splitlines(), 1):
        for claim in line.partition("  #: ")[2].split():
            name, targets = claim.split("=")
            yield (number, name), set(targets.split(",")) - {"-"}


@pytest.mark.parametrize("checked", CHECKED)
def test_targets(projects, checked):
    found = collections.defaultdict(set)
    with connect(projects[checked].index) as db:
        for path, line, name, target in db.execute("SELECT path, line, name, target FROM occurrences"):
            found[path, line, name].add(target or "?")
    wanted = {(path, *place): targets for path in FILES for place, targets in expectations(path)}
    assert len(wanted) > 200
    wrong = [f"{place} is {sorted(found[place])}" for place, targets in wanted.items() if found[place] != targets]
    assert not wrong, "\n".join(wrong)


@pytest.mark.parametrize("checked", ["all", "nothing"])
def test_roles_users_and_columns(projects, checked):
    query = """SELECT line, column_offset, name, role, user FROM occurrences
               WHERE path = 'roles.py' AND line IN (1, 4, 5, 7, 8, 9, 10, 13, 16) ORDER BY 1, 2"""
    init = "roles.Clock.__init__"
    assert projects[checked].sql(query) == [
        (1, 7, "functools", "import", "roles"),
        (4, 0, "T", "definition", "roles"), (4, 4, "TypeVar", "call", "roles"),
        (5, 0, "__all__", "definition", "roles"), (5, 12, "Clock", "string", "roles"),
        (7, 6, "Clock", "definition", "roles"), (7, 12, "Generic", "read", "roles.Clock"),
        (7, 20, "T", "type", "roles.Clock"),
        (8, 8, "__init__", "definition", "roles.Clock"), (8, 30, "Zone", "type", init),
        (9, 13, "zoné", "definition", init),
        (10, 13, "zoné", "write", init), (10, 21, "type", "call", init), (10, 32, "zone", "keyword", init),
        (13, 5, "functools", "read", "roles.Clock"), (13, 15, "cache", "call", "roles.Clock"),
        (16, 22, "zoné", "write", "roles.Clock.utc"),
    ]


@pytest.mark.parametrize("checked", ["all", "nothing"])
def test_constructions(projects, checked):
    rows = projects[checked].rows("refs", "roles.Clock.__init__", "--role", "call")
    assert {(row["path"], row["line"]) for row in rows if row["certain"]} == projects[checked].marked("made")


def nested(depth, header):
    return "".join(f"{' ' * level}{header}\n" for level in range(depth)) + " " * depth


# Each would take very long, or overflow the stack, without its limit.
AWKWARD = {
    "doubling_type": "x = 1\n" + "x = x, x\n" * 200 + "y = [x, (x, 1)]\n",
    "doubling_call": "def two[T](x: T) -> tuple[T, T]: ...\n[" + "two(" * 90 + "1" + ")" * 90 + ", 1]\n",
    "doubling_alias": "A0 = int\n" + "".join(f"A{i + 1} = tuple[A{i}, A{i}]\n" for i in range(200)) + "x: A200 = 1\n",
    "nested_loops": "x = 1\n" + nested(90, "for _ in (x := [x]):") + "x = [x]\n",
    "nested_lambdas": "sorted([1], key=lambda x: " * 80 + "x" + ")" * 80 + "\n",
    "chain_of_results": "".join(f"def f{i}(): return f{i + 1}()\n" for i in range(5000)),
    "chain_of_variables": "def f(): v5000.x\nv0 = 1\n" + "".join(f"v{i + 1} = v{i}\n" for i in range(5000)),
    "chain_of_bases": "".join(f"class C{i}(C{i + 1}): ...\n" for i in range(3000)) + "C0().x\n",
    "circles": "from circles import a as b, b as a, c\nfrom circles import *\nclass A(B): ...\nclass B(A): ...\n"
               "T = list[T]\nx: T = a, b, c, d, A().x\nclass C:\n __call__: 'C'\n __get__: 'C'\n y: 'C'\nC()(), C().y\n",
    "many_branches": "def f(x):\n if x: pass\n" + "".join(f" elif (v{i} := x): pass\n" for i in range(5000)),
    "many_operands": "def f(x):\n return " + " and ".join(f"isinstance(x.a{i}, int)" for i in range(5000)) + "\n",
    "many_jumps": "def f(x):\n while x:\n" + "".join(f"  v{i} = 1\n  if x: continue\n" for i in range(5000)),
    "wide_union": "".join(f"class C{i}: ...\n" for i in range(3000)) + "def f(x: " + " | ".join(f"C{i}" for i in range(3000))
                  + "):\n" + " x.a, x + x, isinstance(x, C1) and x\n" * 3000,
}


def test_awkward_code_ends_and_loses_no_name(harbor):
    harbor.write({f"{name}.py": f"{text}unknown.last\n" for name, text in AWKWARD.items()})
    rows = harbor.sql("SELECT module FROM occurrences WHERE name = 'last' AND target IS NULL")
    assert {module for (module,) in rows} == set(AWKWARD)


def test_a_class_that_a_call_makes_is_one_in_its_own_module(checked):
    checked.mypy({"m.py": "import enum\nSign = enum.Enum('Sign', 'plus')\nplus = Sign.plus"})
    checked.run("build")
    assert checked.sql("SELECT target FROM occurrences WHERE name = 'plus' AND role = 'read'") == [("m.Sign.plus",)]


def test_an_operator_goes_by_each_literal_that_it_is_given(checked):
    checked.mypy({"m.py": """
        from typing import Literal, overload
        class Square:
            def area(self) -> None: ...
        class Cube:
            def area(self) -> None: ...
        class Side:
            @overload
            def __pow__(self, power: Literal[2]) -> Square: ...
            @overload
            def __pow__(self, power: Literal[3]) -> Cube: ...
            def __pow__(self, power: int) -> object: ...
        def f(side: Side) -> None:
            (side ** 2).area()  # square
            (side ** 3).area()  # cube
            (side ** 2).area()  # square
    """})
    assert checked.uses("m.Square.area") == checked.marked("square")
    assert checked.uses("m.Cube.area") == checked.marked("cube")


PETS = """
from typing import Generic, List, TypeVar, cast, overload
from typing_extensions import TypedDict, TypeGuard
T = TypeVar("T")
class Cat:
    def speak(self): ...
class Box(Generic[T]):
    def __init__(self, item: T): self.item = item
class Home(TypedDict, total=False):
    cat: Cat
def keep(anything): ...
def first(items: List[T]) -> T: return items[0]
def is_cat(pet: object) -> TypeGuard[Cat]: return True
@overload
def pick(key: int) -> int: ...
@overload
def pick(key: str) -> Cat: ...
def pick(key): ...
"""
BODIES = [
    "return first([Cat()])",
    "return Box(Cat()).item",
    "return pick('cat')",
    "return cast(Cat, pet)",
    "return Home().pop('cat')",
    "assert is_cat(pet); return pet",
    "pets = []; pets.append(Cat()); return pets[0]",
    "pets = {}; keep(pets.setdefault(1, Cat())); pets[2] = 'dog'; return pets[1]",
    "pets = {}; assert len(pets.setdefault(1, [Cat()])) < 2; return pets[1][0]",
    "keep(cat := Cat()); return cat",
    "assert len([cat := Cat()]) < 2; return cat",
]


def test_the_arguments_that_bear_on_another_files_result_are_followed(checked):
    functions = "".join(f"def f{number}(pet):\n    {body}\n" for number, body in enumerate(BODIES))
    calls = "".join(f"pets.f{number}(0).speak()\n" for number in range(len(BODIES)))
    checked.mypy({"pets.py": PETS + functions + "def many():\n    keep((yield Cat()))\n",
                  "m.py": "import pets\n" + calls + "for cat in pets.many(): cat.speak()\n"})
    query = "SELECT line - 2 FROM occurrences WHERE path = 'm.py' AND target = 'pets.Cat.speak' ORDER BY 1"
    assert checked.sql(query) == [(number,) for number in range(len(BODIES) + 1)]
