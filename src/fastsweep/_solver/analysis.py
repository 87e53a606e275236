"""What a view says about the mines: exact probabilities, forced guesses and sample layouts."""

from __future__ import annotations

from dataclasses import dataclass
from typing import SupportsIndex

import numpy as np
from numpy.typing import ArrayLike, NDArray

from fastsweep._model.checks import checked_position
from fastsweep._model.level import checked_integer
from fastsweep._model.public import PublicModule
from fastsweep._model.seeds import checked_seed
from fastsweep._model.types import Cell, Layout
from fastsweep._model.view import FLAG, HIDDEN
from fastsweep._solver import queries, sampler


@dataclass(frozen=True, eq=False)
class Analysis:
    """All that logic says about a position."""

    __module__ = PublicModule(__name__)

    probabilities: NDArray[np.float64]
    """As from `mine_probabilities`."""
    safe: NDArray[np.bool_]
    """The hidden cells that are certainly safe."""
    certain_mines: NDArray[np.bool_]
    """The hidden cells that are certainly mines."""
    forced_guesses: tuple[tuple[Cell, ...], ...]
    """Groups of cells that no click outside the group can tell apart."""


def mine_probabilities(
    view: ArrayLike,
    mines: SupportsIndex,
    *,
    trust_flags: bool = False,
    budget: SupportsIndex | None = None,
) -> NDArray[np.float64]:
    """Return the exact chance of a mine on each cell, and NaN where a number is shown.

    Every layout of `mines` mines that fits the view counts alike. Exactly 0.0 and 1.0 mean
    certain. Flags are hidden cells unless `trust_flags`.

    Raises ImpossiblePosition if no layout fits, and BudgetExceeded if the count needs more than
    `budget` bytes or steps (2^30 by default).
    """
    return queries.probabilities(*checked_position(view, mines), trust_flags, _budget(budget))


def analyse(
    view: ArrayLike,
    mines: SupportsIndex,
    *,
    trust_flags: bool = False,
    budget: SupportsIndex | None = None,
) -> Analysis:
    """Like `mine_probabilities`, with the certain cells and the forced guesses picked out."""
    view, mines = checked_position(view, mines)
    risks, forced = queries.probabilities_and_forced(view, mines, trust_flags, _budget(budget))
    hidden = (view == HIDDEN) | (view == FLAG)
    return Analysis(risks, hidden & (risks == 0), hidden & (risks == 1), forced)


def sample_layouts(
    view: ArrayLike,
    mines: SupportsIndex,
    count: SupportsIndex,
    *,
    seed: SupportsIndex | None = None,
    budget: SupportsIndex | None = None,
) -> Layout:
    """Return a stack of `count` layouts, each drawn uniformly from those that fit the view."""
    view, mines = checked_position(view, mines)
    count = checked_integer("count", count, 0, 2**62 // view.size)
    return sampler.sample(view, mines, count, checked_seed(seed), _budget(budget))


def _budget(budget: SupportsIndex | None) -> int | None:
    return None if budget is None else min(checked_integer("budget", budget, 1), 2**60)
