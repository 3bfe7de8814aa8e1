"""Changes to an API, each with all that diff should say of it.

A finding is written "VERDICT name(parameter) detail", where the verdict is ! for breaking, ? for
possibly breaking and + for compatible. A proof is code that runs on the old version, and on the new
one unless something breaks.
"""
from typing import NamedTuple

PRELUDE = """\
import abc, contextlib, dataclasses, enum, functools, sys, typing as t, typing_extensions as te
from typing import Any, Callable, Generic, Iterator, Literal, NamedTuple, Protocol, TypedDict, overload
from p._shared import T, U, P, Base, Sub, Field, listed, untyped, loosely, Task
"""
SHARED = """\
import typing as t, typing_extensions as te
T = t.TypeVar("T")
U = t.TypeVar("U")
P = te.ParamSpec("P")
class Base: ...
class Sub(Base): ...
class Field(t.Generic[T]):
    def __init__(self, get: t.Callable[[t.Any], T]) -> None: self.get = get
    @t.overload
    def __get__(self, instance: None, owner: type) -> "Field[T]": ...
    @t.overload
    def __get__(self, instance: object, owner: type) -> T: ...
    def __get__(self, instance, owner): return self.get(instance)
    def __set__(self, instance: object, value: T) -> None: ...
def listed(f: t.Callable[P, T]) -> t.Callable[P, list[T]]: return lambda *a, **k: [f(*a, **k)]
def untyped(f): return f
def loosely(f: t.Callable[..., T]) -> t.Callable[..., T]: return f
class Task:
    def __init__(self, f: t.Any) -> None: ...
    def __call__(self, *args: t.Any, **kwargs: t.Any) -> t.Any: ...
"""


class Case(NamedTuple):
    old: str
    new: str
    findings: set[str]
    proof: str


def case(old, new, *findings, proof=""):
    return Case(old, new, set(findings), proof)


def edit(template, old, new, *findings, proof=""):
    return Case(template.replace("@@", old), template.replace("@@", new), set(findings), proof)


def overloads(*signatures):
    return "".join(f"@overload\ndef f{signature}: ...\n" for signature in signatures) + "def f(*a, **k): ..."


INT_STR = overloads("(x: int) -> int", "(x: str) -> str")
SETTER = "class C:\n @property\n def v(self) -> int: return 1\n @v.setter\n def v(self, to: @@) -> None: ..."
HALVES = "class C:\n def _get(self) -> int: return 1\n def _set(self, to: int) -> None: ...\n v = property(@@)"
DATACLASS = "@dataclasses.dataclass@@\nclass C:\n x: int = 0"
KEYS = "class _K(TypedDict, total=False):\n @@\ndef f(**k: te.Unpack[_K]) -> None: ..."
MATCHED = "class C:\n __match_args__ = (@@)\n x = 1\n y = 2\nclass D(C): ..."
ENUM = "class E(enum.Enum):\n @@"
ABSTRACT = "class C(abc.ABC):\n @abc.abstractmethod\n def f(self@@: ..."

NAMES = {
    "removed": case("def f(): ...", "", "! f function removed", proof="f"),
    "added": case("", "def f(): ...", "+ f function added"),
    "unlisted": case("def f(): ...", "def f(): ...\n__all__: list[str] = []", "! f function removed from the exports", proof="f"),
    "served": case("def f(): ...", "def __getattr__(name): ...", "? f function removed, unless __getattr__ serves it"),
    "no_longer_served": case("def __getattr__(name): ...", "", "? __getattr__ removed, with whatever names it served"),
    "served_member": case("class C:\n x = 1", "class C:\n def __getattr__(self, name): return 1",
                          "? C.x attribute removed, unless __getattr__ serves it", "+ C.__getattr__ method added", proof="C().x"),
    "type_variable": case("V = t.TypeVar('V')", "", "? V typevar removed"),
    "listed_variable": case("V = t.TypeVar('V')\n__all__ = ['V']", "", "! V typevar removed", proof="V"),
    "to_class": case("def f(a: int) -> Any: ...", "class f:\n def __init__(self, a: int): ...",
                     "+ f kind changed", "+ f return type narrowed", proof="f(1)"),
    "to_function": case("class f: ...", "def f(): ...", "! f kind changed", proof="isinstance(1, f)"),
    "to_value": case("def f(): ...", "f = 1", "! f kind changed", proof="f()"),
    "to_unknown": case("def f(): ...", "f: Any = print", "? f kind changed", proof="f()"),
    "renamed_class": case("class A:\n x = 1", "class B:\n x = 1\nA: type[B] = B", "+ B class added", proof="A.x"),
    "own_class": case("class C:\n Me: 'type[C]'", "class C:\n Me: te.TypeAlias = 'C'"),
    "assigned": case("def f(a: T) -> T: ...", "def _g(a: T) -> T: ...\nf = _g", proof="f(a=1)"),
    "assigned_other": case("def f(a: int): ...", "def _g(b: int): ...\nf = _g", "! f(a) renamed", proof="f(a=1)"),
}

