import abc
import enum
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Dict, NamedTuple, NewType, Union

if TYPE_CHECKING:
    from .berths import Berth

CallSign = NewType("CallSign", str)
Cargo = Dict[str, float]


class Flag(enum.Enum):
    NORWAY = "NO"
    GHANA = "GH"


class Position(NamedTuple):
    latitude: float
    longitude: float


class Vessel(abc.ABC):
    def __init__(self, sign: CallSign, *, flag: Flag = Flag.NORWAY) -> None:
        self.sign = sign
        self._draught = 0.0

    @property
    def draught(self) -> float:
        return self._draught

    @draught.setter
    def draught(self, metres: float) -> None:
        self._draught = metres

    @abc.abstractmethod
    def capacity(self) -> int: ...

    def moor(self, berth: "Berth[Vessel]") -> None:
        berth.take(self)


class Ferry(Vessel):
    def capacity(self) -> int:
        return 400

    @classmethod
    def from_registry(cls, row):
        return cls(row[0])


class Tug(Vessel):
    def capacity(self) -> int:
        return 0

    async def tow(self, other: Vessel, /, to: Position) -> bool:
        return True


@dataclass(frozen=True)
class Manifest:
    cargo: Cargo
    notes: list = field(default_factory=list)


Visitor = Union[Vessel, CallSign]
Boat = Vessel
