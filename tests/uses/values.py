"""The types of expressions."""
import collections
import dataclasses
from typing import Callable, Sequence

import lib
from lib import Base, Crate, Either, Memory, Model, Sql

class Child(Sql):
    def save(self, force: bool = False) -> None:
        self.go(), self.name  #: go=lib.Sql.go name=lib.Base.name
        super().save()  #: save=lib.Sql.save
        super(Sql, self).save()  #: save=lib.Base.save
        type(self)("x").own()  #: own=values.Child.own
        self.name = "again"  #: name=lib.Base.name
        self.fresh = 1  #: fresh=values.Child.fresh
    @classmethod
    def own(cls):
        cls.make().own(), cls.__new__(cls).own()  #: own=values.Child.own

def calls(either: Either, number: int, unknown) -> None:
    Sql().again().copy().go()  #: go=lib.Sql.go
    Memory.make().go()  #: go=lib.Memory.go
    lib.same(Sql()).go(), lib.build(Sql).go()  #: go=lib.Sql.go
    lib.pick("sql").go()  #: go=lib.Sql.go
    lib.pick(number).go()  #: go=lib.Memory.go
    lib.pick(unknown).go()  #: go=?
    lib.wrapped().open().go()  #: go=lib.Sql.go
    lib.draw(lib.Well()).go()  #: go=lib.Sql.go
    lib.Renamed().go()  #: go=lib.Sql.go
    either.go()  #: go=lib.Memory.go,lib.Sql.go
    (Sql() if number else unknown).go()  #: go=?,lib.Sql.go

def keywords(store: Sql, fruit: lib.Fruit, crate: Crate[int], unknown) -> None:
    store.save(force=True)  #: force=lib.Sql.save
    Sql(name="x")  #: name=lib.Base.__init__
    lib.same(item=1)  #: item=lib.same
    lib.Fruit(store, ripe=True), dataclasses.replace(fruit, ripe=False)  #: ripe=lib.Fruit.ripe
    lib.Pair(left=store, right=Memory())._replace(left=store)  #: left=lib.Pair.left
    crate(twice=True)  #: twice=lib.Crate.__call__
    unknown(force=True)  #: force=?

def generics(crates: dict[str, Crate[Sql]], stores: Sequence[Memory]) -> None:
    Crate(Sql()).open().go(), Crate[Sql](Sql()).item.go()  #: go=lib.Sql.go
    lib.SqlCrate(Sql()).open().go()  #: go=lib.Sql.go
    crates["a"][0].go(), (-crates["a"]).go(), crates["a"]().go()  #: go=lib.Sql.go
    (crates["a"] + crates["b"]).go()  #: go=lib.Sql.go
    (1 + crates["a"]).go()  #: go=lib.Memory.go
    next(iter(stores)).go(), stores[1:][0].go(), list(reversed(stores)).pop().go()  #: go=lib.Memory.go
    sorted(stores, key=lambda store: store.name)[0].go()  #: name=lib.Base.name go=lib.Memory.go
    next(map(lambda crate: crate.open(), crates.values())).go()  #: open=lib.Crate.open go=lib.Sql.go
    table: dict[str, Callable[[Sql], None]] = {"a": lambda store: store.go()}  #: go=lib.Sql.go

def members(model: Model, pair: lib.Pair, options: lib.Options, columns: lib.Columns) -> None:
    model.store.go(), model.live.go(), model.static().go(), Model.registry().go()  #: go=lib.Sql.go
    Model.store.index()  #: index=lib.Field.index
    model.cached.go(), pair[1].go(), pair[-1].go()  #: go=lib.Memory.go
    options["store"].go()  #: go=lib.Sql.go
    columns.anything.go()  #: anything=? go=lib.Sql.go
    lib.Kind.A.named(), lib.Kind["A"].named(), [kind.named() for kind in lib.Kind]  #: named=lib.Kind.named

async def statements(crates: dict[str, Crate[Sql]], pair: lib.Pair, stores: list[Memory]) -> None:
    for index, (key, crate) in enumerate(crates.items()):
        crate.open().go(), key.upper()  #: go=lib.Sql.go upper=builtins.str.upper
    left, right = pair
    right.go()  #: go=lib.Memory.go
    first, *rest = stores
    first.go(), rest[0].go(), {store: 1 for store in stores}.popitem()[0].go()  #: go=lib.Memory.go
    with lib.session() as session:
        session.go()  #: go=lib.Sql.go
    async with lib.connection() as connection:
        connection.go()  #: go=lib.Memory.go
    async for streamed in lib.stream():
        streamed.go(), (await lib.later())[0].go()  #: go=lib.Sql.go
    try:
        raise lib.Failure
    except lib.Failure as failure:
        failure.explain()  #: explain=lib.Failure.explain

def delegate():
    (yield from lib.exchange()).go()  #: go=lib.Memory.go

def filled_later():
    stores, by_name, groups = [], {}, collections.defaultdict(Memory)
    stores.append(Sql())
    by_name["a"] = Sql()
    stores[0].go(), by_name["b"].go()  #: go=lib.Sql.go
    groups["a"].go()  #: go=lib.Memory.go

def without_annotations(unknown):
    holder = lib.Untyped()
    holder.store.go(), holder.stores[0].go()  #: go=?,lib.Sql.go
    holder.late.go()  #: go=?,lib.Memory.go
    lib.untyped().go()  #: go=lib.Memory.go
    holder.fetch().go()  #: go=?,lib.Sql.go
    store = Sql()
    store = Memory()
    store.go()  #: go=lib.Memory.go
    store = unknown
    store.go()  #: go=?,lib.Memory.go,lib.Sql.go

def local_definitions(store: Base) -> None:
    class Local(Memory):
        def extra(self) -> Sql:
            self.go()  #: go=lib.Memory.go
            return Sql()
    def helper() -> Local: return Local()
    helper().extra().go()  #: helper=- extra=? go=lib.Sql.go
    assert isinstance(store, Sql)
    def closure() -> None:
        store.go()  #: go=lib.Sql.go

def every_member() -> None:
    for kind in lib.Kind.__members__.values():
        kind.name  #: name=enum.Enum.name
