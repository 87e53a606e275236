"""The measures of a layout."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, overload

import numpy as np
from numpy.typing import ArrayLike, NDArray

from fastsweep._game.bbbv import count_clicks
from fastsweep._model.checks import checked_layouts
from fastsweep._model.types import LayoutOrStack, LayoutStack, OneLayout


@overload
def bbbv(layout: LayoutOrStack) -> Any: ...
@overload
def bbbv(layout: OneLayout | Sequence[Sequence[int]]) -> int: ...
@overload
def bbbv(layout: LayoutStack) -> NDArray[np.int64]: ...
@overload
def bbbv(layout: ArrayLike) -> Any: ...
def bbbv(layout: ArrayLike) -> int | NDArray[np.int64]:
    """Return the 3BV of a layout, or of each in a stack: the fewest reveals that clear it.

    Parameters
    ----------
    layout : array_like of bool, shape (rows, cols) or (n, rows, cols)
        One layout or a stack.

    Returns
    -------
    int, or ndarray of int64 with shape (n,)
        One for each opening, and one for each safe cell that no opening reaches.

    Examples
    --------
    >>> fs.bbbv([[0, 1, 0, 0, 0]])
    2
    """
    mines = checked_layouts(layout)
    stack = mines if mines.ndim == 3 else mines[np.newaxis]
    clicks = np.zeros(len(stack), np.int64)
    if stack.size:
        count_clicks(stack.view(np.uint8), clicks)
    return clicks if mines.ndim == 3 else int(clicks[0])
