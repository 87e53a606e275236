"""The exact chance that the first click is an opening: no mine on the cell or round it.

Call the cell and its neighbours the *block*. Under "windows" there is a second way to open: the
block's only mine is under the click, and moves out of the block. It does unless all the cells that
come before the block in reading order are mines too.
"""

from __future__ import annotations

from fractions import Fraction
from math import perm

import numpy as np
from numpy.typing import NDArray

from fastsweep._deal.kernel import Dealer
from fastsweep._model.first_click import Rule
from fastsweep._model.level import Level, LevelLike
from fastsweep._model.types import CellLike

MOST_FACTORS = 20_000  # reducing a fraction of more takes seconds, then hours


class _LongFraction(Fraction):
    """A fraction with more digits than Python prints. It shows its value, and how to get more."""

    __slots__ = ()

    def __repr__(self) -> str:
        return (
            f"<Fraction of about {float(self)}, too long to print; use float(), "
            "or Fraction() of it after sys.set_int_max_str_digits(0)>"
        )

    __str__ = __repr__

    def __format__(self, spec: str, /) -> str:
        """From Python 3.13 on, a bare f"{fraction}" writes the digits without asking `str`."""
        return super().__format__(spec) if spec else str(self)

    def __reduce__(self) -> tuple[type[Fraction], tuple[int, int]]:
        return Fraction, (self.numerator, self.denominator)


def opening_probability(level: LevelLike, cell: CellLike, *, first_click: str = "safe") -> Fraction:
    """Return the chance that a first click on `cell` shows a blank, and so opens an area.

    Parameters
    ----------
    level : str or (rows, cols, mines)
    cell : (row, col)
    first_click : {"safe", "windows", "opening", "any"}
        What the first click is promised, as for `deal`.

    Returns
    -------
    fractions.Fraction
        The exact chance. Under "windows" on a large board it may have thousands of digits, more
        than Python prints; it then shows as its approximate value, which `float` gives too.

    Raises
    ------
    ValueError
        If the fraction is too long to work out. `opening_map` has no such limit.

    Examples
    --------
    >>> fs.opening_probability((3, 3, 1), (0, 0))
    Fraction(5, 8)
    >>> f"{float(fs.opening_probability('expert', (0, 0))):.1%}"
    '49.8%'
    """
    dealer = Dealer(level, first_click, False)
    row, col = dealer.check(cell)
    rows, cols, mines = dealer.level
    block = (1 + (row > 0) + (row < rows - 1)) * (1 + (col > 0) + (col < cols - 1))
    clear, moved = _chances(dealer.level, block, dealer.rule)
    if moved:
        before = max(row - 1, 0) * cols + max(col - 1, 0)
        moved *= 1 - _all_mines(before, rows * cols - block, mines - 1)
    chance = clear + moved
    try:
        str(chance.denominator)
    except ValueError:
        return _LongFraction(chance)
    return chance


def opening_map(level: LevelLike, *, first_click: str = "safe") -> NDArray[np.float64]:
    """Return `opening_probability` for every cell.

    Parameters
    ----------
    level : str or (rows, cols, mines)
    first_click : {"safe", "windows", "opening", "any"}
        What the first click is promised, as for `deal`.

    Returns
    -------
    float64 array (rows, cols)

    Examples
    --------
    >>> fs.opening_map((3, 3, 1)).tolist()
    [[0.625, 0.375, 0.625], [0.375, 0.0, 0.375], [0.625, 0.375, 0.625]]
    """
    dealer = Dealer(level, first_click, False)
    rows, cols, mines = dealer.level
    dealer.check_all()
    chances = np.empty((rows, cols))
    for down, height in _spans(rows):
        for across, width in _spans(cols):
            clear, moved = _chances(dealer.level, height * width, dealer.rule)
            chances[down, across] = float(clear)
            if moved:
                taken = np.arange(mines - 1)
                all_mines = np.cumprod((mines - 1 - taken) / (rows * cols - height * width - taken))
                row, col = np.ogrid[down, across]
                before = np.maximum(row - 1, 0) * cols + np.maximum(col - 1, 0)
                stays = np.concatenate([[1], all_mines, [0]])[np.minimum(before, mines)]
                chances[down, across] += float(moved) * (1 - stays)
    return chances


def _spans(length: int) -> list[tuple[slice, int]]:
    """The two ends and the middle of one side of the board, each with the extent of its blocks."""
    ends = [(slice(at, at + 1), min(length, 2)) for at in {0, length - 1}]
    return [*ends, (slice(1, length - 1), 3)] if length > 2 else ends


def _chances(level: Level, block: int, rule: Rule) -> tuple[Fraction, Fraction]:
    """The chance that a block is dealt clear, and that its one mine is moved from the click."""
    cells = level.rows * level.cols
    safe = cells - level.mines
    if rule.opens_an_area:
        return Fraction(1), Fraction(0)
    if rule.radius == 0:
        return Fraction(perm(safe - 1, block - 1), perm(cells - 1, block - 1)), Fraction(0)
    moved = level.mines * perm(safe, block - 1) if rule.moves_mine else 0
    return Fraction(perm(safe, block), perm(cells, block)), Fraction(moved, perm(cells, block))


def _all_mines(chosen: int, cells: int, mines: int) -> Fraction:
    """The chance that `chosen` given cells of `cells` are all among the mines."""
    if chosen > mines:
        return Fraction(0)
    factors, others = sorted((chosen, cells - mines))  # the two can swap roles
    if factors > MOST_FACTORS:
        raise ValueError(
            f"the exact fraction has {factors:,} factors, and the limit is {MOST_FACTORS:,}; "
            "opening_map gives it as a float"
        )
    return Fraction(perm(cells - others, factors), perm(cells, factors))