PARAMETERS = {
    "parameter_removed": case("def f(a, b, c): ...", "def f(a, c): ...", "! f(b) removed", proof="f(1, 2, 3)"),
    "renamed": case("def f(a): ...", "def f(b): ...", "! f(a) renamed", proof="f(a=1)"),
    "moved": case("def f(a, b): return a", "def f(b, a): return a", "! f(a) moved", "! f(b) moved", proof="assert f(1, 0)"),
    "inserted": case("def f(a=0, b=0): return a", "def f(n=0, a=0, b=0): return a", "! f(n) inserted before a", proof="assert f(1)"),
    "let_in": case("def f(a=0, *, n=0): return a", "def f(n=0, a=0): return a",
                   "! f(n) inserted before a", "+ f(n) made positional or keyword", proof="assert f(1)"),
    "keywords_reordered": case("def f(*x, a, b, **y): ...", "def f(*args, b, a, **kwargs): ..."),
    "required": case("def f(a=1): ...", "def f(a): ...", "! f(a) made required", proof="f()"),
    "keyword_only": case("def f(a): ...", "def f(*, a): ...", "! f(a) made keyword-only", proof="f(1)"),
    "positional_only": case("def f(a): ...", "def f(a, /): ...", "! f(a) made positional-only", proof="f(a=1)"),
    "unnamed": case("def f(a, b, /): ...", "def f(c, /): ...", "! f(b) removed", proof="f(1, 2)"),
    "new_required": case("def f(): ...", "def f(a): ...", "! f(a) added, and required", proof="f()"),
    "new_optional": case("def f(): ...", "def f(a=1): ...", "+ f(a) added", proof="f()"),
    "absorbed": case("def f(*, a=1): ...", "def f(**k): ...", "? f(a) removed, and left to *args or **kwargs", "+ f(k) added", proof="f(a=1)"),
    "half_absorbed": case("def f(a=1): ...", "def f(**k): ...", "! f(a) removed", "+ f(k) added", proof="f(1)"),
    "before_star": case("def f(*a): ...", "def f(n=0, *a): ...", "? f(n) added before *args"),
    "star_removed": case("def f(**k): ...", "def f(): ...", "! f(k) removed", proof="f(a=1)"),
    "private_parameter": case("def f(a, _seen=None): ...", "def f(a): ...", "? f(_seen) removed"),
    "private_name": case("def f(_key, **k): ...", "def f(key, /, **k): ...", "? f(_key) made positional-only"),
    "operator": edit("class C:\n def __exit__(self, @@): ...\n def __format__(self, @@): ...", "a, b, c", "x, y, z"),
    "key_removed": edit(KEYS, "a: int\n b: int", "a: int", "! f(b) removed"),
    "key_narrowed": edit(KEYS, "a: int | None", "a: int", "! f(a) type narrowed"),
    "key_required": edit(KEYS, "a: int", "a: te.Required[int]", "! f(a) made required"),
    "keys_spelled_out": case(KEYS.replace("@@", "a: int"), "def f(*, a: int = 0) -> None: ..."),
}

DEFAULTS = {
    "default": edit("def f(a=@@): ...", "5", "0", "? f(a) default changed"),
    "default_respelled": edit("def f(@@): ...", "a=0x10, b='x', c=3600, d={}, e=(1,2), g=1e3, h=t.Any, i=-1",
                              'a=16, b="x", c=60 * 60, d=dict(), e=(1, 2,), g=1_000.0, h=Any, i=- 1'),
    "default_named": case("def f(a=5): ...", "_WAIT = 5\ndef f(a=_WAIT): ..."),
    "default_constant": edit("_WAIT = @@\ndef f(a=_WAIT): ...", "5", "6", "? f(a) default changed"),
    "default_sentinel": edit("@@ = object()\ndef f(a=@@): ...", "_NONE", "_MISSING"),
    "default_member": edit("class _E(enum.Enum):\n A = 1\n B = 2\ndef f(a=_E.@@): ...", "A", "B", "? f(a) default changed"),
    "default_namesake": edit("import @@\ndef f(a=@@.loads): ...", "json", "pickle", "? f(a) default changed"),
    "default_joined": edit("def f(a=@@): ...", "'a' + 'b'", "'ab'"),
    "default_ellipsis": edit("def f(a=@@): ...", "...", "None", "? f(a) default changed"),
    "default_implemented": edit("@overload\ndef f(a: int, n: int = ...): ...\n@overload\ndef f(a: str, *, n: int = ...): ...\ndef f(a, n=@@): ...",
                                "1", "2", "? f(n) default changed"),
    "default_field": edit("@dataclasses.dataclass\nclass C:\n x: int = @@", "1", "dataclasses.field(default=2)",
                          "? C.__init__(x) default changed"),
    "default_field_respelled": edit("@dataclasses.dataclass\nclass C:\n x: int = @@", "1", "dataclasses.field(default=1)"),
}

