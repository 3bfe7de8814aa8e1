"""A rename is complete, or it changes nothing and says where the doubt is."""
import re
import resource
import shlex
import subprocess
import sys
import textwrap

import pytest


def texts(project):
    return {str(path.relative_to(project.root)): path.read_bytes() for path in project.root.rglob("*.py")}


def output(project):
    return subprocess.check_output([sys.executable, "-B", "main.py"], cwd=project.root)


# Each `old` is to become `new`, and each `OLD` is spelled `old` and is to stay.
COMPLETE = {
    "imports and __all__": (["lib.old"], {
        "lib.py": "__all__ = ['old']\ndef old(): return 1  # OLD\n", "face.py": "from lib import old as kept, old\n",
        "main.py": "import face, lib\nfrom lib import *\nprint(face.kept(), face.old(), lib.old(), old(), f'{old()}')\n",
    }),
    "overrides": (["main.Middle.old"], {"main.py": """
        class Base:
            def old(self): return 1
        class Middle(Base):
            def old(self): return super().old()
        class Sibling(Base):
            def old(self): return 3
        class Stranger:
            def OLD(self): return 4
        print(Middle().old(), Sibling().old(), Stranger().OLD())
    """}),
    "a protocol": (["main.Shape.old"], {"main.py": """
        from typing import Protocol
        class Shape(Protocol):
            def old(self) -> int: ...
        class Square:
            def old(self) -> int: return 4
        def show(shape: Shape) -> None: print(shape.old())
        show(Square())
    """}),
    "a property": (["main.A.old"], {"main.py": """
        class A:
            @property
            def old(self): return 1
            @old.setter
            def old(self, value): print(value)
        A().old = A().old
    """}),
    "slots and patterns": (["main.A.old"], {"main.py": """
        class A:
            __slots__ = __match_args__ = ("old",)
            def __init__(self) -> None: self.old = 1
        match A():
            case A(old=OLD): print(OLD)
    """}),
    "a field": (["main.A.old"], {"main.py": """
        from dataclasses import dataclass, replace
        @dataclass
        class A:
            old: int
        print(replace(A(old=1), old=2).old)
    """}),
    "quoted annotations": (["main.old"], {"main.py": "def f(x: 'list[old]') -> 'old': return old()\nclass old: ...\nf([])\n"}),
    "a parameter": (["main.f", "--parameter", "old"], {"main.py": """
        def f(old): return [old for _ in "a"]
        def g(OLD): return OLD
        print(f(old=1), g(OLD=2))
    """}),
    "a local": (["main.py:2:5"], {"main.py": "def f():\n    old = 1\n    return lambda: old\nOLD = f()\nprint(OLD())\n"}),
    "a package": (["old"], {
        "old/__init__.py": "from old.part import X\n", "old/part.py": "X = 1\n", "main.py": "import old.part\nprint(old.X)\n",
    }),
    "a patch target": (["lib.old"], {
        "lib.py": "def old(): return 1\n",
        "main.py": "import lib\nfrom unittest import mock\nwith mock.patch('lib.old', int): print(lib.old())\n",
    }),
    "what a __getattr__ passes on": (["main.Inner.old"], {"main.py": """
        class Inner:
            def old(self): return 1
        class Wrapper:
            def __init__(self, inner: Inner) -> None: self.inner = inner
            def __getattr__(self, name): return getattr(self.inner, name)
        print(Inner().old())
    """}),
    "an attribute beside a base's parameter": (["main.Base.old"], {"main.py": """
        class Base:
            old: int
            def __init__(self, OLD: int = 0) -> None: self.old = OLD
        class Sub(Base):
            def __init__(self, **options: int) -> None: super().__init__(**options)
        print(Sub(OLD=1).old)
    """}),
    "that parameter": (["main.Base.__init__", "--parameter", "old"], {"main.py": """
        class Base:
            OLD: int
            def __init__(self, old: int = 0) -> None: self.OLD = old
        class Sub(Base):
            def __init__(self, **options: int) -> None: super().__init__(**options)
        print(Sub(old=1).OLD)
    """}),
    "messages and labels": (["main.old"], {"main.py": """
        def old(x):
            assert x, "call OLD(x) with a number"
            if x < 0: raise ValueError(f"OLD() got {x}")
            return "some-OLD-label"
        print(old(1))
    """}),
    "lookups of other names": (["main.A.old"], {"main.py": """
        import datetime
        class A(datetime.date):
            fields = ("day",)
            def old(self): return [getattr(self, name) for _, name in enumerate(self.fields)]
            def more(self):
                for name in ("year", "month"):
                    yield getattr(self, name)
        class B(A):
            fields = ("year",)
        print(B(1, 2, 3).old(), *B(1, 2, 3).more())
    """}),
    "a lookup in small letters": (["main.A.old"], {"main.py": """
        class A:
            def old(self): return 1
            def on_int(self): return 2
            def go(self, value):
                name = f"On_{type(value).__name__}"
                return getattr(self, name.lower())()
        print(A().old(), A().go(0))
    """}),
    "a lookup of keywords": (["main.A.old"], {"main.py": """
        class A:
            def old(self): return 1
            def extend(self, **given):
                return [key for key, _ in given.items() if hasattr(self, key)]
        print(A().old(), A().extend(other=1))
    """}),
    "a parameter that a decorator supplies": (["main.A.old"], {"main.py": """
        from typing import Callable, Concatenate, ParamSpec
        P = ParamSpec("P")
        class A:
            def old(self): return 1
        class B:
            def OLD(self): return 2
        def with_a(function: Callable[Concatenate[A, P], object]) -> Callable[P, object]: return lambda: function(A())
        @with_a
        def run(a): return a.old()
        print(run(), B().OLD())
    """}),
    "a parameter of an override": (["main.A.old"], {"main.py": """
        class A:
            def old(self): return 1
        class Base:
            def take(self, a: A) -> int: return 0
        class Sub(Base):
            def take(self, a): return a.old()
        print(Sub().take(A()))
    """}),
    "the values and labels of a test": (["lib.A.old"], {
        "lib.py": "class A:\n    def old(self): return 1\nclass B:\n    def OLD(self): return 2\n", "main.py": "import lib\nprint(lib.A().old())\n",
        "test_lib.py": """
            import pytest, lib
            ROW = (2, lib.A())
            @pytest.mark.parametrize("n, a", [(1, lib.A()), pytest.param(*ROW, id="OLD")])
            @pytest.mark.parametrize("b", [lib.B()], ids=["OLD"])
            def test_it(n, a, b, tmp_path): assert a.old() < b.OLD()
        """}),
    "a table of names and modules": (["lib.old"], {
        "lib.py": "def old(): return 1\n", "main.py": "import lib\nprint(lib.old())\n",
        "test_lib.py": """
            import pytest, lib
            @pytest.mark.parametrize("module, name, OLD", [(lib, "a", 1), (lib, "b", 2)])
            def test_it(module, name, OLD): assert not hasattr(module, name)
        """}),
    "lookups that cannot reach it": (["main.old"], {"main.py": """
        def old(): return 1
        def private(name): return globals()["_" + name]
        print(old(), __import__("os", globals()).sep)
    """}),
    "warnings and addresses": (["main.old"], {"main.py": """
        import warnings
        def old():
            warnings.warn("use main.OLD() "
                          "with care, since OLD() is slow", ImportWarning)
            return "see https://example.org/#main.OLD"
        print(old())
    """}),
    "a callback beside an unseen library": (["main.A.old"], {"main.py": """
        class A:
            def old(self): return 1
        def run(hooks):
            import nowhere
            for hook in hooks: hook(A())
        print(A().old())
    """}),
    "strings that cannot call a method": (["main.A.old"], {"main.py": """
        class A:
            def old(self): return "docs/OLD", "{% macro OLD() %}"
        print(A().old())
    """}),
    "a decorator that only marks": (["main.old"], {"main.py": """
        MARKED = set()
        def mark(function):
            MARKED.add(function.__code__)
            return function
        @mark
        def old(): return 1
        print(old())
    """}),
    "a class that does not resemble the one assumed": (["main.A.old"], {"main.py": """
        class A:
            def old(self): return 1
            def a(self): ...
            def b(self): ...
        class B:
            def OLD(self): return 2
            def c(self): ...
            def d(self): ...
        def load(anything):
            found: B = anything
            return found
        print(load(B()).OLD(), A().old(), len([A]))
    """}),
    "a lookup of another global": (["main.old"], {"main.py": """
        def old(): return 1
        def _other(): return 2
        def find(name):
            if name in {"other"}:
                return globals()[f"_{name}"]
        print(old(), find("other")())
    """}),
}


