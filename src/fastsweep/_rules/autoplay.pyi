from collections.abc import Callable
from typing import final

from fastsweep._rules.dealer import Dealer
from fastsweep._solver.tuning import Tuning
from fastsweep._types import CellLike

@final
class Autoplay:
    def __new__(cls, dealer: Dealer, click: CellLike, seed: int, tuning: Tuning) -> Autoplay: ...
    def play(self, start: int, count: int, stop: bytes | bytearray = ...) -> bytearray: ...
    def trace(
        self, index: int, pick: Callable[[int, int, float, list[bytes]], int | None]
    ) -> float: ...
