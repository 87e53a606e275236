"""The chance to win after each click: by perfect play, or by games of the built-in player."""

from __future__ import annotations

import threading
from collections.abc import Iterable
from typing import SupportsIndex

import numpy as np
from numpy.typing import ArrayLike, NDArray

from fastsweep._core.threads import share_out
from fastsweep._model.cell import checked_cell
from fastsweep._model.integers import checked_integer, checked_seed, checked_threads
from fastsweep._model.irregular import first_cell
from fastsweep._model.kernel import checked_position, first_symmetric_cells, within
from fastsweep._model.limits import SOLVER_LIMIT
from fastsweep._model.stacks import PIECE_CELLS
from fastsweep._model.types import CellLike, View
from fastsweep._model.uncounted import Uncounted
from fastsweep._model.view import FLAG, VOID
from fastsweep._player.kernel import perfect_chances, require_a_move
from fastsweep._player.tuning import PLAYERS
from fastsweep._simulation.kernel import play_on
from fastsweep._solver.analysis import mine_probabilities
from fastsweep._solver.kernel import sample

SEARCH_BUDGET = 2**37
MOST_GAMES = 2**53  # so that a count of wins is exact as a float


def win_chances(
    view: ArrayLike,
    mines: SupportsIndex,
    *,
    cells: Iterable[CellLike] | NDArray[np.bool_] | None = None,
    games: SupportsIndex | None = None,
    seed: SupportsIndex | None = None,
    budget: SupportsIndex | None = None,
    threads: SupportsIndex = 1,
) -> NDArray[np.float64]:
    """Return the chance to win the game after a click on each hidden cell.

    Without `games` it is the exact chance with perfect play. With `games` it is the share of so
    many sampled layouts that the player "best" goes on to win. Flags are hidden cells.

    Parameters
    ----------
    view : array_like
        What a player sees, (rows, cols).
    mines : int
        The mines on the whole board.
    cells : iterable of (row, col), or a bool mask, optional
        The clicks to weigh; by default all.
    games : int, optional
        Play on from each cell in the layouts of `sample_layouts(view, mines, games, seed=seed)`.
        The standard error of a share is at most 0.5 / sqrt(games).
    seed : int, optional
        For `games`, from 0 to 2^64 - 1. By default the system draws one.
    budget : int, optional
        The most steps for the search of perfect play, 2^37 by default. With `games`, the budget of
        `sample_layouts`.
    threads : int
        The most threads to share the games among. The result does not depend on it.

    Returns
    -------
    float64 array
        Of the view's shape, with NaN on open cells and on those not asked for.

    Raises
    ------
    BudgetExceeded
        If perfect play is out of reach. It never returns an estimate in its place.
    ValueError
        If the view is won or lost, or no layout fits it (ImpossiblePosition).

    Examples
    --------
    >>> fs.win_chances([[-1, -1, -1, -1]], 1).tolist()
    [[0.75, 0.75, 0.75, 0.75]]
    >>> fs.win_chances([[-1, 1, -1, -1]], 1, cells=[(0, 3)], games=100).tolist()
    [[nan, nan, nan, 1.0]]
    """
    view, mines = checked_position(within(SOLVER_LIMIT, "view", view), mines)
    if isinstance(mines, Uncounted):
        raise ValueError("the chance to win needs a whole game, and so the total of its mines")
    if VOID in view:
        cell = first_cell(view == VOID)
        raise ValueError(f"the chance to win needs a whole game, and cell {cell} is VOID")
    view = view.copy()  # The kernels rely on the checks below, so no thread may change it.
    asked, threads, seed = _asked(view, cells), checked_threads(threads), checked_seed(seed)
    if games is not None:
        games = checked_integer("games", games, 1, MOST_GAMES)
    if budget is not None:
        budget = checked_integer("budget", budget, 1)
    risks = mine_probabilities(view, mines, budget=None if games is None else budget)
    require_a_move(bool((view < FLAG).any()), not (risks < 1).any())

    # All safe cells get opened before the next guess, so they share one chance: compute it once.
    safe = asked & (risks == 0)
    clicks = np.vstack([np.argwhere(safe)[:1], np.argwhere(asked & (risks > 0) & (risks < 1))])
    chances = np.where(asked, 0.0, np.nan)
    if len(clicks):
        clicks = np.ascontiguousarray(clicks)
        if games is None:
            found = _perfect(view, mines, clicks, budget)
        else:
            found = _wins(view, mines, clicks, games, seed, budget, threads) / games
        chances[safe] = found[0]
        chances[tuple(clicks.T)] = found
    return chances


def _asked(view: View, cells: Iterable[CellLike] | NDArray[np.bool_] | None) -> NDArray[np.bool_]:
    """Return a mask of the hidden cells among those asked for."""
    if cells is None:
        return view < 0
    if (mask := _as_mask(cells)) is not None:
        if mask.shape != view.shape:
            raise ValueError(f"the mask of cells has shape {mask.shape}, and the view {view.shape}")
        return (view < 0) & mask
    asked = np.zeros(view.shape, np.bool_)
    try:
        for cell in cells:
            asked[checked_cell(cell, *view.shape)] = True
    except TypeError:
        raise TypeError(
            f"cells is a list of (row, col) or a bool array, not {cells!r:.60}"
        ) from None
    return (view < 0) & asked


def _as_mask(cells: object) -> NDArray[np.bool_] | None:
    """Rows of bools are a mask even as lists, though a row of two would pass for a cell."""
    try:
        array = np.asarray(cells)
    except ValueError:
        return None
    return array if array.dtype == np.bool_ else None


def _perfect(
    view: View, mines: int, clicks: NDArray[np.intp], budget: int | None
) -> NDArray[np.float64]:
    """Cells that a symmetry of the view maps to each other share one search."""
    firsts, which = np.unique(first_symmetric_cells(view)[tuple(clicks.T)], return_inverse=True)
    cells = [divmod(place, view.shape[1]) for place in firsts.tolist()]
    steps = min(budget or SEARCH_BUDGET, 2**62)
    return np.array(perfect_chances(view, mines, cells, steps))[which]


def _wins(
    view: View,
    mines: int,
    clicks: NDArray[np.intp],
    games: int,
    seed: int,
    budget: int | None,
    threads: int,
) -> NDArray[np.int64]:
    total, lock = np.zeros(len(clicks), np.int64), threading.Lock()

    def play(piece: slice) -> None:
        layouts = sample(view, mines, piece.stop - piece.start, seed, budget, piece.start)
        wins = play_on(view, mines, layouts, clicks, PLAYERS["best"])
        with lock:
            total[:] += wins

    share_out(play, games, lambda: PIECE_CELLS // view.size + 1, threads)
    return total