@pytest.mark.parametrize("is_checked", [False, True], ids=["bare", "checked"])
@pytest.mark.parametrize("words, files", COMPLETE.values(), ids=COMPLETE)
def test_all_that_must_keep_the_name_goes_with_it(request, words, files, is_checked):
    project = request.getfixturevalue("checked" if is_checked else "bare")
    (project.mypy if is_checked else project.write)({name: text.replace("OLD", "old") for name, text in files.items()})
    before = output(project)
    project.run("rename", words[0], "new", *words[1:], "--write")
    assert texts(project) == {
        name.replace("old", "new"): textwrap.dedent(text).lstrip("\n").replace("old", "new").replace("OLD", "old").encode()
        for name, text in files.items()
    }
    assert output(project) == before


CLASS = "class A:\n    def old(self): ...\n"
BORROWED = CLASS + "    def go(self): self.old()  # doubt\nclass B:\n    def old(self): ...\nA.go(B())"
TWINS = CLASS + "class B:\n    def old(self): ...\n"
DOUBTFUL = {
    "taken": ("main.old", "def old(): ...\ndef new(): ...  # doubt"),
    "hidden": ("main.old", "def old(): ...\ndef f(new):\n    return old()  # doubt"),
    "inherited": ("main.A.old", CLASS + "class B(A):\n    def new(self): ...  # doubt"),
    "computed": ("main.A.old", CLASS + "    def go(self, name): getattr(self, name)()  # doubt"),
    "possible": ("main.A.old", CLASS + "def f(x): x.old()  # doubt"),
    "a string": ("main.A.old", CLASS + "STEPS = ['old']  # doubt"),
    "a doctest": ("main.old", "def old():\n    '''\n    >>> old()  # doubt\n    '''"),
    "an unseen base": ("main.A.old", "import nowhere\nclass A(nowhere.Base):\n    def old(self): ...  # doubt"),
    "an unseen library": ("main.A.old", CLASS + "import nowhere\nnowhere.take(A())  # doubt"),
    "a fake": ("main.A.old", CLASS + "import types\ntypes.SimpleNamespace(old=print)  # doubt"),
    "the names of a class": ("main.A.old", CLASS + "list(A.__dict__)  # doubt"),
    "a key": ("main.A.old", CLASS + "B = type('B', (A,), dict(old=print))  # doubt"),
    "known parts": ("main.A.old", CLASS + "for end in ('ld', 'ther'):\n    getattr(A(), 'o' + end)  # doubt"),
    "a choice that is replaced": ("main.A.old", CLASS + "for n in ('a', 'b'):\n    n = input()\n    getattr(A(), n)  # doubt"),
    "a computed list": ("main.A.old", CLASS + "    steps = ()\n    def go(self):\n        [getattr(self, n) for n in self.steps]  # doubt\n"
                        "class B(A):\n    steps = input().split()"),
    "a list that is replaced": ("main.A.old", CLASS + "    steps = ()\n    def go(self):\n        [getattr(self, n) for n in self.steps]  # doubt\n"
                                "def f(a): a.steps = input().split()"),
    "a registry": ("main.old", "def old(): ...\nCOMMANDS = {f.__name__: f for f in [old]}  # doubt"),
    "a protocol of names": ("main.P.old", "from typing import Protocol, runtime_checkable\n@runtime_checkable\nclass P(Protocol):\n"
                            "    def old(self) -> int: ...\nclass B:\n    def old(self, extra: int): ...  # doubt"),
    "a class's name": ("main.old", "class old: ...\ndef area(x): return AREAS[type(x).__name__.upper()]  # doubt"),
    "a descriptor": ("main.A.old", "class D:\n    def __set_name__(self, owner, name): ...\nclass A:\n    old = D()  # doubt"),
    "a field from data": ("main.A.old", "from dataclasses import dataclass\n@dataclass\nclass A:\n    old: int\n"
                          "    @classmethod\n    def load(cls, row): return cls(**row)  # doubt"),
    "an option": ("main.A.old_name", "class A:\n    old_name = 1\nOPTION = '--old-name'  # doubt"),
    "a borrowed method": ("main.A.old", BORROWED),
    "the borrower": ("main.B.old", BORROWED),
    "generated code": ("main.A.old", CLASS + "def emit(x): return (f'y = {x}; '\n    'z = a.old(1, ' f'{x})')  # doubt"),
    "a field that is written out": ("main.A.old", "from dataclasses import asdict\nclass A:\n    old = 1\ndef f(a: A): return asdict(a)  # doubt"),
    "a table that gets another class": ("main.B.old", TWINS + "TABLE = {1: A()}\nTABLE[2] = B()\ndef f(k): TABLE[k].old()  # doubt"),
    "a global that gets another class": ("main.B.old", TWINS + "ONE = A()\ndef swap():\n    global ONE\n    ONE = B()\ndef f(): ONE.old()  # doubt"),
    "a table that gets any class": ("main.B.old", TWINS + "TABLE = {1: A}\ndef add(c): TABLE[2] = c  # doubt\nadd(B)"),
    "a method that a body borrows": ("main.B.old", BORROWED.replace("A.go(B())", "    go = A.go")),
    "a __new__ that makes another": ("main.B.old", TWINS + "class C(A):\n    def __new__(cls): return B()\nC().old()  # doubt"),
    "a keyword that is looked up": ("main.A.old", CLASS + "    def has(self, **given):\n        [hasattr(self, key) for key in given]  # doubt\nA().has(old=1)"),
    "keywords from data": ("main.A.old", CLASS + "    def has(self, **given):\n        [hasattr(self, key) for key in given]  # doubt\nA().has(**eval(input()))"),
    "values that a fixture gets first": ("main.A.old", CLASS + "import pytest\n@pytest.mark.parametrize('a', [A()], indirect=True)\ndef test_a(a): a.old()  # doubt"),
    "a value that is not known": ("main.A.old", TWINS + "import pytest\n@pytest.mark.parametrize('a', [A(), eval('')])\ndef test_a(a): a.old()  # doubt"),
    "an override that may get another": ("main.B.old", TWINS + "class C:\n    def f(self, a: A): ...\nclass D(C):\n    def f(self, a): a.old()  # doubt"),
    "a name from a table": ("main.A.old", CLASS + "import pytest\n@pytest.mark.parametrize('end', ['ld'])\ndef test_a(end): getattr(A(), 'o' + end)  # doubt"),
    "a value from an unseen library": ("main.A.old", CLASS + "import nowhere\ndef f():\n    for hook in nowhere.hooks():\n        hook(A())  # doubt"),
    "an attribute that others set": ("main.A.old", TWINS + "class C:\n    def f(self): self.b = B()\n    def g(self): self.b.old()  # doubt\ndef h(c, x): c.b = x"),
    "a name with an ending": ("main.A.old_one_async", "class A:\n    def old_one_async(self): ...\ndef emit(end): return f'old_one{end}'  # doubt"),
    "a descriptor's storage": ("main.A._old", "class D:\n    def __set_name__(self, owner, name): ...\nclass A:\n    old = D()  # doubt\n    _old = 1"),
    "code after an escape": ("main.old", "def old(): ...\nCODE = 'import main\\nold()'  # doubt"),
    "a start in small letters": ("main.A.old", CLASS + "    def go(self, end): getattr(self, f'OL{end}'.lower())  # doubt"),
    "a handler in another case": ("main.OldOne", "class OldOne: ...\nclass V:\n    def on_oldone(self): ...  # doubt\n"
                                  "    def go(self, x): getattr(self, f'on_{type(x).__name__}'.lower())"),
    "a field in an address": ("main.A.old", "class A:\n    old = 1\nURL = 'http://localhost:{a.old}'  # doubt"),
    "a decorated function that is called": ("main.B.old", TWINS + "from typing import Callable\ndef mark(f: Callable[[A], int]): return f\n"
                                            "@mark\ndef go(a): a.old()  # doubt\ngo(B())"),
    "a test that is called": ("main.B.old", TWINS + "import pytest\n@pytest.mark.parametrize('a', [A()])\ndef test_a(a): a.old()  # doubt\ntest_a(B())"),
    "keywords for an unknown receiver": ("main.A.old", CLASS + "    def has(self, **given):\n        [hasattr(self, key) for key in given]  # doubt\n"
                                         "def f(a, row): a.has(**row)"),
    "keywords that are added": ("main.A.old", CLASS + "    def has(self, more, **given):\n        given.update(more)\n"
                                "        [hasattr(self, key) for key in given]  # doubt"),
    "a getter that goes on from a method": ("main.A.old", CLASS + "PATH = 'old.__name__'  # doubt"),
    "a decorator that asks by getattr": ("main.old", "def mark(f): print(getattr(f, '__name__'))\n@mark  # doubt\ndef old(): ..."),
    "a decorator that takes a repr": ("main.old", "def mark(f): print(repr(f.__code__))\n@mark  # doubt\ndef old(): ..."),
    "a lookup of the new name": ("main.A.old", CLASS + "hasattr(A(), 'new')  # doubt"),
    "the new name in a module": ("main.old", "def old(): ...\ndef f(module): getattr(module, 'new', None)  # doubt"),
    "the __dict__ of a parameter": ("main.A.old", "class A:\n    def __init__(self): self.old = 1\ndef f(a: A | None): a.__dict__  # doubt"),
    "the __dict__ of a variable": ("main.A.old", "class A:\n    def __init__(self): self.old = 1\na = A()\n'new' in a.__dict__  # doubt"),
    "unread": ("main.old", "def old(): ...\nx = = 1  # doubt"),
}


