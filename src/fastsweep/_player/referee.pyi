from typing import SupportsIndex

import numpy as np
from numpy.typing import ArrayLike, NDArray

from fastsweep._model.types import Cell, CellLike, View

def judge(
    view: ArrayLike, mines: object, cell: CellLike, trust_flags: bool, budget: SupportsIndex | None
) -> tuple[str, float, float]: ...
def number_probabilities(
    view: ArrayLike, mines: object, cell: CellLike, trust_flags: bool, budget: SupportsIndex | None
) -> NDArray[np.float64]: ...
def perfect_chances(view: View, mines: int, clicks: list[Cell], budget: int) -> list[float]: ...
