from collections.abc import Callable
from typing import final

from fastsweep._deal.dealer import Dealer
from fastsweep._model.types import CellLike
from fastsweep._player.tuning import Tuning

@final
class Autoplay:
    def __new__(cls, dealer: Dealer, click: CellLike, seed: int, tuning: Tuning) -> Autoplay: ...
    def play(self, start: int, count: int) -> bytearray: ...
    def trace(
        self, index: int, pick: Callable[[int, int, float, list[bytes]], int | None]
    ) -> float: ...
