"""Making layouts and judging them: `deal` and `is_solvable`."""

from __future__ import annotations

from typing import SupportsIndex, overload

import numpy as np
from numpy.typing import ArrayLike

from fastsweep._deal.dealer import Dealer
from fastsweep._deal.explorer import clears
from fastsweep._model.cell import checked_cell
from fastsweep._model.checks import checked_layout
from fastsweep._model.level import LevelLike, checked_integer
from fastsweep._model.seeds import LAST, checked_index, checked_seed
from fastsweep._model.types import CellLike, Layout, LayoutStack, OneLayout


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
) -> OneLayout: ...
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
) -> LayoutStack: ...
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


def is_solvable(layout: ArrayLike, click: CellLike) -> bool:
    """Return whether logic alone, the mine count included, clears the layout from `click`.

    Raises BudgetExceeded if a position on the way is too hard to count.
    """
    mines = checked_layout(layout).copy()  # the solver runs without the GIL, and trusts it
    row, col = checked_cell(click, *mines.shape)
    return not mines[row, col] and clears(mines.view(np.uint8), int(mines.sum()), row, col)
