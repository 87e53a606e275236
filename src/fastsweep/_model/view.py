"""The values of a view's cells that show no number, and the neighbours of a cell."""

from typing import Final

import numpy as np
from numpy.typing import NDArray

from fastsweep._model.types import Cell, View

# view.pxd gives Cython the same values.
HIGHEST_NUMBER: Final = 8
HIDDEN: Final = -1
FLAG: Final = -2
MINE: Final = -3
EXPLODED: Final = -4
VOID: Final = -5  # no mine and no number: a hole in the board, or an open cell that is covered


def is_hidden(view: View) -> NDArray[np.bool_]:
    """Where a cell can be clicked, flagged or not."""
    return (view >= FLAG) & (view <= HIDDEN)


def shows_mine(view: View) -> NDArray[np.bool_]:
    return (view >= EXPLODED) & (view <= MINE)


def block_round(cell: Cell, shape: tuple[int, ...]) -> list[Cell]:
    """Return a cell and its neighbours, in reading order."""
    down, across = (
        range(max(middle - 1, 0), min(middle + 2, length))
        for middle, length in zip(cell, shape, strict=True)
    )
    return [(row, col) for row in down for col in across]
