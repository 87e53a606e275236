"""The best move in a position, and why."""

from collections.abc import Sequence
from typing import Any, NamedTuple, SupportsIndex, overload

import numpy as np
from numpy.typing import ArrayLike, NDArray

from fastsweep._model.integers import checked_threads
from fastsweep._model.kernel import within
from fastsweep._model.limits import SOLVER_LIMIT
from fastsweep._model.stacks import Positions, in_pieces
from fastsweep._model.types import Cell, OneView, ViewOrStack, ViewStack
from fastsweep._model.uncounted import Mines, MinesLike
from fastsweep._moved import public
from fastsweep._player import kernel
from fastsweep._player.tuning import PLAYERS, Tuning


class _Fields(NamedTuple):
    cell: Cell
    safety: float
    win_chance: float | None
    reason: str


@public
class Advice(_Fields):
    """A move and the reason for it, as a named tuple. `advise` returns one.

    Attributes
    ----------
    cell : (row, col)
    safety : float
        The chance that the cell is safe. It is exact, unless the reason says that it is estimated.
    win_chance : float or None
        The exact chance to win with perfect play from here, if the move is a guess that was
        searched to the end of the game.
    reason : str
        A phrase for people to read.

    Examples
    --------
    >>> fs.advise([[-1, 1, -1, -1]], 1)
    Advice(cell=(0, 3), safety=1.0, win_chance=None, reason='certainly safe')
    """

    __slots__ = ()


def tuning_of(player: object, otherwise: str = "") -> Tuning:
    """Return a built-in player's settings. The error ends its list of names with `otherwise`."""
    if isinstance(player, str) and player in PLAYERS:
        return PLAYERS[player]
    *names, last = [*map(repr, PLAYERS), *filter(None, [otherwise])]
    raise ValueError(f"player is {', '.join(names)} or {last}, not {player!r:.60}")


def advise(
    view: ArrayLike, mines: MinesLike, *, player: str = "best", trust_flags: bool = False
) -> Advice:
    """Return the move of `best_move`, with its safety, its reason and perhaps its chance to win.

    Parameters
    ----------
    view : array_like
        What a player sees, (rows, cols).
    mines, player, trust_flags
        As for `best_move`, which also raises the same errors.

    Returns
    -------
    Advice

    Examples
    --------
    >>> fs.advise([[-1, -1, -1, -1]], 1)
    Advice(cell=(0, 0), safety=0.75, win_chance=0.75, reason='the best guess, by a search ...')
    >>> fs.advise([[-1, -1, -1, -1]], 1, player="safest").reason
    'the safest cell'
    """
    return Advice._make(kernel.choose(view, mines, trust_flags, tuning_of(player)))


@overload
def best_move(
    view: ViewOrStack,
    mines: Mines,
    *,
    player: str = ...,
    trust_flags: bool = ...,
    threads: SupportsIndex = ...,
) -> Any: ...
@overload
def best_move(
    view: OneView | Sequence[Sequence[int]],
    mines: MinesLike,
    *,
    player: str = ...,
    trust_flags: bool = ...,
    threads: SupportsIndex = ...,
) -> Cell: ...
@overload
def best_move(
    view: ViewStack,
    mines: Mines,
    *,
    player: str = ...,
    trust_flags: bool = ...,
    threads: SupportsIndex = ...,
) -> NDArray[np.intp]: ...
@overload
def best_move(
    view: ArrayLike,
    mines: Mines,
    *,
    player: str = ...,
    trust_flags: bool = ...,
    threads: SupportsIndex = ...,
) -> Any: ...
def best_move(
    view: ArrayLike,
    mines: Mines,
    *,
    player: str = "best",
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
    mines : int, Uncounted, None or array_like
        The mines on the whole board, or an `Uncounted` where that is unknown. For a stack, one
        for all or one for each view.
    player : {"best", "deep", "safest"}
        The built-in player that guesses.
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
    cells, threads = within(SOLVER_LIMIT, "view", view), checked_threads(threads)
    tuning = tuning_of(player)
    if cells.ndim != 3:
        return kernel.move(cells, mines, trust_flags, tuning)
    return _moves_of(Positions(cells, mines), tuning, trust_flags, threads)


def _moves_of(
    positions: Positions, tuning: Tuning, trust_flags: bool, threads: int
) -> NDArray[np.intp]:
    moves = np.empty((len(positions.views), 2), np.intp)

    def fill(piece: slice) -> None:
        for run, views, mines in positions.runs(piece):
            kernel.fill_moves(views, mines, trust_flags, tuning, moves[run], run.start)

    in_pieces(fill, positions.views, threads)
    return moves
