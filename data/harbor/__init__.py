"""A small harbor, written to give mcidx's demo, docs and tests something to index."""
from ._vessels import Ferry, Tug, Vessel
from .berths import Berth
from .errors import BerthTaken, HarborError
from .schedule import schedule  # hides the submodule of the same name

__all__ = ["Berth", "BerthTaken", "Ferry", "HarborError", "Tug", "Vessel", "schedule"]
