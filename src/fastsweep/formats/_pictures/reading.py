"""From a picture to a position that the rules of the game allow."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from fastsweep._model.errors import BudgetExceeded, ImpossiblePosition
from fastsweep._model.types import View
from fastsweep._model.uncounted import EDGES, Uncounted
from fastsweep._model.view import EXPLODED, FLAG, HIDDEN, MINE, VOID, shows_mine
from fastsweep._solver.analysis import mine_probabilities
from fastsweep.formats._pictures import glyphs
from fastsweep.formats._pictures.cells import Cells
from fastsweep.formats._pictures.counter import read_counter
from fastsweep.formats._pictures.lattice import Lattice
from fastsweep.formats._pictures.masks import Mask, count_beyond, count_round, near
from fastsweep.formats._pictures.naming import Named, name_cells
from fastsweep.formats._pictures.search import ENOUGH_DIGITS, best_board
from fastsweep.formats._pictures.total import USUAL_TOTALS, is_crowded, total_of
from fastsweep.formats._pictures.walls import Edge, find_edges

BUDGET = 2**24


@dataclass(frozen=True)
class Reading:
    view: View
    mines: int | Uncounted
    unread: Mask
    """The cells that are covered or unclear: VOID if they are open for certain, or else hidden."""
    picture: Image.Image
    lattice: Lattice
    """Where the view's cells are in the picture."""


def read_picture(picture: Image.Image, given: int | None = None) -> Reading:
    """Read an RGB picture. A caller who has `given` the total says that it shows a whole board."""
    board, cells = best_board(picture)
    cut = _cut_edges(find_edges(picture, board, cells), given)
    if cut:
        return _read(picture, board, cells, cut)
    # A board that scrolls inside its frame may stop just between two cells. Then its size is
    # unusual, and its numbers or its counter have too many mines for what is in sight.
    may_scroll = given is None and cells.plain.shape not in USUAL_TOTALS
    try:
        reading = _read(picture, board, cells, ())
    except ValueError:
        if not may_scroll:
            raise
    else:
        total = total_of(read_counter(picture, board), reading.view, reading.unread, cells)
        if total is not None and _fits(reading.view, total):
            return replace(reading, mines=total)
        if total is None or not may_scroll:
            return reading
    return _read(picture, board, cells, EDGES)


def _read(picture: Image.Image, board: Lattice, cells: Cells, cut: Sequence[str]) -> Reading:
    at_edges = tuple(it in cut for it in EDGES)
    view, unread, looks_open, contrast = named = name_cells(cells, at_edges)
    if contrast < 5:
        raise ValueError("found a grid in the picture, but its hidden and open cells look the same")
    if (digits := (view > 0).sum()) < ENOUGH_DIGITS and (
        (MINE in view and EXPLODED not in view)
        or ((view != HIDDEN).any() and unread.sum() > digits)
    ):
        raise ValueError("found a grid in the picture, but too few clear numbers in it")
    if unread.sum() > min(view.size / 4, 8 + (view >= 0).sum() / 2):
        row, col = np.argwhere(unread)[0]
        raise ValueError(
            f"{unread.sum()} of the {view.size} cells in the picture are covered or unclear, the "
            f"first at ({row}, {col}); take a larger or sharper screenshot"
        )
    uncounted = Uncounted(cut=cut)
    try:
        risks = _risks(view, uncounted)
    except ImpossiblePosition as error:
        raise ValueError(
            f"the board in the picture, read as {len(view)} rows of {view.shape[1]} cells from "
            f"pixel ({board.cols.start:.0f}, {board.rows.start:.0f}), breaks the rules: {error}"
        ) from None
    view[unread & looks_open & (risks == 0)] = VOID
    _name_proven(named, risks, cells, at_edges)
    return Reading(view, uncounted, unread & np.isin(view, (HIDDEN, VOID)), picture, board)


def _name_proven(
    named: Named, risks: NDArray[np.float64], cells: Cells, cut: tuple[bool, ...]
) -> None:
    """An unclear glyph is what it looks a little like, if the other numbers prove that it is."""
    view = named.view
    mines = (risks == 1) | shows_mine(view)
    numbers = count_round(mines).astype(np.intp)
    settled = count_round(mines | (risks > 0)) + count_beyond(view.shape, cut) == numbers
    chance = np.take_along_axis(cells.chances, numbers[..., None], axis=-1)[..., 0]
    proven = (view == VOID) & settled & (chance > 0.1) & ((numbers > 0) | near(view == 0))
    view[proven] = numbers[proven]
    flag, mine = cells.chances[..., glyphs.FLAG], cells.chances[..., glyphs.MINE]
    marked = named.unread & (risks == 1) & (flag + mine > 0.6)
    view[marked] = FLAG
    view[marked & named.looks_open & (mine > 0.9)] = MINE


def _cut_edges(edges: dict[str, Edge], given: int | None) -> list[str]:
    if given is None:
        return [name for name, edge in edges.items() if edge != "wall"]
    if cut := [name for name, edge in edges.items() if edge == "cut"]:
        raise ValueError(
            f"the board goes on past the picture ({', '.join(cut)}), so its number of mines "
            "cannot be used; leave that out"
        )
    return []


def _risks(view: View, mines: int | Uncounted) -> NDArray[np.float64]:
    """Raise ImpossiblePosition unless some layout fits."""
    try:
        return mine_probabilities(view, mines, budget=BUDGET)
    except BudgetExceeded:
        raise ValueError("the position in the picture is too large to check by the rules") from None


def _fits(view: View, total: int) -> bool:
    try:
        return not is_crowded(view, _risks(view, total))
    except ValueError:
        return False