@pytest.mark.parametrize("name, source", DOUBTFUL.values(), ids=DOUBTFUL)
def test_a_doubt_is_named_with_its_place(bare, name, source):
    bare.write({"main.py": source + "\n"})
    before = texts(bare)
    [(path, line)] = bare.marked("doubt")
    assert f"{path}:{line}" in bare.run("rename", name, "new", "--write", code=1).stderr
    assert texts(bare) == before


def test_the_command_in_a_refusal_goes_through(bare):
    bare.write({"main.py": CLASS + "def f(x): x.old()\nSTEPS = ['old']\n"})
    [command] = re.findall(r"^ +mcidx (.*)", bare.run("rename", "A.old", "new", "--write", code=1).stderr, re.M)
    bare.run(*shlex.split(command))
    assert texts(bare)["main.py"].decode() == CLASS.replace("old", "new") + "def f(x): x.new()\nSTEPS = ['old']\n"


@pytest.mark.parametrize("new", ["class", "a-b", "1st", ""])
def test_a_new_name_must_be_an_identifier(bare, new):
    bare.write({"main.py": "def old(): ...\n"})
    assert "identifier" in bare.run("rename", "main.old", new, code=2).stderr


@pytest.mark.parametrize("content", [
    b"def old(): ...\r\nold()\r\n", b"\xef\xbb\xbfdef old(): ...\nold()",
    b"# coding: latin-1\ndef old(): ...\n'\xe9', old()\n",
])
def test_a_patch_and_a_write_keep_every_other_byte(bare, content):
    path = bare.root / "my main.py"
    path.write_bytes(content)
    path.chmod(0o750)
    place = f"my main.py:{2 if b'latin' in content else 1}"
    patch = bare.start("rename", place, "new", encoding=None).communicate()[0]
    assert path.read_bytes() == content
    subprocess.run(["git", "apply"], cwd=bare.root, input=patch, check=True)
    assert path.read_bytes() == content.replace(b"old", b"new")
    path.chmod(0o750)
    bare.run("rename", place, "old", "--write")
    assert (path.read_bytes(), path.stat().st_mode & 0o777) == (content, 0o750)