TYPES = {
    "narrowed": edit("def f(a: @@): ...", "int | None", "int", "! f(a) type narrowed"),
    "narrowed_by_mro": edit("def f(a: @@): ...", "Base", "Sub", "! f(a) type narrowed"),
    "widened": edit("def f(a: @@): ...", "Literal[1]", "float", "+ f(a) type widened"),
    "unrelated": edit("def f(a: @@): ...", "list[int]", "list[str]", "! f(a) type changed"),
    "invariant": edit("def f(a: @@): ...", "list[Sub]", "list[Base]", "? f(a) type changed"),
    "covariant": edit("def f(a: @@): ...", "t.Mapping[str, Sub]", "t.Mapping[str, Base]", "+ f(a) type widened"),
    "annotated": edit("def f(a@@): ...", "", ": int", "? f(a) type narrowed"),
    "all_literals": edit("def f(a: @@): ...", "bool", "Literal[True, False]"),
    "redundant": edit("def f(a: @@): ...", "Base | Sub", "Base"),
    "structural": edit("def f(a: @@): ...", "int", "t.SupportsIndex", "+ f(a) type widened"),
    "callback": edit("def f(a: Callable[[@@], None]): ...", "int", "int, str", "! f(a) type changed"),
    "callback_widened": edit("def f(a: Callable[[@@], None]): ...", "Base", "Sub", "+ f(a) type widened"),
    "callback_protocol": edit("class _F(Protocol):\n def __call__(self, x: int, /) -> int: ...\ndef f(a: @@): ...", "Callable[[int], int]", "_F"),
    "classes": edit("def f(a: @@): ...", "type[int] | type[str]", "type[int | str]"),
    "to_sequence": edit("def f(a: @@): ...", "tuple[int, bool]", "t.Sequence[int]", "+ f(a) type widened"),
    "to_abstract": edit("def f(a: @@): ...", "dict[str, int]", "t.Iterable[str]", "+ f(a) type widened"),
    "optional_element": edit("def f(a: tuple[str, @@]): ...", "str | None", "str", "! f(a) type narrowed"),
    "return_widened": edit("def f() -> @@: ...", "Sub", "Base | None", "! f return type widened"),
    "return_narrowed": edit("async def f() -> @@: ...", "Base", "Sub", "+ f return type narrowed"),
    "return_something": edit("def f() -> @@: ...", "None", "int", "? f return type changed"),
    "through_bases": edit("def f() -> @@: ...", "Iterator[int]", "enumerate[int]", "! f return type changed"),
    "respelled": case("def f(a: t.Optional[t.Union[int, list[str]]]): ...", "_L = list[T]\ndef f(a: None | _L[str] | int): ..."),
    "typing_names": edit("def f(@@): ...", "a: t.ContextManager[int], b: t.AsyncContextManager[int], c: t.Type",
                         "a: contextlib.AbstractContextManager[int], b: contextlib.AbstractAsyncContextManager[int], c: type"),
    "recursive_alias": case("_A = t.Union[int, list['_A']]\ndef f(a: _A): ...", "_B = t.Union[list['_B'], int]\ndef f(a: _B): ..."),
    "recursive_changed": edit("_A = t.Union[@@, t.Sequence['_A']]\ndef f(a: _A): ...", "int, None", "int", "! f(a) type narrowed"),
    "variables_renamed": case("class C(Generic[T]):\n def f(self, a: T, b: U) -> U: ...",
                              "class C(Generic[U]):\n def f(self, a: U, b: T) -> T: ..."),
    "made_generic": edit("def f(a: list[@@]) -> @@ | None: ...", "int", "T", "+ f bound of T widened"),
    "no_longer_generic": edit("def f(a: @@) -> @@: ...", "T", "object", "+ f(a) type widened", "! f return type widened"),
    "bound": edit("_V = t.TypeVar('_V', bound=@@)\ndef f(a: _V) -> _V: ...", "Base", "Sub", "! f bound of _V narrowed"),
    "spec_renamed": edit("@@ = te.ParamSpec('@@')\ndef f(g: Callable[@@, T], *a: @@.args, **k: @@.kwargs) -> T: ...", "_Q", "_R"),
    "made_async": case("def f(): ...", "async def f(): ...", "! f made async", proof="assert not f()"),
    "made_sync": case("async def f() -> int: ...", "def f() -> int: ...", "! f no longer async", proof="f().close()"),
    "coroutine": case("async def f() -> int: ...", "def f() -> t.Coroutine[None, None, int]: ..."),
    "awaitable": case("def f() -> t.Awaitable[int]: ...", "async def f() -> int: ...", "+ f return type narrowed"),
    "async_generator": case("def f() -> t.AsyncIterator[int]: ...", "async def f() -> t.AsyncIterator[int]: yield 1"),
    "no_generator": edit("async def f() -> t.AsyncIterator[int]: @@", "yield 1", "...", "! f return type changed", proof="f().__aiter__"),
}

