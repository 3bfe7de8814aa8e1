from decimal import Decimal
from typing import Final

from typing_extensions import deprecated

from ._table import Rate as Rate

CURRENCY: Final = "NOK"

def hourly(berth: int) -> int: ...
@deprecated("use hourly")
def daily(berth: int) -> Decimal: ...
