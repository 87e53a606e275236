"""How good any one click is, and what it may show."""

from typing import NamedTuple, SupportsIndex

import numpy as np
from numpy.typing import ArrayLike, NDArray

from fastsweep._model.types import CellLike
from fastsweep._model.uncounted import MinesLike
from fastsweep._moved import public
from fastsweep._player import kernel


class _Fields(NamedTuple):
    kind: str
    risk: float
    least_risk: float


@public
class Verdict(_Fields):
    """What `judge` makes of a click, as a named tuple.

    Attributes
    ----------
    kind : str
        The first of these that holds: "wasted" (the cell is open, or VOID), "safe", "certain mine",
        "forced guess" (no click outside a group of cells can tell them apart), "guess" (no cell is
        safe) and "needless guess".
    risk : float
        The chance of a mine on the cell; 0.0 if it is open.
    least_risk : float
        The least risk of any hidden cell; 1.0 if there is none. For a hidden cell,
        `risk == least_risk` says that no other was safer.

    Examples
    --------
    >>> fs.judge([[-1, 1, -1, -1]], 1, (0, 0))
    Verdict(kind='needless guess', risk=0.5, least_risk=0.0)
    """

    __slots__ = ()


def judge(
    view: ArrayLike,
    mines: MinesLike,
    cell: CellLike,
    *,
    trust_flags: bool = False,
    budget: SupportsIndex | None = None,
) -> Verdict:
    """Say what kind of move a click is, with its exact risk and the least risk of any cell.

    The verdict is the same, to the last bit, for every reflection and rotation of the position.

    Parameters
    ----------
    view : array_like
        What a player sees before the click, (rows, cols).
    mines, trust_flags, budget
        As for `mine_probabilities`, which also raises the same errors.
    cell : (row, col)

    Returns
    -------
    Verdict

    Examples
    --------
    >>> view = [[0, 1, -1, -1], [0, 1, -1, -1]]
    >>> fs.judge(view, 1, (0, 3)).kind
    'safe'
    >>> fs.judge(view, 1, (0, 2))
    Verdict(kind='forced guess', risk=0.5, least_risk=0.0)
    """
    return Verdict._make(kernel.judge(view, mines, cell, trust_flags, budget))


def number_probabilities(
    view: ArrayLike,
    mines: MinesLike,
    cell: CellLike,
    *,
    trust_flags: bool = False,
    budget: SupportsIndex | None = None,
) -> NDArray[np.float64]:
    """Return the exact chance that a click on a cell shows each number from 0 to 8.

    They sum to the chance that the cell is safe. Exactly 0.0 means that no layout gives the number.
    An open cell has 1.0 for the number that it shows, and VOID has none.

    Parameters
    ----------
    view : array_like
        What a player sees, (rows, cols).
    mines, trust_flags, budget
        As for `mine_probabilities`, which also raises the same errors.
    cell : (row, col)

    Returns
    -------
    float64 array
        Of shape (9,).

    Examples
    --------
    >>> fs.number_probabilities([[-1, -1, -1, -1]], 1, (0, 0)).tolist()
    [0.5, 0.25, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0]
    """
    return kernel.number_probabilities(view, mines, cell, trust_flags, budget)
