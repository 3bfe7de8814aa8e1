"""Scopes, imports, annotations and strings."""
import os.path  #: os=os path=os.path
import sys
import typing
from typing import Annotated, Literal, Optional, cast

import lib as library  #: lib=lib library=lib
import pkg.inner
from absent import thing as alias  # type: ignore  #: absent=? thing=?
from lib import Sql
from pkg.starred import *

count = 0  #: count=names.count
also = library

def scopes(Sql, len=len):  #: Sql=- len=builtins.len
    Sql.go(), len  #: Sql=- len=- go=?
    [count for count in range(count)]  #: count=names.count
    [(found := each) for each in "ab"]
    print(found, lambda count: count)  #: found=- count=-

def outer():
    global count  #: count=names.count
    count += 1  #: count=names.count
    os = 1
    def inner():
        nonlocal os
        return os, outer  #: os=- outer=names.outer
    return inner  #: inner=-

class Scoped:
    count = count  #: count=names.Scoped.count,names.count
    limit = count  #: count=names.Scoped.count
    each = [count for _ in range(limit)]  #: count=names.count limit=names.Scoped.limit
    def list(self, size=limit) -> list[int]:  #: limit=names.Scoped.limit list=builtins.list,names.Scoped.list
        return [count]  #: count=names.count
    class Inner:
        def own(self) -> "Scoped.Inner":  #: Scoped=names.Scoped Inner=names.Scoped.Inner
            return self

def imports():
    from lib import Memory as Local
    import pkg
    Local().go()  #: Local=lib.Memory go=lib.Memory.go
    pkg.inner.shown(), pkg.shown  #: inner=pkg.inner shown=pkg.inner.shown
    listed(), unlisted()  #: listed=pkg.starred.listed unlisted=?
    alias()  #: thing=?
    also.same(1)  #: also=lib same=lib.same
    held = library
    held.default.go()  #: held=lib default=lib.default go=lib.Sql.go

def annotations(
    quoted: "Optional[library.Sql]",  #: Sql=lib.Sql Optional=typing.Optional
    nested: list["library.Either"],  #: Either=lib.Either
    literal: Literal["Sql"],  #: Sql=-
    marked: Annotated[Sql, "count", outer],  #: count=- outer=names.outer
) -> None:
    cast("Sql", quoted).go()  #: Sql=lib.Sql go=lib.Sql.go
    marked.go()  #: go=lib.Sql.go
    commented = alias  # type: Sql
    commented.go()  #: go=lib.Sql.go
    print(f"{count!r:>{Scoped.limit}}")  #: count=names.count limit=names.Scoped.limit

def signature_comment(store, *rest):
    # type: (Sql, *library.Memory) -> None
    store.go()  #: go=lib.Sql.go
    rest[0].go()  #: go=lib.Memory.go

Bounded = typing.TypeVar("Bounded", bound="library.Memory")  #: Memory=lib.Memory
Listed = typing.List["Sql"]  #: Sql=lib.Sql

def through_aliases(one: Bounded, many: Listed, renamed: library.Renamed) -> None:  #: Renamed=lib.Renamed
    one.go()  #: go=lib.Memory.go
    many[0].go(), renamed.go()  #: go=lib.Sql.go

def strings(store: Sql, other):
    getattr(store, "save")()  #: save=lib.Sql.save
    hasattr(other, "save")  #: save=?
    print("lib.Memory.go", "pkg.inner:shown")  #: go=lib.Memory.go shown=pkg.inner.shown
    print("lib.Sql.absent", "save")  #: Sql=- save=-

if sys.platform == "no such platform":
    class Foreign(Sql):
        def only_there(self) -> None:
            self.go()  #: go=lib.Sql.go
    from pkg.starred import listed as chosen
    chosen()  #: chosen=pkg.starred.listed
    Foreign().only_there()  #: only_there=names.Foreign.only_there

try:
    from pkg.inner import shown as either
except ImportError:
    from pkg.starred import unlisted as either
either()  #: unlisted=?

class TimeoutError(TimeoutError):  #: TimeoutError=builtins.TimeoutError,names.TimeoutError
    @property
    def delay(self) -> "TimeoutError": ...  #: TimeoutError=names.TimeoutError
    @delay.setter  #: setter=builtins.property.setter
    def delay(self, value): ...