OVERLOADS = {
    "overload_lost": case(INT_STR, "def f(x: int) -> int: ...", "! f overload removed"),
    "overload_added": case("def f(x: int) -> int: ...", INT_STR, "+ f overload added"),
    "reordered": case(INT_STR, overloads("(x: str) -> str", "(x: int) -> int")),
    "merged": case(INT_STR, "def f(x: T) -> T: ...", "+ f bound of T widened"),
    "merged_loosely": case(INT_STR, "def f(x: int | str) -> int | str: ...", "+ f(x) type widened", "! f return type widened"),
    "each_changed": case(INT_STR, overloads("(x: int, y: int) -> int", "(x: str, y: int) -> str"), "! f(y) added, and required"),
    "split": case("def f(x: int | str) -> int | str: ...", INT_STR, "+ f overload added"),
    "split_short": case("def f(x: int | str | None) -> int | str: ...", INT_STR, "! f(x) type narrowed", "+ f overload added"),
    "split_constraints": case("def f(x: t.AnyStr) -> t.AnyStr: ...", overloads("(x: bytes) -> bytes", "(x: str) -> str")),
    "split_flag": case("def f(a: int = 0, raw: bool = False) -> str | bytes: ...",
                       overloads("(a: int = 0, raw: Literal[False] = False) -> str", "(a: int, raw: Literal[True]) -> bytes",
                                 "(a: int = 0, *, raw: Literal[True]) -> bytes"), "+ f overload added"),
    "split_default": case("def f(a: int = 0) -> int: ...", overloads("() -> int", "(a: int) -> int"), "+ f overload added"),
    "split_apart": case("def f(a: int = 0, b: int = 0) -> int: ...", overloads("(a: int = 0) -> int", "(*, b: int) -> int"),
                        "! f(b) removed", "+ f overload added"),
    "split_combination": case("def f(a: int | str, b: int | str): ...", overloads("(a: int, b: int)", "(a: str, b: str)"),
                              "! f no overload takes", "+ f overload added"),
    "split_inserted": case("def f(a: int = 0, b: bool = True) -> int: ...",
                           overloads("(*, n: str) -> str", "(a: int = 0, hide: bool = False, b: bool = True) -> int"),
                           "! f(hide) inserted before b", "+ f overload added"),
    "split_by_self": edit("class C(Generic[T]):\n @overload\n def f(self: 'C[int]') -> int: ...\n @overload\n"
                          " def f(self: 'C[str]') -> @@: ...\n def f(self): ...", "str", "str | None", "! C.f return type widened"),
}

