"""A fast, exact Minesweeper engine."""

from fastsweep import formats
from fastsweep._core.config import VERSION as _VERSION
from fastsweep._core.config import show_config
from fastsweep._deal.layouts import deal, difficulty, is_solvable
from fastsweep._deal.odds import opening_map, opening_probability
from fastsweep._dropin.arrays import reveal
from fastsweep._dropin.counts import neighbour_counts
from fastsweep._dropin.dropin import updateBoard
from fastsweep._dropin.solution import Solution
from fastsweep._game.batch import Batch
from fastsweep._game.game import Game
from fastsweep._game.measures import Measures, bbbv, measure
from fastsweep._game.moves import Moves as _Moves
from fastsweep._model.board import to_array, to_board, to_layout, to_lists, to_view
from fastsweep._model.errors import BudgetExceeded, GameOver, ImpossiblePosition
from fastsweep._model.level import LEVELS, Level
from fastsweep._model.types import Board, Cell, Layout, View
from fastsweep._model.view import EXPLODED, FLAG, HIDDEN, MINE
from fastsweep._moved import restore_old_modules as _restore_old_modules
from fastsweep._player.advice import Advice, advise, best_move
from fastsweep._player.verdict import Verdict, judge, number_probabilities
from fastsweep._review.replay import Replay
from fastsweep._review.review import Review, review
from fastsweep._simulation.chances import win_chances
from fastsweep._simulation.result import Result
from fastsweep._simulation.simulate import simulate
from fastsweep._solver.analysis import Analysis, analyse, mine_probabilities, sample_layouts
from fastsweep._solver.proof import Proof, explain

__version__ = _VERSION
update_board = updateBoard
neighbor_counts = neighbour_counts

__all__ = [
    "EXPLODED",
    "FLAG",
    "HIDDEN",
    "LEVELS",
    "MINE",
    "Advice",
    "Analysis",
    "Batch",
    "Board",
    "BudgetExceeded",
    "Cell",
    "Game",
    "GameOver",
    "ImpossiblePosition",
    "Layout",
    "Level",
    "Measures",
    "Proof",
    "Replay",
    "Result",
    "Review",
    "Solution",
    "Verdict",
    "View",
    "advise",
    "analyse",
    "bbbv",
    "best_move",
    "deal",
    "difficulty",
    "explain",
    "formats",
    "is_solvable",
    "judge",
    "measure",
    "mine_probabilities",
    "neighbor_counts",
    "neighbour_counts",
    "number_probabilities",
    "opening_map",
    "opening_probability",
    "reveal",
    "review",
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
    "win_chances",
]

_restore_old_modules(globals() | {"Moves": _Moves})
