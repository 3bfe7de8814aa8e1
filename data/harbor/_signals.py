"""One of each kind of type and value that the two encodings write differently."""
from typing import (
    Any,
    Callable,
    Concatenate,
    Final,
    Literal,
    NoReturn,
    ParamSpec,
    Protocol,
    TypeGuard,
    TypeVar,
    TypeVarTuple,
    Unpack,
)

from ._vessels import Flag, Tug, Vessel
from .tariffs import Rate

P = ParamSpec("P")
R = TypeVar("R")
Ts = TypeVarTuple("Ts")
Tree = int | list["Tree"]

DROPS_IN_THE_SEA: Final = 26640000000000000000000000
DEPTH: Final = -11034
KNOT: Final = 1.852
HORIZON: Final = 1e999
HORN: Final = "it's \x1b[1mloud\x00 ⚓"
Light = Literal["red", 2, True, b"\xff", Flag.GHANA]
høyde: tuple[()] = ()


class Radio(Protocol):
    def __call__(self, text: str, /, *, urgent: bool = ...) -> None: ...


def relayed(send: Callable[Concatenate[Radio, P], R]) -> Callable[P, R]:
    raise NotImplementedError


def convoy(*ships: *Ts) -> tuple[Tug, *Ts]:
    raise NotImplementedError


def is_tug(vessel: Vessel) -> TypeGuard[Tug]:
    return isinstance(vessel, Tug)


def charge(kind: type[Vessel], on_done: Callable[..., Any], **rate: Unpack[Rate]) -> NoReturn:
    class Receipt(Tug):
        pass

    raise SystemExit


handler = relayed
alarm = charge