DECORATORS = {
    "decorated": edit("@@\ndef f() -> Iterator[int]: yield 1", "", "@contextlib.contextmanager", "! f return type changed", proof="list(f())"),
    "decorated_method": case("class C:\n def f(self, a: int) -> list[int]: ...", "class C:\n @listed\n def f(self, a: int) -> int: ..."),
    "decorated_class_method": edit("class C:\n @classmethod\n @listed\n def f(cls@@) -> int: ...", ", a: int", "", "! C.f(a) removed", proof="C.f(1)"),
    "cached": edit("class C:\n @@\n def f(self, a: int) -> int: ...", "", "@functools.lru_cache", proof="C().f(1)"),
    "no_longer_cached": edit("@@\ndef f(a: int) -> int: ...", "@functools.cache", "", "? f no longer an instance of"),
    "under_cache": edit("@functools.cache\ndef f(@@: int) -> int: ...", "a", "b", "! f(a) renamed", proof="f(a=1)"),
    "under_untyped": edit("@untyped\ndef f(@@: int) -> int: ...", "a", "b", "! f(a) renamed", proof="f(a=1)"),
    "under_loose": edit("@loosely\ndef f(@@: int) -> int: ...", "a", "b", "! f(a) renamed", proof="f(a=1)"),
    "under_new_shim": case("def f(a: int) -> int: ...", "@untyped\ndef f(b: int) -> int: ...", "? f(a) renamed"),
    "under_object": edit("@Task\ndef f(@@: int) -> int: ...", "a", "b", "? f(a) renamed", proof="f(a=1)"),
    "descriptor": case(SETTER.replace("@@", "int"), "class C:\n @Field\n def v(self) -> int: return 1", proof="C().v = C().v + 1"),
    "descriptor_changed": edit("class C:\n @Field\n def v(self) -> @@: ...", "int", "int | None", "! C.v type widened"),
    "to_property": edit("class C:\n @@\n def v(self) -> int: return 1", "", "@functools.cached_property", "! C.v kind changed", proof="C().v()"),
    "from_property": edit("class C:\n @@\n def v(self): return 1", "@property", "", "! C.v kind changed", proof="C().v + 1"),
    "property_call": case(SETTER.replace("@@", "int"), HALVES.replace("@@", "fset=_set, fget=_get"), proof="C().v = C().v"),
    "maybe_property": edit("class C:\n @@\n def v(self) -> int: ...", "@property", "@untyped", "? C.v kind changed"),
    "property_subclass": case(SETTER.replace("@@", "int"), "class _p(property): ...\n" + HALVES.replace("property(@@)", "_p(_get, _set)")),
    "property_outside": edit("def _get(self) -> @@: ...\nclass C:\n v = property(_get)", "int", "str", "! C.v type changed"),
    "property_call_locked": edit(HALVES, "_get, _set", "_get", "! C.v made read-only", proof="C().v = 1"),
    "method_alias": case("class C:\n def f(self, n: int = 1): ...", "class C:\n def _g(self, n: int = 1): ...\n f = _g", proof="C().f(1)"),
    "static_call": case("class C:\n @staticmethod\n def f(n: int) -> int: ...",
                        "def _g(n: int) -> int: ...\nclass C:\n f = staticmethod(_g)", proof="C().f(1)"),
    "unsaid": case("def f(a: int) -> int: ...", "f: Callable[..., int] = int", "? f signature changed"),
    "needs_instance": case("class C:\n @classmethod\n def f(cls): ...", "class C:\n def f(self): ...", "! C.f kind changed", proof="C.f()"),
}

