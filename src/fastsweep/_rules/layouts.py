"""Making layouts and judging them: `deal`, `bbbv` and `is_solvable`."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, NoReturn, SupportsIndex, TypeAlias, overload

import numpy as np
from numpy.typing import ArrayLike, NDArray

from fastsweep._board import checked_layout, checked_layouts
from fastsweep._core.cell import checked_cell
from fastsweep._level import LevelLike, checked_integer
from fastsweep._rules.clicks import count_clicks
from fastsweep._rules.dealer import Dealer
from fastsweep._rules.explorer import clears
from fastsweep._seeds import LAST, checked_index, checked_seed
from fastsweep._types import CellLike, Layout

# With the number of axes in the type, a type checker knows that `bbbv(deal(...))` is an int.
_One: TypeAlias = np.ndarray[tuple[int, int], np.dtype[np.bool_]]
_Stack: TypeAlias = np.ndarray[tuple[int, int, int], np.dtype[np.bool_]]
# Only an array whose type does not give its axes matches this.
_Either: TypeAlias = np.ndarray[tuple[NoReturn], np.dtype[np.bool_]]


@overload
def deal(
    level: LevelLike,
    click: CellLike,
    *,
    first_click: str = ...,
    no_guess: bool = ...,
    seed: SupportsIndex | None = ...,
    index: SupportsIndex = ...,
    count: None = ...,
) -> _One: ...
@overload
def deal(
    level: LevelLike,
    click: CellLike,
    *,
    first_click: str = ...,
    no_guess: bool = ...,
    seed: SupportsIndex | None = ...,
    index: SupportsIndex = ...,
    count: SupportsIndex,
) -> _Stack: ...
def deal(
    level: LevelLike,
    click: CellLike,
    *,
    first_click: str = "safe",
    no_guess: bool = False,
    seed: SupportsIndex | None = None,
    index: SupportsIndex = 0,
    count: SupportsIndex | None = None,
) -> Layout:
    """Return the layout of game `index` of `seed`, or with `count` a stack from that game on.

    `first_click` says what `click` is promised: "safe" (no mine), "windows" (a mine there moves
    to the first free cell), "opening" (no mine on it or round it) or "any" (nothing).
    With `no_guess`, logic alone clears the layout from `click`; if no such layout is found,
    BudgetExceeded is raised.
    """
    dealer = Dealer(level, first_click, no_guess)
    seed, index = checked_seed(seed), checked_index(index)
    if count is None:
        layout: Layout = dealer.stack(click, seed, index, 1)[0]
        return layout
    most = min(LAST - index + 1, 2**62 // (dealer.level.rows * dealer.level.cols))
    return dealer.stack(click, seed, index, checked_integer("count", count, 0, most))


@overload
def bbbv(layout: _Either) -> Any: ...
@overload
def bbbv(layout: _One | Sequence[Sequence[int]]) -> int: ...
@overload
def bbbv(layout: _Stack) -> NDArray[np.int64]: ...
@overload
def bbbv(layout: ArrayLike) -> Any: ...
def bbbv(layout: ArrayLike) -> int | NDArray[np.int64]:
    """Return the 3BV of a layout, or of each in a stack: the fewest reveals that clear it."""
    mines = checked_layouts(layout)
    stack = mines if mines.ndim == 3 else mines[np.newaxis]
    clicks = np.zeros(len(stack), np.int64)
    if stack.size:
        count_clicks(stack.view(np.uint8), clicks)
    return clicks if mines.ndim == 3 else int(clicks[0])


def is_solvable(layout: ArrayLike, click: CellLike) -> bool:
    """Return whether logic alone, the mine count included, clears the layout from `click`.

    Raises BudgetExceeded if a position on the way is too hard to count.
    """
    mines = checked_layout(layout).copy()  # the solver runs without the GIL, and trusts it
    row, col = checked_cell(click, *mines.shape)
    return not mines[row, col] and clears(mines.view(np.uint8), int(mines.sum()), row, col)