def test_a_failed_write_changes_no_file(bare):
    bare.write({"a.py": "def old(): ...\n", "z.py": "from a import old\n" + "#" + "x" * 5_000_000})
    bare.run("build")
    before = texts(bare)
    limit = lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (4_000_000, 4_000_000))
    assert "z.py" in bare.run("rename", "a.old", "new", "--write", code=2, preexec_fn=limit).stderr
    assert texts(bare) == before
    assert sorted(path.name for path in bare.root.iterdir()) == [".mcidx", "a.py", "pyproject.toml", "z.py"]


def test_one_rename_follows_another_without_mypy(checked):
    checked.mypy({"lib.py": "class A:\n    def go(self) -> 'A': return self\n", "main.py": "from lib import A\nA().go().go()\n"})
    for old, new in ("lib.A", "B"), ("lib.B.go", "run"), ("lib", "core"):
        checked.run("rename", old, new, "--write")
    assert texts(checked)["main.py"] == b"from core import B\nB().run().run()\n"


@pytest.mark.parametrize("use", ["E[input()]", "E.old.name", "E.__members__"])
def test_an_enum_whose_names_are_used_as_text(checked, use):
    checked.mypy({"main.py": f"import enum\nclass E(enum.Enum):\n    old = 1\n{use}\n"})
    assert "main.py:4" in checked.run("rename", "main.E.old", "new", code=1).stderr