ATTRIBUTES = {
    "locked": case("class C:\n x: int", "class C:\n @property\n def x(self) -> int: ...",
                   "! C.x made read-only", "+ C.x kind changed", proof="C().x = 1"),
    "frozen": edit(DATACLASS, "", "(frozen=True)", "! C.x made read-only", proof="C().x = 1"),
    "final": edit("x: @@ = 1", "int", "t.Final[int]", "! x made final"),
    "class_variable": edit("class C:\n x: @@ = 1", "int", "t.ClassVar[int]", "? C.x made a class variable"),
    "for_writers": edit("class C:\n x: @@", "int | None", "int", "? C.x type narrowed"),
    "for_nobody": edit("class C:\n @property\n def x(self) -> @@: ...", "int | None", "int", "+ C.x type narrowed"),
    "setter": edit(SETTER, "int | str", "int", "! C.v setter's type narrowed"),
    "setter_widened": edit(SETTER, "int", "int | str", "+ C.v setter's type widened"),
    "deleter": case(SETTER.replace("@@", "int") + "\n @v.deleter\n def v(self): ...", SETTER.replace("@@", "int"),
                    "! C.v deleter removed", proof="del C().v"),
    "to_instances": case("class C:\n x = 3", "class C:\n def __init__(self) -> None: self.x = 3",
                         "! C.x moved from the class to its instances", proof="C.x"),
    "to_annotation": edit("class C:\n x: int@@", " = 3", "", "! C.x moved from the class to its instances", proof="C.x"),
    "to_factory": edit("@dataclasses.dataclass\nclass C:\n x: int = @@", "1", "dataclasses.field(default_factory=lambda: 1)",
                       "! C.x moved from the class to its instances", proof="C.x"),
    "never_on_class": edit("@dataclasses.dataclass\nclass C:\n x: int@@", " = dataclasses.field()", "", proof="C(1).x"),
    "to_the_class": case("class C:\n def __init__(self) -> None: self.x = 3", "class C:\n x = 3", proof="C().x"),
    "key_read_only": edit("class D(te.TypedDict):\n a: @@", "int", "te.ReadOnly[int]", "! D.a key made read-only"),
    "keys": edit("class D(TypedDict):\n @@: int", "a", "b", "! D.a key removed", "! D.b key added, and required"),
    "enum_value": edit(ENUM, "A = 1", "A = 2", "! E.A value changed", proof="E(1)"),
    "enum_tuple": edit(ENUM, "A = 1, 2", "A = 1, 3", "! E.A value changed", proof="E((1, 2))"),
    "enum_auto": edit(ENUM, "A = 1\n B = 2", "A = enum.auto()\n B = enum.auto()", proof="E(2)"),
    "enum_auto_other": edit(ENUM, "A = 0", "A = enum.auto()", "! E.A value changed", proof="E(0)"),
    "enum_auto_shifted": edit(ENUM + "A = enum.auto()", "", "Z = enum.auto()\n ", "! E.A value changed", "+ E.Z attribute added",
                              proof="assert E(1) is E.A"),
    "enum_called": edit("E = enum.Enum('E', @@)", "'A, B'", "{'A': 1, 'B': 3}", "! E.B value changed", proof="E(2)"),
    "enum_called_before": case("E = enum.Enum('E', [('A', 1), ('B', 5)])", "class E(enum.Enum):\n A = 1\n B = 5", proof="E(5)"),
    "enum_wrapped": edit(ENUM, "A = 1", "A = enum.member(1)", proof="E(1)"),
    "enum_nonmember": edit(ENUM, "A = 1\n B = 2", "A = 1\n B = enum.nonmember(2)", "! E.B no longer one of the enum's members", proof="E(2)"),
    "enum_of_strings": edit("class E(@@):\n A = 'a'", "str, enum.Enum", "enum.StrEnum", "+ E base class added", proof="E('a')"),
    "enum_flag": edit("class E(enum.IntFlag):\n A = 1\n B = 2\n C = @@", "1 << 2", "enum.auto()", proof="assert E.C == 4"),
}

