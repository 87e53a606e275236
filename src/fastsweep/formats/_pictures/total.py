"""The number of mines on a whole board: what the counter shows, and one more for each flag."""

import numpy as np
from numpy.typing import NDArray

from fastsweep._model.level import LEVELS
from fastsweep._model.types import View
from fastsweep._model.view import FLAG, HIDDEN, shows_mine
from fastsweep.formats._pictures import glyphs
from fastsweep.formats._pictures.cells import Cells, lightness
from fastsweep.formats._pictures.masks import Mask, near

USUAL_TOTALS = {(it.rows, it.cols): it.mines for it in LEVELS.values()} | {(30, 16): 99}
DENSEST = 0.25
"""Few games have a greater share of mines."""


def total_of(counter: int | None, view: View, unread: Mask, cells: Cells) -> int | None:
    """Return None unless every flag is known. Small doubts yield to the usual total of a level."""
    if counter is None or _may_be_flags(view, unread, cells).any():
        return None
    total = counter + int((view == FLAG).sum())
    is_usual = total == USUAL_TOTALS.get((len(view), view.shape[1]))
    # When a game is lost, some programs draw mines in place of its flags.
    in_doubt = shows_mine(view) | (unread & (view == HIDDEN))
    as_flag = cells.chances[..., glyphs.FLAG] + cells.chances[..., glyphs.CROSSED_MINE]
    in_doubt |= (view == FLAG) & (as_flag < 0.9)
    if (view == FLAG).sum() < 3:  # with none to compare it to, a flag must have a coloured cloth
        in_doubt |= (view == FLAG) & (np.ptp(cells.patches, axis=2).max(axis=(2, 3)) < 60)
    return total if is_usual or (total > 0 and not in_doubt.any()) else None


def is_crowded(view: View, risks: NDArray[np.float64]) -> bool:
    """Whether a total leaves more mines to the cells away from numbers than chance explains."""
    far = risks[~near(view >= 0) & (risks >= 0)]
    deviation = (len(far) * DENSEST * (1 - DENSEST)) ** 0.5
    return bool(far.sum() > DENSEST * len(far) + 3 * deviation)


def _may_be_flags(view: View, unread: Mask, cells: Cells) -> Mask:
    chance, hidden, flags = cells.chances[..., glyphs.FLAG], view == HIDDEN, view == FLAG
    doubtful: Mask = hidden & (unread | (chance > 0.1))
    if not (bare := hidden & cells.plain & ~doubtful).any():
        return doubtful
    middles = cells.patches[..., 5:-5, 5:-5]
    usual = np.median(middles[bare][:: 1 + bare.sum() // 100], axis=0)
    marked = np.abs(middles - usual.astype(np.int16)).max(axis=2) > 30
    # A faint mark may be a flag of a strange kind, whereas a tint changes the whole cell.
    doubtful |= bare & (marked.mean(axis=(2, 3)) > 0.05) & cells.stand_out(bare)
    # A mark that is centred in its cell is the game's own hint, which no flag lies under.
    light = lightness(middles[doubtful])
    skew = np.maximum(np.abs(light - light[:, ::-1]), np.abs(light - light[..., ::-1]))
    contrast = np.ptp(middles[doubtful], axis=(2, 3)).max(axis=1)
    doubtful[doubtful] = (contrast < 30) | (skew.mean(axis=(1, 2)) > 0.08 * contrast)
    if flags.any():  # A cell has no flag if it is bare where flags are drawn.
        cloth = marked[flags].mean(axis=0) > 0.8
        doubtful &= (~marked[..., cloth]).sum(axis=-1) <= 0.3 * cloth.sum()
    return doubtful
