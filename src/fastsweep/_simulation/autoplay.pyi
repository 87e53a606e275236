from typing import final

import numpy as np
from numpy.typing import NDArray

from fastsweep._deal.dealer import Dealer
from fastsweep._model.types import CellLike, View
from fastsweep._player.tuning import Tuning

@final
class Autoplay:
    def __new__(cls, dealer: Dealer, click: CellLike, seed: int, tuning: Tuning) -> Autoplay: ...
    def play(self, start: int, count: int) -> bytearray: ...

def play_on(
    view: View,
    mines: int,
    layouts: NDArray[np.uint8],
    cells: NDArray[np.intp],
    tuning: Tuning,
    wins: NDArray[np.int64],
) -> None: ...