CLASSES = {
    "moved_to_base": case("class C:\n def f(self) -> int: ...", "class _B(Generic[T]):\n def f(self) -> T: ...\nclass C(_B[int]): ..."),
    "base_lost": edit("class A: ...\nclass B(A): ...\nclass C(@@): ...\nclass D(C): ...", "B", "A", "! C base class removed", proof="assert isinstance(C(), B)"),
    "base_served": case("class A:\n x = y = 1\nclass C(A): ...", "class C:\n x = 1\ndef __getattr__(name): ...",
                        "? A class removed, unless __getattr__ serves it", "? C base class removed", "! C.y attribute removed", proof="C.y"),
    "base_respelled": edit("class C(@@[int]): ...", "t.ContextManager", "contextlib.AbstractContextManager"),
    "base_arguments": edit("class C(list[@@]): ...", "int", "str", "! C base class's arguments changed"),
    "init_to_new": case("class C:\n def __init__(self, a: int): ...", "class C:\n def __new__(cls, a: int): return object.__new__(cls)",
                        "? C.__init__ constructor moved", proof="C(1)"),
    "init_to_other_new": case("class C:\n def __init__(self, a: int): ...", "class C:\n def __new__(cls): return object.__new__(cls)",
                              "? C.__init__ constructor moved", "! C.__init__(a) removed", proof="C(1)"),
    "first_constructor": edit("class C:\n @@\nclass D(C): ...", "...", "def __init__(self, a): ...", "! C.__init__(a) added, and required", proof="C()"),
    "lost_constructor": edit("class C:\n @@", "def __init__(self, a): ...", "...", "! C.__init__(a) removed", proof="C(1)"),
    "inherited_constructor": edit("class A:\n def __init__(self, a): ...\nclass C@@: ...", "", "(A)",
                                  "+ C base class added", "! C.__init__(a) added, and required", proof="C()"),
    "open_new": edit("class C:\n def __init__(self, a): ...\nclass D(C):\n @@", "...",
                     "def __new__(cls, *a, **k): return object.__new__(cls)", proof="D(1)"),
    "self_type": edit("class C(Generic[T]):\n def f(self@@): ...", "", ": 'C[int]'", "! C.f type of self changed"),
    "self_of_property": edit("class C(Generic[T]):\n @property\n def v(self@@) -> int: ...", "", ": 'C[int]'", "! C.v type of self changed"),
    "patterns_reordered": edit(MATCHED, "'x', 'y'", "'y', 'x'", "! C __match_args__ changed", proof="match C():\n case C(x): assert x == 1"),
    "patterns_extended": edit(MATCHED, "'x',", "'x', 'y'", proof="match C():\n case C(x): assert x == 1"),
    "patterns_off": edit(DATACLASS, "", "(match_args=False)", "! C __match_args__ changed", proof="match C():\n case C(_): pass"),
    "self_respelled": case("class C:\n def f(self: T) -> T: ...", "class C:\n def f(self) -> te.Self: ..."),
    "self_returned": edit("class C:\n def f(self) -> @@: ...", "'C'", "te.Self", "+ C.f return type narrowed"),
    "tuple_longer": edit("class N(NamedTuple):\n x: int@@", "", "\n y: int = 0",
                         "! N length changed", "+ N.y attribute added", "+ N.__new__(y) added", proof="x, = N(1)"),
    "hash_none": edit("class C:\n @@\nclass D(C): ...", "...", "__hash__ = None  # type: ignore", "! C no longer hashable", proof="{C()}"),
    "hash_by_eq": edit("class C:\n @@", "...", "def __eq__(self, other): ...", "! C no longer hashable", proof="{C()}"),
    "hash_removed": edit("class C:\n def __eq__(self, other): ...\n @@", "def __hash__(self): return 1", "", "! C no longer hashable", proof="{C()}"),
    "hash_thawed": edit(DATACLASS, "(frozen=True)", "", "! C no longer hashable", "+ C.x made writable", proof="{C()}"),
    "hash_by_option": edit(DATACLASS, "(eq=False)", "", "! C no longer hashable", proof="{C()}"),
    "hash_kept": edit(DATACLASS, "(eq=False)", "(unsafe_hash=True)", proof="{C()}"),
    "equality": edit("class C:\n @@", "def __eq__(self, other): ...", "...", "? C.__eq__ removed, so instances are equal only to themselves"),
    "equality_by_option": edit(DATACLASS, "", "(eq=False)", "? C no longer equal by its fields"),
    "hash_of_set": edit("class C(@@):\n __len__ = __iter__ = __contains__ = t.cast(Any, 0)", "t.Collection[int]", "t.AbstractSet[int]",
                        "+ C base class added", "! C no longer hashable", proof="{C()}"),
    "unordered": edit(DATACLASS, "(order=True)", "", *(f"! C.__{name}__ method removed" for name in ("lt", "le", "gt", "ge")), proof="C() < C()"),
    "no_dataclass": edit("@@\nclass C: ...", "@dataclasses.dataclass", "", "! C no longer a dataclass", proof="dataclasses.fields(C)"),
    "slots": edit("class C:\n @@", "...", "__slots__ = ()", "? C limited to its __slots__"),
    "checkable": edit("@@\nclass C(Protocol): ...", "@t.runtime_checkable", "", "! C no longer runtime_checkable", proof="isinstance(1, C)"),
    "no_protocol": edit("class C@@: ...", "(Protocol)", "", "? C no longer a protocol"),
    "made_protocol": edit("@@: ...", "class C", "@t.runtime_checkable\nclass C(Protocol)", "! C made a protocol", proof="C()"),
    "variance": edit("_V = t.TypeVar('_V'@@)\nclass C(Generic[_V]): ...", ", covariant=True", "", "! C variance of _V changed"),
    "now_generic": case("class C: ...\ndef f(c: C): ...", "class C(Generic[T]): ...\ndef f(c: C[int]): ...", "+ C type parameters changed"),
    "not_generic": edit("class C@@: ...", "(Generic[T])", "", "! C type parameters changed", proof="C[int]"),
    "metaclass": edit("class _M(type): ...\nclass C@@: ...", "", "(metaclass=_M)", "? C metaclass narrowed"),
    "made_final": edit("@@\nclass C: ...", "", "@t.final", "? C made final"),
    "abstract": edit("class C(abc.ABC):\n @@", "...", "@abc.abstractmethod\n def _f(self): ...", "! C._f abstract method added", proof="C()"),
    "for_subclasses": edit(ABSTRACT, ") -> int", ", a=1) -> bool", "? C.f(a) added", "? C.f return type narrowed"),
    "for_implementers": edit("class C(Protocol):\n def f(self, a: @@", "int): ...", "int | str): ...\n x: int",
                             "? C.f(a) type widened", "? C.x attribute added"),
    "private_result": edit("class _R:\n def @@(self): ...\ndef f() -> list[_R]: return [_R()]", "a", "b",
                           "! _R.a method removed", "+ _R.b method added", proof="f()[0].a"),
    "private_argument": edit("class _R:\n def @@(self): ...\ndef f(r: _R): ...", "a", "b"),
    "private_keys": edit("class _D(TypedDict):\n a: int@@\ndef f(d: _D): ...", "", "\n b: int", "! _D.b key added, and required"),
}

