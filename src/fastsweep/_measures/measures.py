"""The measures of a layout."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple, overload

import numpy as np
from numpy.typing import ArrayLike, NDArray

from fastsweep._measures.kernel import count_clicks, measure_layouts
from fastsweep._model.kernel import checked_layouts, rectangular
from fastsweep._model.stacks import Layouts, in_pieces
from fastsweep._model.types import Layout, LayoutOrStack, LayoutStack, OneLayout
from fastsweep._moved import public


class _Fields(NamedTuple):
    bbbv: Any
    openings: Any
    islands: Any
    zini: Any
    human_zini: Any


@public
class Measures(_Fields):
    """How much work a layout is, as a named tuple. For a stack, each is an int64 array (n,).

    Attributes
    ----------
    bbbv : int
        The fewest reveals that clear it.
    openings : int
        The connected areas of blanks.
    islands : int
        The connected groups of numbers that touch no blank.
    zini : int
        The clicks of a greedy player who knows the mines, and may flag and chord.
    human_zini : int
        The same, if the openings are clicked first and only open cells are chosen to chord on.

    Examples
    --------
    >>> fs.measure([[0, 1, 0, 0, 0]])
    Measures(bbbv=2, openings=1, islands=1, zini=2, human_zini=2)
    """

    __slots__ = ()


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
    clicks = _counted(layout, count_clicks)
    return clicks if clicks.ndim else int(clicks)


def measure(layout: ArrayLike) -> Measures:
    """Return the 3BV, openings, islands and ZiNis of a layout, or of each in a stack.

    Parameters
    ----------
    layout : array_like of bool, shape (rows, cols) or (n, rows, cols)
        One layout or a stack.

    Returns
    -------
    Measures
        Of ints, or for a stack of int64 arrays with shape (n,).

    Examples
    --------
    >>> measures = fs.measure([[0, 0, 0], [0, 1, 0], [0, 0, 0]])
    >>> measures.bbbv, measures.zini
    (8, 5)
    >>> fs.measure([[[0, 0, 1, 0, 0]], [[1, 0, 0, 0, 0]]]).openings.tolist()
    [2, 1]
    """
    table = _counted(layout, measure_layouts, len(Measures._fields))
    return Measures._make(table if table.ndim == 2 else table.tolist())


def _counted(
    layout: ArrayLike, kernel: Callable[[Layout], NDArray[np.int64]], *shape: int
) -> NDArray[np.int64]:
    """Return what a kernel finds for a layout, in this shape. A stack adds a last axis."""
    cells = rectangular("layout", layout)
    if cells.ndim != 3:
        mines = checked_layouts(cells)
        return kernel(mines[np.newaxis])[..., 0] if mines.size else np.zeros(shape, np.int64)
    counts = np.zeros((*shape, len(cells)), np.int64)
    if cells.size:
        layouts = Layouts(cells)

        def fill(piece: slice) -> None:
            counts[..., piece] = kernel(checked_layouts(layouts[piece]))

        in_pieces(fill, cells, 1)
    return counts
