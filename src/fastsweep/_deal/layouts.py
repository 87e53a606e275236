"""Making layouts and judging them: `deal`, `is_solvable` and `difficulty`."""

from __future__ import annotations

import copy
from collections.abc import Sequence
from typing import Any, SupportsIndex, overload

import numpy as np
from numpy.typing import ArrayLike, NDArray

from fastsweep._deal.kernel import Dealer, fill_grades
from fastsweep._model.cell import checked_cell
from fastsweep._model.integers import (
    LAST,
    checked_index,
    checked_integer,
    checked_seed,
    checked_threads,
)
from fastsweep._model.kernel import checked_layout, within
from fastsweep._model.level import GRADES, LevelLike
from fastsweep._model.limits import SOLVER_LIMIT
from fastsweep._model.stacks import Layouts, in_pieces
from fastsweep._model.types import CellLike, Layout, LayoutOrStack, LayoutStack, OneLayout


@overload
def deal(
    level: LevelLike,
    click: CellLike,
    *,
    first_click: str = ...,
    no_guess: bool = ...,
    difficulty: str | None = ...,
    seed: SupportsIndex | None = ...,
    index: SupportsIndex = ...,
    count: None = ...,
    threads: SupportsIndex = ...,
) -> OneLayout: ...
@overload
def deal(
    level: LevelLike,
    click: CellLike,
    *,
    first_click: str = ...,
    no_guess: bool = ...,
    difficulty: str | None = ...,
    seed: SupportsIndex | None = ...,
    index: SupportsIndex = ...,
    count: SupportsIndex,
    threads: SupportsIndex = ...,
) -> LayoutStack: ...
def deal(
    level: LevelLike,
    click: CellLike,
    *,
    first_click: str = "safe",
    no_guess: bool = False,
    difficulty: str | None = None,
    seed: SupportsIndex | None = None,
    index: SupportsIndex = 0,
    count: SupportsIndex | None = None,
    threads: SupportsIndex = 1,
) -> Layout:
    """Return the layout of one game of a seed, or a stack of them.

    Parameters
    ----------
    level : str, Level or (rows, cols, mines)
        A preset's name, or the size and the number of mines.
    click : (row, col)
        The first click.
    first_click : {"safe", "windows", "opening", "any"}
        What `click` is promised: no mine; that a mine there moves to the first free cell; no mine
        on it or round it; or nothing.
    no_guess : bool
        Deal only layouts that logic alone clears from `click`.
    difficulty : {"easy", "medium", "hard"}, optional
        Deal only layouts of exactly this grade. It implies `no_guess`.
    seed : int, optional
        From 0 to 2^64 - 1. By default the system draws one.
    index : int
        Which game of the seed to deal, or to begin the stack with.
    count : int, optional
        Deal a stack of so many games.
    threads : int
        The most threads to share a stack among. The result does not depend on it.

    Returns
    -------
    bool array
        (rows, cols), or with `count` (count, rows, cols).

    Raises
    ------
    BudgetExceeded
        If no layout that logic clears, or none of that grade, is found.

    Examples
    --------
    >>> fs.deal((2, 4, 2), (0, 0), seed=0).astype(int).tolist()
    [[0, 1, 0, 0], [0, 0, 1, 0]]
    >>> fs.deal("expert", (8, 15), no_guess=True, count=10, threads=2).shape
    (10, 16, 30)
    """
    dealer = Dealer(level, first_click, no_guess, difficulty)
    seed, index, threads = checked_seed(seed), checked_index(index), checked_threads(threads)
    rows, cols, _ = dealer.level
    if count is None:
        layout: Layout = dealer.stack(click, seed, index, 1)[0]
        return layout
    count = checked_integer("count", count, 0, min(LAST - index + 1, 2**62 // (rows * cols)))
    cell, layouts = dealer.check(click), np.empty((count, rows, cols), np.bool_)

    def fill(piece: slice) -> None:
        own = dealer if threads == 1 else copy.copy(dealer)
        own.fill(layouts[piece], cell, seed, index + piece.start, piece.start)

    in_pieces(fill, layouts, threads)
    return layouts


@overload
def is_solvable(layout: LayoutOrStack, click: CellLike, *, threads: SupportsIndex = ...) -> Any: ...
@overload
def is_solvable(
    layout: OneLayout | Sequence[Sequence[int]], click: CellLike, *, threads: SupportsIndex = ...
) -> bool: ...
@overload
def is_solvable(
    layout: LayoutStack, click: CellLike, *, threads: SupportsIndex = ...
) -> NDArray[np.bool_]: ...
@overload
def is_solvable(layout: ArrayLike, click: CellLike, *, threads: SupportsIndex = ...) -> Any: ...
def is_solvable(
    layout: ArrayLike, click: CellLike, *, threads: SupportsIndex = 1
) -> bool | NDArray[np.bool_]:
    """Return whether logic alone, the mine count included, clears a layout from a click.

    Parameters
    ----------
    layout : array_like
        Where the mines are, (rows, cols), or a stack of layouts, (n, rows, cols).
    click : (row, col)
        The first click. If it is a mine, the answer is False.
    threads : int
        The most threads to share a stack among. The result does not depend on it.

    Returns
    -------
    bool, or for a stack a bool array (n,)

    Raises
    ------
    BudgetExceeded
        If the positions on the way are too hard to count.

    Examples
    --------
    >>> fs.is_solvable([[0, 0, 1, 0]], (0, 0))
    True
    >>> fs.is_solvable([[[0, 0, 1], [0, 0, 1]], [[0, 0, 1], [0, 0, 0]]], (0, 0)).tolist()
    [True, False]
    """
    solvable = _grades(layout, click, threads) >= 0
    return solvable if solvable.ndim else bool(solvable)


@overload
def difficulty(layout: LayoutOrStack, click: CellLike, *, threads: SupportsIndex = ...) -> Any: ...
@overload
def difficulty(
    layout: OneLayout | Sequence[Sequence[int]], click: CellLike, *, threads: SupportsIndex = ...
) -> str | None: ...
@overload
def difficulty(
    layout: LayoutStack, click: CellLike, *, threads: SupportsIndex = ...
) -> NDArray[np.object_]: ...
@overload
def difficulty(layout: ArrayLike, click: CellLike, *, threads: SupportsIndex = ...) -> Any: ...
def difficulty(
    layout: ArrayLike, click: CellLike, *, threads: SupportsIndex = 1
) -> str | NDArray[np.object_] | None:
    """Return the lowest grade of steps that clears a layout from a click.

    A step settles cells from some open numbers, and perhaps the mine count. Its size is those
    numbers, with the mine count as one more.

    Parameters
    ----------
    layout, click, threads
        As for `is_solvable`.

    Returns
    -------
    {"easy", "medium", "hard"} or None, or for a stack an object array (n,) of those
        "easy" if steps of size 1 clear it, "medium" if it takes size 2, and "hard" if more. None
        if it needs a guess, or if the click is a mine.

    Raises
    ------
    BudgetExceeded
        If the positions on the way are too hard to count.

    Examples
    --------
    >>> fs.difficulty([[0, 0, 1, 0]], (0, 0))
    'easy'
    >>> fs.difficulty(fs.deal("expert", (8, 15), difficulty="medium"), (8, 15))
    'medium'
    >>> print(fs.difficulty([[0, 0, 1], [0, 0, 0]], (0, 0)))
    None
    >>> fs.difficulty([[[0, 0, 1, 0]], [[1, 0, 0, 0]]], (0, 0)).tolist()
    ['easy', None]
    """
    names: str | NDArray[np.object_] | None
    names = np.array([*GRADES, None], object)[_grades(layout, click, threads)]
    return names


def _grades(layout: ArrayLike, click: CellLike, threads: SupportsIndex) -> NDArray[np.int8]:
    """What `fill_grades` writes: with no axis for one layout, and with one for a stack."""
    cells, threads = within(SOLVER_LIMIT, "layout", layout), checked_threads(threads)
    grades = np.full(cells.shape[:1] if cells.ndim == 3 else (), -1, np.int8)
    if cells.ndim != 3:
        mines = checked_layout(cells)
        row, col = checked_cell(click, *mines.shape)
        if not mines[row, col]:
            fill_grades(mines[np.newaxis], row, col, grades[np.newaxis], None)
        return grades

    layouts = Layouts(cells)
    row, col = checked_cell(click, *cells.shape[1:])

    def fill(piece: slice) -> None:
        fill_grades(layouts[piece], row, col, grades[piece], piece.start)

    in_pieces(fill, cells, threads)
    return grades
