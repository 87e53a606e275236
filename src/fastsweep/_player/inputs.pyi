from collections.abc import Iterator, Sequence
from typing import SupportsIndex

import numpy as np
from numpy.typing import ArrayLike, NDArray

from fastsweep._model.types import Cell

INPUT_NAMES: tuple[str, ...]

def inputs_of(
    view: ArrayLike,
    mines: SupportsIndex,
    cells: Sequence[Cell],
    weights: dict[str, float],
    least_chance: float,
) -> Iterator[NDArray[np.float64]]: ...
