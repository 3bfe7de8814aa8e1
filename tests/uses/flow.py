"""Narrowing, and the paths that control takes."""
import contextlib
from typing import Optional, Sequence, Union

import lib
from lib import Base, Cat, Dog, Either, Loud, Memory, Model, Sql

def instances(store: Base, either: Either, kind: type[Base], stores: Sequence[Sql], anything) -> None:
    if isinstance(store, Sql):
        store.save()  #: save=lib.Sql.save
    elif isinstance(store, (Memory, int)) and store.go():  #: go=lib.Memory.go
        pass
    store.save()  #: save=lib.Base.save
    either.go() if not isinstance(either, Sql) else None  #: go=lib.Memory.go
    isinstance(either, Sql) or either.go()  #: go=lib.Memory.go
    isinstance(store, Sql | Memory) and store.go()  #: go=lib.Memory.go,lib.Sql.go
    isinstance(store, Loud) and (store.shout(), store.save())  #: shout=lib.Loud.shout save=lib.Base.save
    type(store) is Sql and store.go(), lib.is_sql(store) and store.go()  #: go=lib.Sql.go
    issubclass(kind, Sql) and kind().go()  #: go=lib.Sql.go
    isinstance(stores, list) and stores.pop().go()  #: pop=builtins.list.pop go=lib.Sql.go
    [each.go() for each in [store] if isinstance(each, Sql)]  #: go=lib.Sql.go
    if isinstance(anything, Sql):
        anything.go()  #: go=lib.Sql.go
    anything.go()  #: go=?

def tags(pet: Union[Cat, Dog], mixed: Union[Sql, Loud], maybe: Optional[Sql]) -> None:
    if pet.tag == "cat":
        pet.speak()  #: speak=lib.Cat.speak
    else:
        pet.speak()  #: speak=lib.Dog.speak
    hasattr(mixed, "shout") and mixed.shout()  #: shout=?,lib.Loud.shout
    (maybe or Memory()).go()  #: go=lib.Memory.go,lib.Sql.go
    if (found := maybe) is not None:
        lib.same(found).go()  #: go=lib.Sql.go

def exits(a: Either, b: Either, c: Either, d: Either, stores: list[Either]) -> None:
    assert isinstance(a, Sql), a.go()  #: go=lib.Memory.go
    if isinstance(b, Memory):
        return
    if isinstance(c, Memory):
        lib.fail()
    while isinstance(d, Memory):
        d = stores.pop()
    a.go(), b.go(), c.go(), d.go()  #: go=lib.Sql.go
    for store in stores:
        if isinstance(store, Memory):
            continue
        store.go()  #: go=lib.Sql.go

def attributes(model: Model, other: Model, stores: list[Base]) -> None:
    if isinstance(model.maybe, Sql) and isinstance(stores[-1], Sql):
        model.maybe.save(), stores[-1].save()  #: save=lib.Sql.save
        model = other
        model.maybe.save()  #: save=lib.Base.save
    model.maybe = Memory()
    model.maybe.go()  #: go=lib.Memory.go

def loops(items):
    store, last = Sql(), None
    for item in items:
        store.go()  #: go=lib.Memory.go,lib.Sql.go
        last and last.shout()  #: shout=lib.Loud.shout
        store, last = Memory(), Loud()
    while True:
        found = Sql()
        if items:
            break
        found = Memory()
    found.go()  #: go=lib.Sql.go

def exceptions():
    store = Sql()
    try:
        store = Memory()
    except OSError:
        store.go()  #: go=lib.Memory.go,lib.Sql.go
        raise
    finally:
        store.go()  #: go=lib.Memory.go,lib.Sql.go
    store.go()  #: go=lib.Memory.go
    with contextlib.suppress(OSError):
        store = Sql()
    store.go()  #: go=lib.Memory.go,lib.Sql.go

def patterns(value: Union[Either, lib.Fruit], pair: lib.Pair, table: dict[str, Sql]) -> None:
    match value:
        case lib.Fruit(ripe=True, store=store):  #: ripe=lib.Fruit.ripe store=lib.Fruit.store
            store.go()  #: go=lib.Sql.go
        case lib.Fruit():
            pass
        case Sql() as named:
            named.go(), value.go()  #: go=lib.Sql.go
        case _:
            value.go()  #: go=lib.Memory.go
    match pair, table:
        case [[_, right], {"key": found}]:
            right.go()  #: go=lib.Memory.go
            found.go()  #: go=lib.Sql.go
        case lib.Kind.A:  #: A=lib.Kind.A
            pass

def unreachable(store: Either) -> None:
    return
    if isinstance(store, Memory):
        return
    store.go()  #: go=lib.Sql.go

def containment(stores: list[Optional[Sql]]) -> None:
    if None in stores:
        stores.sort()  #: sort=builtins.list.sort

def assigned_by_an_inner_function() -> None:
    store: Either = Sql()
    other = Sql()
    def swap() -> None:
        nonlocal store, other
        store = other = Memory()
        store.go()  #: go=lib.Memory.go
    swap()
    store.go()  #: go=lib.Memory.go,lib.Sql.go
    other.go()  #: go=?,lib.Sql.go
