from typing import Generic, Optional, TypeVar, overload

from ._vessels import Vessel
from .errors import BerthTaken

V = TypeVar("V", bound=Vessel)


class Berth(Generic[V]):
    class Limits:
        length = 120

    def __init__(self, number: int) -> None:
        self.number = number
        self.guest: Optional[V] = None

    def take(self, vessel: V) -> None:
        if self.guest is not None:
            raise BerthTaken(self.number)
        self.guest = vessel

    @overload
    def fee(self, hours: int) -> int: ...
    @overload
    def fee(self, hours: float) -> float: ...
    def fee(self, hours):
        from .tariffs import hourly

        return hourly(self.number) * hours
