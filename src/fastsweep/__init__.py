"""A fast, exact Minesweeper engine."""

from fastsweep import formats
from fastsweep._board import (
    EXPLODED,
    FLAG,
    HIDDEN,
    MINE,
    to_array,
    to_board,
    to_layout,
    to_lists,
    to_view,
)
from fastsweep._config import show_config
from fastsweep._core.arrays import reveal
from fastsweep._core.dropin import updateBoard
from fastsweep._counts import neighbour_counts
from fastsweep._errors import BudgetExceeded, GameOver, ImpossiblePosition
from fastsweep._level import Level
from fastsweep._solution import Solution

update_board = updateBoard
neighbor_counts = neighbour_counts
