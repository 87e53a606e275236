"""The best move in a position, and why."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, NamedTuple, SupportsIndex, overload

import numpy as np
from numpy.typing import ArrayLike, NDArray

from fastsweep._model.checks import checked_threads, rectangular
from fastsweep._model.stacks import Positions, in_pieces
from fastsweep._model.types import Cell, Mines, OneView, ViewOrStack, ViewStack
from fastsweep._player import adviser
from fastsweep._player.tuning import PLAYERS

BEST = PLAYERS["best"]


class Advice(NamedTuple):
    cell: Cell
    safety: float
    win_chance: float | None
    """With perfect play from here, where that is known exactly."""
    reason: str


def advise(view: ArrayLike, mines: SupportsIndex, *, trust_flags: bool = False) -> Advice:
    return Advice(*adviser.choose(view, mines, trust_flags, BEST))


@overload
def best_move(
    view: ViewOrStack, mines: Mines, *, trust_flags: bool = ..., threads: SupportsIndex = ...
) -> Any: ...
@overload
def best_move(
    view: OneView | Sequence[Sequence[int]],
    mines: SupportsIndex,
    *,
    trust_flags: bool = ...,
    threads: SupportsIndex = ...,
) -> Cell: ...
@overload
def best_move(
    view: ViewStack, mines: Mines, *, trust_flags: bool = ..., threads: SupportsIndex = ...
) -> NDArray[np.intp]: ...
@overload
def best_move(
    view: ArrayLike, mines: Mines, *, trust_flags: bool = ..., threads: SupportsIndex = ...
) -> Any: ...
def best_move(
    view: ArrayLike,
    mines: Mines,
    *,
    trust_flags: bool = False,
    threads: SupportsIndex = 1,
) -> Cell | NDArray[np.intp]:
    """Return a safe hidden cell if there is one, and else the guess most likely to win the game.

    The same view always gets the same move. Among safe cells it has no preference, and takes the
    first that it finds. Where a position is too hard to count, the guess is by a rough estimate.

    Parameters
    ----------
    view : array_like
        What a player sees, (rows, cols), or a stack of views, (n, rows, cols).
    mines : int or array_like
        The mines on the whole board. For a stack, one number or one for each view.
    trust_flags : bool
        Take flags for mines. By default they are hidden cells.
    threads : int
        The most threads to share a stack among. The result does not depend on it.

    Returns
    -------
    (row, col), or for a stack an int array (n, 2)
        In a stack, a game that is won or lost gets (0, 0), which a `Batch` ignores.

    Raises
    ------
    ValueError
        If a single view is won or lost.
    ImpossiblePosition
        If it meets a contradiction. It stops at a safe cell, so it may not meet every one.

    Examples
    --------
    >>> fs.best_move([[-1, 1, -1, -1]], 1)
    (0, 3)
    >>> fs.best_move([[[1, -1, -1]], [[-1, -1, 1]]], 1).tolist()
    [[0, 2], [0, 0]]
    """
    cells, threads = rectangular("view", view), checked_threads(threads)
    if cells.ndim != 3:
        return adviser.move(cells, mines, trust_flags, BEST)
    return _moves_of(Positions(cells, mines), trust_flags, threads)


def _moves_of(positions: Positions, trust_flags: bool, threads: int) -> NDArray[np.intp]:
    moves = np.empty((len(positions.views), 2), np.intp)

    def fill(piece: slice) -> None:
        adviser.fill_moves(*positions[piece], trust_flags, BEST, moves[piece], piece.start)

    in_pieces(fill, positions.views, threads)
    return moves
