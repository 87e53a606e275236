"""Which cells of a lattice are the board.

Along a row of cells there is a seam between each and the next: a line, a gap, a bevel or a change
of colour. Along a frame there is none. Some skins run their hidden cells together, and those are
known by their colour.
"""

import numpy as np

from fastsweep.formats._pictures.cells import Cells, distances, lightness, nearest
from fastsweep.formats._pictures.glyphs import Floats
from fastsweep.formats._pictures.masks import Box, Mask, box_of, count_round, joined_to_peak, near

SAME_COLOUR = 16
"""Faces closer than this, in RGB, are taken for one colour."""
FAINTEST_SEAM = 2


def seam_contrasts(profiles: Floats) -> Floats:
    """From the lightness along lines of cells, (..., cells, SIDE), the contrast of each seam."""
    joints = np.concatenate([profiles[..., :-1, -4:], profiles[..., 1:, :4]], axis=-1)
    middles = np.ptp(profiles[..., 8:-8], axis=-1)
    return np.asarray(np.ptp(joints, axis=-1) - np.minimum(middles[..., :-1], middles[..., 1:]))


def seams_of(cells: Cells) -> tuple[Mask, Mask]:
    """Whether a seam follows each cell but the last: along the rows, and along the columns."""
    light = lightness(cells.patches)
    across, down = light[:, :, 8:-8].mean(axis=2), light[..., 8:-8].mean(axis=3).swapaxes(0, 1)
    return seam_contrasts(across) > FAINTEST_SEAM, seam_contrasts(down) > FAINTEST_SEAM


def unseamed(cells: Cells) -> Mask:
    """The cells that run into a neighbour with no seam between."""
    across, down = seams_of(cells)
    return _beside(~across) | _beside(~down).T


def _beside(seams: Mask) -> Mask:
    """The cells that have a seam before or after them in their row."""
    return np.asarray(np.pad(seams, [(0, 0), (1, 0)]) | np.pad(seams, [(0, 0), (0, 1)]))


def find_board(cells: Cells) -> Box | None:
    """Start from the densest digits, and add each row and column that is mostly cells."""
    (across, down), plain, digits = seams_of(cells), cells.plain, cells.digits
    in_row, in_col = (cells.known | (plain & it) for it in (_beside(across), _beside(down).T))
    start = joined_to_peak(count_round(count_round(digits)), digits)
    if start.sum() < 4:
        density = count_round(count_round(in_row & in_col))
        start = np.arange(density.size).reshape(density.shape) == density.argmax()
        if not density.any():
            return None
    box = _grown(box_of(start), in_row, in_col)
    while True:
        merged = _merged(cells, box, across, down)
        box, before = _grown(box, in_row | merged, in_col | merged), box
        if box == before:
            return box


def _grown(box: Box, in_row: Mask, in_col: Mask) -> Box:
    while True:
        rows = _stretched(box[0], in_row[:, box[1]].mean(axis=1).tolist())
        cols = _stretched(box[1], in_col[rows].mean(axis=0).tolist())
        if (rows, cols) == box:
            return box
        box = rows, cols


def _stretched(span: slice, shares: list[float]) -> slice:
    """Add the lines that are mostly cells, and those before them that are partly covered."""

    def more(lines: list[float]) -> int:
        taken = 0
        for count, share in enumerate(lines, 1):
            if share > 0.55:
                taken = count
            elif share < 0.15 or count > taken + 2:
                break
        return taken

    before, after = shares[: span.start][::-1], shares[span.stop :]
    return slice(span.start - more(before), span.stop + more(after))


def _merged(cells: Cells, box: Box, across: Mask, down: Mask) -> Mask:
    """The plain cells of each colour that the board so far shows without seams."""
    inside = np.zeros_like(cells.plain)
    inside[box] = True
    plain, numbers = cells.plain, cells.digits & inside
    to_open = nearest(cells.faces, cells.faces[numbers])

    def seams_among(mask: Mask) -> Mask:
        pairs = [it[on[:, 1:] & on[:, :-1]] for it, on in ((across, mask), (down, mask.T))]
        return np.concatenate(pairs)

    left, merged = plain & inside, np.zeros_like(inside)
    hidden = left & (to_open > SAME_COLOUR)
    if not hidden.any() and not seams_among(left).any():
        left = left | (plain & near(numbers))  # the hidden cells are still to come
    for _ in range(4):
        if not left.any():
            break
        faces = cells.faces[left][:: 1 + left.sum() // 100]
        commonest = faces[(distances(faces, faces) < SAME_COLOUR).sum(axis=1).argmax()]
        same = plain & (nearest(cells.faces, commonest[None]) < SAME_COLOUR)
        seams, apart = seams_among(same & inside), np.median(to_open[same & left])
        if seams.mean() < 0.6 if len(seams) else apart > 2.5 * SAME_COLOUR:
            # A blank never touches a hidden cell, so what does is the page round the board.
            merged |= same & ~near(hidden) if apart < SAME_COLOUR else same
        left = left & ~same
    return merged
