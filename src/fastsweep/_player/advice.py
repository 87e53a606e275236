"""The best move in a position, and why."""

from __future__ import annotations

from typing import NamedTuple, SupportsIndex

from numpy.typing import ArrayLike

from fastsweep._model.checks import checked_position
from fastsweep._model.types import Cell
from fastsweep._model.view import FLAG
from fastsweep._player import adviser
from fastsweep._player.tuning import PLAYERS


class Advice(NamedTuple):
    cell: Cell
    safety: float
    win_chance: float | None
    """With perfect play from here, where that is known exactly."""
    reason: str


def advise(view: ArrayLike, mines: SupportsIndex, *, trust_flags: bool = False) -> Advice:
    view, mines = checked_position(view, mines)
    if view.min() < FLAG:
        raise ValueError("there is no move to make: the view shows a mine, so the game is lost")
    choice = adviser.choose(view, mines, trust_flags, PLAYERS["best"])
    if choice is None:
        raise ValueError("there is no move to make: every safe cell is open, so the game is won")
    return Advice(*choice)


def best_move(view: ArrayLike, mines: SupportsIndex, *, trust_flags: bool = False) -> Cell:
    """Return a safe hidden cell if there is one, and else the guess most likely to win the game.

    The same view always gets the same move. Where the position is too hard to count, the move is
    the safest by a rough estimate. Raises ValueError if the game is over.
    """
    return advise(view, mines, trust_flags=trust_flags).cell
