import numpy as np
from numpy.typing import ArrayLike, NDArray

from fastsweep._model.types import Cell, View
from fastsweep._player.tuning import Tuning

def move(view: ArrayLike, mines: object, trust_flags: bool, tuning: Tuning) -> Cell: ...
def choose(
    view: ArrayLike, mines: object, trust_flags: bool, tuning: Tuning
) -> tuple[Cell, float, float | None, str]: ...
def fill_moves(
    views: View,
    mines: NDArray[np.int64],
    trust_flags: bool,
    tuning: Tuning,
    out: NDArray[np.intp],
    first: int,
) -> None: ...
def require_a_move(is_lost: bool, is_won: bool) -> None: ...
