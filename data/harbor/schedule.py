import os.path
from typing import Dict

import tide_tables  # not installed, on purpose: mypy stores the error

from . import pilots
from ._vessels import Ferry, Visitor
from .berths import Berth

LOG = os.path.join("log", "arrivals")


def schedule(visitor: Visitor, tide: tide_tables.Tide) -> Dict[str, Berth[Ferry]]:
    if isinstance(visitor, Ferry):
        visitor.moor(Berth(1))
        pilots.call()
    return {}
