"""Never checked, and in a syntax that mypy may not know."""
from lib import Crate, Memory, Sql

type Many[T] = list[T]

class Box[T](Crate[T]):
    def peek[U: Sql](self, other: U) -> Many[T]:  #: U=- T=-
        other.go()  #: go=lib.Sql.go

def boxed() -> Box[Memory]: ...

def broken():
    Sql().go(= 1  #: go=?
    Sql().go()  #: go=lib.Sql.go
