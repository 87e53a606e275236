from typing import final

import numpy as np
from numpy.typing import NDArray

from fastsweep._deal.kernel import Dealer
from fastsweep._model.types import CellLike, Layout, View
from fastsweep._player.tuning import Tuning

@final
class Autoplay:
    def __new__(cls, dealer: Dealer, click: CellLike, seed: int, tuning: Tuning) -> Autoplay: ...
    def play(self, start: int, count: int) -> bytearray: ...

def play_on(
    view: View, mines: int, layouts: Layout, cells: NDArray[np.intp], tuning: Tuning
) -> NDArray[np.int64]: ...

@final
class Assistant:
    def __new__(cls, dealer: Dealer, click: CellLike, seed: int) -> Assistant: ...
    def begin(self, index: int) -> AssistedGame: ...

@final
class AssistedGame:
    def __new__(cls, assistant: Assistant) -> AssistedGame: ...
    @property
    def status(self) -> str: ...
    @property
    def view(self) -> View: ...
    def reveal(self, cell: CellLike) -> list[CellLike]: ...
