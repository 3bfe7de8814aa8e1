"""What the other files use. `Sql` and `Memory` share names, so that a name alone tells nothing."""
import contextlib
import dataclasses
import enum
import functools
from typing import (
    Any, AsyncIterator, Callable, Generator, Generic, Iterator, Literal, NamedTuple, NoReturn, Optional, Protocol,
    TypedDict, TypeGuard, TypeVar, Union, overload,
)

from typing_extensions import ParamSpec, Self

T = TypeVar("T")
B = TypeVar("B", bound="Base")
P = ParamSpec("P")


class Base:
    def __init__(self, name: str = "") -> None:
        self.name = name
    def save(self, force: bool = False) -> None: ...
    def again(self) -> Self: return self
    def copy(self: B) -> B: return self
    @classmethod
    def make(cls) -> Self: return cls()

class Sql(Base):
    def save(self, force: bool = False) -> None:
        super().save(force=force)  #: save=lib.Base.save force=lib.Base.save
    def go(self) -> None: ...

class Memory(Base):
    def go(self) -> None: ...

class Loud:
    def shout(self) -> None: ...

class Crate(Generic[T]):
    def __init__(self, item: T) -> None:
        self.item = item
    def open(self) -> T: return self.item
    def __getitem__(self, index: int) -> T: return self.item
    def __add__(self, other: "Crate[T]") -> Sql: return Sql()
    def __radd__(self, other: int) -> Memory: return Memory()
    def __neg__(self) -> T: return self.item
    def __call__(self, twice: bool = False) -> T: return self.item

class SqlCrate(Crate[Sql]): ...

class Field(Generic[T]):
    @overload
    def __get__(self, instance: None, owner: Any) -> "Field[T]": ...
    @overload
    def __get__(self, instance: object, owner: Any) -> T: ...
    def __get__(self, instance: Any, owner: Any) -> Any: ...
    def index(self) -> None: ...

class Meta(type):
    def registry(cls) -> Sql: return Sql()

class Model(metaclass=Meta):
    store: Field[Sql] = Field()
    maybe: Optional[Base] = None
    @property
    def live(self) -> Sql: return Sql()
    @functools.cached_property
    def cached(self) -> Memory: return Memory()
    @staticmethod
    def static() -> Sql: return Sql()

class Columns:
    def __getattr__(self, name: str) -> Sql: return Sql()

class Source(Protocol[T]):
    def swap(self, item: T) -> T: ...
class Well:
    def swap(self, item: Sql) -> Sql: return item

class Pair(NamedTuple):
    left: Sql
    right: Memory
class Options(TypedDict):
    store: Sql
@dataclasses.dataclass
class Fruit:
    store: Sql
    ripe: bool = False
class Kind(enum.Enum):
    A = 1
    B = 2
    def named(self) -> bool: return True
class Cat:
    tag: Literal["cat"]
    def speak(self) -> None: ...
class Dog:
    tag: Literal["dog"]
    def speak(self) -> None: ...
class Failure(Exception):
    def explain(self) -> None: ...

Either = Union[Sql, Memory]
Renamed = Sql
default = Sql()

@overload
def pick(kind: Literal["sql"]) -> Sql: ...
@overload
def pick(kind: int) -> Memory: ...
def pick(kind: Any) -> Any: ...
def same(item: T) -> T: return item
def build(kind: type[B]) -> B: return kind()
def draw(source: Source[T]) -> T: raise OSError
def is_sql(store: object) -> TypeGuard[Sql]: return True
def fail() -> NoReturn: raise OSError
def crated(function: Callable[P, T]) -> Callable[P, Crate[T]]: raise OSError
@crated
def wrapped() -> Sql: return Sql()
@contextlib.contextmanager
def session() -> Iterator[Sql]:
    yield Sql()
@contextlib.asynccontextmanager
async def connection() -> AsyncIterator[Memory]:
    yield Memory()
async def later() -> list[Sql]: return []
async def stream() -> AsyncIterator[Sql]:
    yield Sql()
def exchange() -> Generator[int, Sql, Memory]:
    (yield 1).go()  #: go=lib.Sql.go
    return Memory()

class Untyped:
    def __init__(self):
        self.store = Sql()
        self.late = None
        self.stores = []
        self.stores.append(Sql())
    def fill(self):
        self.late = Memory()
    def fetch(self):
        return self.store
def untyped():
    return Memory()
