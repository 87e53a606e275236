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
from fastsweep._rules.batch import Batch
from fastsweep._rules.game import Game
from fastsweep._rules.layouts import bbbv, deal, is_solvable
from fastsweep._rules.openings import opening_map, opening_probability
from fastsweep._simulate import Result, simulate
from fastsweep._solution import Solution
from fastsweep._solver.advice import best_move
from fastsweep._solver.analysis import Analysis, analyse, mine_probabilities, sample_layouts

update_board = updateBoard
neighbor_counts = neighbour_counts

__all__ = [
    "EXPLODED",
    "FLAG",
    "HIDDEN",
    "MINE",
    "Analysis",
    "Batch",
    "BudgetExceeded",
    "Game",
    "GameOver",
    "ImpossiblePosition",
    "Level",
    "Result",
    "Solution",
    "analyse",
    "bbbv",
    "best_move",
    "deal",
    "formats",
    "is_solvable",
    "mine_probabilities",
    "neighbor_counts",
    "neighbour_counts",
    "opening_map",
    "opening_probability",
    "reveal",
    "sample_layouts",
    "show_config",
    "simulate",
    "to_array",
    "to_board",
    "to_layout",
    "to_lists",
    "to_view",
    "updateBoard",
    "update_board",
]