def test_a_keyword_for_a_callback_may_be_for_any_function_that_is_handed_on(checked):
    checked.mypy({"main.py": """
        from typing import Protocol
        class Hook(Protocol):
            def __call__(self, old: int) -> None: ...
        def mine(old: int) -> None: ...
        def fire(hook: Hook) -> None: hook(old=1)
        fire(mine)
    """})
    assert "main.py:5" in checked.run("rename", "main.mine", "new", "--parameter", "old", code=1).stderr


@pytest.mark.parametrize("use, code", [
    ("f(**load())", 1), ("A(**load())", 1), ("inject(f)", 1),
    ("f(**{'other': 1})", 0), ("def g(**options): f(**options)", 0), ("map(f, [])", 0),
])
def test_a_parameter_whose_name_may_come_from_elsewhere(checked, use, code):
    checked.mypy({"main.py": f"""
        import inspect
        def f(old=0, other=0): ...
        class A:
            def __init__(self, old): ...
        def load(): ...
        def inject(function): return inspect.signature(function)
        {use}
    """})
    checked.run("rename", "main.A.__init__" if use.startswith("A") else "main.f", "new", "--parameter", "old", code=code)


def test_a_decorator_may_supply_a_keyword(bare):
    bare.write({"main.py": "def inject(f): return lambda: f(old=1)\n@inject\ndef g(old): ...\n"})
    assert "main.py:1" in bare.run("rename", "main.g", "new", "--parameter", "old", code=1).stderr


