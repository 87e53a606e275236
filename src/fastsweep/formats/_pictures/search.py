"""The search for a board in a picture: try each lattice, until the cells of one make sense."""

from collections.abc import Iterator

import numpy as np
from PIL import Image

from fastsweep.formats._pictures.blanks import looks_of
from fastsweep.formats._pictures.cells import Cells, cut_out, nearest, recentred, window
from fastsweep.formats._pictures.extent import find_board
from fastsweep.formats._pictures.lattice import FEWEST_CELLS, Lattice, lattices, refitted
from fastsweep.formats._pictures.masks import count_round
from fastsweep.formats._pictures.total import USUAL_TOTALS

LARGE, MAX_CELLS = 2**11, 2**15
ENOUGH_DIGITS = 4
"""With fewer, a grid needs other signs that it is a board."""


def best_board(picture: Image.Image) -> tuple[Lattice, Cells]:
    """The first board with enough digits and few unclear cells, or else the first doubtful one."""
    grey, doubtful = picture.convert("L"), []
    for guesses in lattices(grey):
        boards = list(_boards(picture, grey, guesses))
        boards.sort(key=_merit)
        if boards and _has_moved(boards[-1][0], centred := recentred(*boards[-1]), 0.08):
            # The edge of a bar can draw a lattice aside. Some skins have their digits so, though.
            found = _board_on(picture, centred)
            if found and _merit(found) > _merit(boards[-1]):
                boards.append(found)
        for board, cells in reversed(boards):
            # At a half or a third of the true pitch, no digit touches another.
            digits = (cells.digits & (count_round(cells.digits) > 1)).sum()
            unclear = (~cells.known & ~cells.plain).sum()
            if digits >= max(ENOUGH_DIGITS, 2 * unclear):
                return board, cells
            if digits >= max(ENOUGH_DIGITS, unclear / 2) or (
                _clarity(cells) > 0.95 and _has_other_signs(cells)
            ):
                doubtful.append((board, cells))
        if doubtful and doubtful[0][1].plain.shape in USUAL_TOTALS:
            break
    if not doubtful:
        raise ValueError(
            "found no Minesweeper board in the picture; it must be a screenshot with from "
            f"{FEWEST_CELLS}x{FEWEST_CELLS} to {MAX_CELLS:,} square cells, at least 12 pixels wide"
        )
    return doubtful[0]


def _boards(
    picture: Image.Image, grey: Image.Image, guesses: list[Lattice]
) -> Iterator[tuple[Lattice, Cells]]:
    """Yield the board on each guess and on its refit, up to the first that is quite clear."""
    for lattice in guesses:
        if found := _board_on(picture, lattice):
            yield found
            refit = refitted(grey, found[0])
            if _has_moved(found[0], refit, 0.03) and (better := _board_on(picture, refit)):
                yield (found := better)
            if _clarity(found[1]) > 0.98 and found[1].digits.sum() >= ENOUGH_DIGITS:
                return


def _merit(found: tuple[Lattice, Cells]) -> float:
    """A digit that is beyond doubt counts twice."""
    _, cells = found
    return float((cells.digit_chance > 0.99).sum() + cells.digits.sum()) * _clarity(cells)


def _clarity(cells: Cells) -> float:
    return float((cells.known | cells.plain).mean())


def _has_moved(old: Lattice, new: Lattice, cells: float) -> bool:
    return any(
        abs(before.at(end) - after.at(end)) > cells * before.pitch
        for before, after in zip(old, new, strict=True)
        for end in (0, before.cells)
    )


def _board_on(picture: Image.Image, lattice: Lattice) -> tuple[Lattice, Cells] | None:
    """Look near the repeating edges first, and further out for as long as the board goes on."""
    if not _is_worth_reading(picture, window(picture, lattice, 0)):
        return None
    margin = 1
    while True:
        area, wider = window(picture, lattice, margin), window(picture, lattice, 4 * margin)
        if min(axis.cells for axis in area) < FEWEST_CELLS:
            return None
        if area.rows.cells * area.cols.cells > MAX_CELLS:
            return None
        cells = cut_out(picture, area)
        box = find_board(cells)
        if box is None:
            return None
        if not any(
            (span.start == 0 and more.start < axis.at(-0.5))
            or (span.stop == axis.cells and more.at(more.cells) > axis.at(axis.cells + 0.5))
            for span, axis, more in zip(box, area, wider, strict=True)
        ):
            break
        margin *= 4
    rows, cols = (axis.part(span.start, span.stop) for span, axis in zip(box, area, strict=True))
    return (
        (Lattice(rows, cols), cells[box]) if min(rows.cells, cols.cells) >= FEWEST_CELLS else None
    )


def _is_worth_reading(picture: Image.Image, grid: Lattice) -> bool:
    """Judge a large grid by a sample from its middle, so that a refusal is quick."""
    count = grid.rows.cells * grid.cols.cells
    if count < LARGE:
        return True
    rows, cols = (it.part(max(0, it.cells // 2 - 12), it.cells // 2 + 12) for it in grid)
    sample = cut_out(picture, Lattice(rows, cols))
    if count > MAX_CELLS and sample.digits.sum() >= ENOUGH_DIGITS:
        raise ValueError(f"the grid in the picture has more than {MAX_CELLS:,} cells; crop it")
    return _clarity(sample) > 0.7 and not _is_ruled(sample)


def _is_ruled(cells: Cells) -> bool:
    """Whether lines run through the cells, as those of a finer grid do."""
    return bool(not cells.digits.any() and np.median(cells.spots) > 40)


def _has_other_signs(cells: Cells) -> bool:
    """Tell a small part of a board, or a new game, from other grids."""
    shape, raised = cells.plain.shape, cells.raised
    if cells.digits.any() and raised.sum() >= 2 and cells.plain.size <= 50:
        return True
    if min(shape) < 5 or cells.plain.mean() < 0.7 or _is_ruled(cells):
        return False
    looks = looks_of(cells)[cells.plain]
    usual = np.median(looks, axis=0)
    if (nearest(looks, usual[None]) > 14 + np.linalg.norm(usual[3:]) / 3).mean() > 0.1:
        return False  # some are open, in a skin that shows no digits
    is_paper = np.median(cells.faces) > 235
    return bool(raised.mean() > 0.5 or (shape in USUAL_TOTALS and not is_paper))
