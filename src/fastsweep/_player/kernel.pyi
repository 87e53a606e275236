from collections.abc import Sequence
from typing import SupportsIndex, final

import numpy as np
from numpy.typing import ArrayLike, NDArray

from fastsweep._model.types import Cell, CellLike, View
from fastsweep._model.uncounted import Uncounted
from fastsweep._player.tuning import Tuning

FEATURE_NAMES: tuple[str, ...]
GLANCE_COUNT: int

INPUT_NAMES: tuple[str, ...]

def inputs_of(
    view: ArrayLike,
    mines: SupportsIndex,
    cells: Sequence[Cell],
    weights: dict[str, float],
    least_chance: float,
) -> list[NDArray[np.float64]]: ...
def move(view: ArrayLike, mines: object, trust_flags: bool, tuning: Tuning) -> Cell: ...
def choose(
    view: ArrayLike, mines: object, trust_flags: bool, tuning: Tuning
) -> tuple[Cell, float, float | None, str]: ...
def fill_moves(
    views: View,
    mines: NDArray[np.int64] | Uncounted,
    trust_flags: bool,
    tuning: Tuning,
    out: NDArray[np.intp],
    first: int,
) -> None: ...
def require_a_move(is_lost: bool, is_won: bool) -> None: ...
def judge(
    view: ArrayLike, mines: object, cell: CellLike, trust_flags: bool, budget: SupportsIndex | None
) -> tuple[str, float, float]: ...
def number_probabilities(
    view: ArrayLike, mines: object, cell: CellLike, trust_flags: bool, budget: SupportsIndex | None
) -> NDArray[np.float64]: ...
def perfect_chances(view: View, mines: int, clicks: list[Cell], budget: int) -> list[float]: ...

# For other compiled modules alone.
@final
class Endgame: ...

@final
class Player: ...

@final
class Survey: ...