UNSEEN = "if not t.TYPE_CHECKING:\n "
RUN_TIME = {
    "unseen": case("def f(): ...", "if t.TYPE_CHECKING: pass\nelse:\n def f(): ...",
                   "? f function removed, but for code that type checkers skip", proof="f()"),
    "unseen_member": case("class C:\n def f(self): ...", "class _B:\n " + UNSEEN + " def f(self): ...\nclass C(_B): ...",
                          "? C.f method removed, but for code that type checkers skip", proof="C().f()"),
    "unseen_star": case("def sin(x): ...", UNSEEN + "from math import *",
                        "? sin function removed, unless an import that type checkers skip has it", proof="sin(1)"),
    "unseen_getattr": case("def f(): ...", UNSEEN + "def __getattr__(name): ...", "? f function removed, unless __getattr__ serves it"),
    "unseen_getattr_lost": case(UNSEEN + "def __getattr__(name): ...", "", "? __getattr__ removed, with whatever names it served"),
    "unseen_lost": case(UNSEEN + "import os\n def f(): ...\n def _g(): ...", "", "? f removed from code that type checkers skip"),
    "other_version": case("class C:\n def f(self): ...", "if sys.version_info < (3, 0):\n class C:\n  def f(self): ...\nelse:\n class C: ...",
                          "! C.f method removed", proof="C.f"),
    "only_declared": edit("@@def f(): ...", "", "if t.TYPE_CHECKING:\n ", "! f now only for type checkers", proof="f()"),
    "lazy": case("def f(): ...", "if t.TYPE_CHECKING:\n def f(): ...\nelse:\n def __getattr__(name): ..."),
    "any_attribute": case("class C:\n x = 1", "class C:\n def __getattribute__(self, name): return 1",
                          "? C.x attribute removed, unless __getattr__ serves it", proof="C().x"),
    "unmarked": edit("from json import dumps@@", " as dumps", "", "! dumps function removed from the exports"),
    "vendored": case("from fractions import Fraction as Fraction", "class Fraction: ...", "? Fraction now another class"),
}


def nest(innermost):
    layers = "".join(f"_A{i + 1} = t.Sequence[_A{i}]\n" for i in range(60))
    return f"_A0 = {innermost}\n{layers}def f() -> _A60: ..."


JSON = "_J = t.Union[%s, list['_J'], dict[str, '_J']]\ndef f(a: %s): ..."
LONG = "(" + "'word', " * 40 + "@@)"
BOUNDS = {
    "unrolled": case(JSON % ("int", "_J"), JSON % ("int", "int | list[_J] | dict[str, _J]")),
    "rolled_in_two": case(JSON % ("int", "_J"), "_A = t.Union[int, '_L', dict[str, '_A']]\n_L = list[_A]\ndef f(a: _A): ..."),
    "changed_within": case(JSON % ("int, None", "_J | None"), JSON % ("int", "_J | None"), "? f(a) type changed"),
    "deep_nest": case(nest("int"), nest("str"), "? f return type changed"),
    "deep_nest_kept": case(nest("int"), nest("int")),
    "long_default": edit(f"_D = {LONG}\ndef f(a=_D): ...", "1", "2", "? f(a) default changed"),
    "long_default_kept": edit(f"_D = {LONG}\ndef f(a=_D): ...", "1", "1"),
    "long_enum_value": edit(ENUM.replace("@@", f"A = {LONG}"), "1", "2", "? E.A value changed"),
    "many_constants": edit("_A = 1\n_B = " + "_A," * 60 + "\ndef f(a=(_B, _B, @@)): ...", "0", "0", "? f(a) default too large to compare"),
}

CASES = {**RUN_TIME, **BOUNDS, **NAMES, **PARAMETERS, **DEFAULTS, **TYPES, **OVERLOADS, **DECORATORS, **ATTRIBUTES, **CLASSES}
