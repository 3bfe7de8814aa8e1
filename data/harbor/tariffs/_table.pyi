from typing import NotRequired, TypedDict

class Rate(TypedDict):
    season: str
    amount: int
    discount: NotRequired[float]
