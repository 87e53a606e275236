"""The errors for a position that no layout fits, each with its likely cause."""

from fastsweep._model.errors import ImpossiblePosition
from fastsweep._model.types import Cell
from fastsweep._model.uncounted import EDGES

ALL_CUT = 2 ** len(EDGES) - 1


def no_layout_for_number(cell: Cell, cut: int) -> ImpossiblePosition:
    """`cut` has a bit for each edge that is no wall."""
    wall = "" if cut == ALL_CUT else ", or the board goes on past an edge that is taken for a wall"
    return ImpossiblePosition(
        f"no layout fits the number at {cell} and the cells round it; "
        f"a cell near it may be wrong{wall}"
    )


def no_layout_for_total(total: int, least: int, most: int) -> ImpossiblePosition:
    """The numbers can be met, by layouts with from `least` to `most` mines."""
    if total < least:
        cause = f"it needs at least {least}, flagged mines included"
    elif total > most:
        cause = f"it has room for at most {most}, so it may be only a part of the board"
    else:
        cause = f"some other counts from {least} to {most} do"
    return ImpossiblePosition(f"no layout with a mine count of {total} fits this view; {cause}")
