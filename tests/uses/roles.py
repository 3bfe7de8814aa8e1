import functools
from typing import Generic, TypeVar

T = TypeVar("T")
__all__ = ["Clock"]

class Clock(Generic[T]):
    def __init__(self, zone: "Zone" = None) -> None:
        self.zoné = zone
        self.zoné = type(self)(zone=zone)  # made

    @classmethod
    @functools.cache
    def utc(cls):
        def inner():
            del cls().zoné  # made

class Zone(Clock[int]): ...

Alias = Zone
Alias(), Clock.utc  # made
Clock[int]()  # made
isinstance(Alias, Clock)


def build(kind: type[T]) -> T:
    return kind()