def test_yield_from_may_call_the_methods_of_a_generator(checked):
    checked.mypy({"main.py": """
        class Steps:
            def __iter__(self): return self
            def __next__(self): return 1
            def throw(self, error): ...
        def run(): yield from Steps()
        run()
    """})
    checked.run("rename", "main.Steps.throw", "new", code=1)
    assert "throw" not in checked.run("unused", code=None).stdout


@pytest.mark.parametrize("dialect", ["Mine", "Mine()"])
def test_a_library_reads_what_stands_in_for_one_of_its_classes(checked, dialect):
    checked.mypy({"main.py": f"import csv\nclass Mine:\n    delimiter = ';'\ndef f(): csv.reader([], {dialect})\n"})
    assert "main.py:4" in checked.run("rename", "main.Mine.delimiter", "new", code=1).stderr


@pytest.mark.parametrize("name, test", [
    ("lib._old", "def f(name): return getattr(lib, f'_{name}')"),
    ("lib.old", "@pytest.mark.parametrize('module', [lib])\ndef test_all(module): dir(module)"),
    ("lib.old", "@pytest.mark.parametrize('module', [lib])\ndef test_all(module): list(module.__dict__)"),
    ("lib.old", "@pytest.mark.parametrize('module', [lib])\ndef test_all(names): ..."),
])
def test_a_module_whose_names_are_looked_up(bare, name, test):
    bare.write({"lib.py": "def old(): ...\ndef _old(): ...\n", "test_lib.py": f"import pytest, lib\n{test}\n"})
    assert "test_lib.py" in bare.run("rename", name, "new", code=1).stderr


@pytest.mark.parametrize("expected", ["'<Box of 3>'", "'“Box” is full'", r"b'\x8c\x03Box\x94'"])
def test_a_test_may_expect_a_class_by_its_name(bare, expected):
    bare.write({"lib.py": "class Box: ...\n", "test_lib.py": f"def test_it(): assert show() == {expected}\n"})
    assert "test_lib.py:1" in bare.run("rename", "lib.Box", "Crate", code=1).stderr
