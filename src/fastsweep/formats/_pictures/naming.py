"""From the cells of a board to a view.

A plain cell is hidden unless its look and the rules both say that it is a blank. To take an open
cell for a hidden one loses a hint, but can never make a mine seem safe.
"""

from typing import NamedTuple

import numpy as np

from fastsweep._model.types import View
from fastsweep._model.view import EXPLODED, FLAG, HIDDEN, MINE
from fastsweep.formats._pictures.blanks import find_blanks, looks_of
from fastsweep.formats._pictures.cells import Cells, nearest
from fastsweep.formats._pictures.extent import unseamed
from fastsweep.formats._pictures.glyphs import OTHER, PLAIN, Floats
from fastsweep.formats._pictures.kinds import kinds_of
from fastsweep.formats._pictures.masks import Mask, count_round, joined_to, near

VALUES = np.array([HIDDEN, *range(1, 9), FLAG, HIDDEN, MINE, FLAG, HIDDEN], np.int8)
"""What each kind of glyph is in a view."""


class Named(NamedTuple):
    view: View
    unread: Mask
    """The cells that are covered or unclear. The view has them as hidden."""
    looks_open: Mask
    contrast: float
    """How unlike the hidden cells are to the numbered ones."""


def name_cells(cells: Cells, cut: tuple[bool, ...]) -> Named:
    """`cut` says of each of EDGES whether mines may lie beyond."""
    kinds, looks, faces = kinds_of(cells), looks_of(cells), cells.faces
    view, unread = VALUES[kinds], kinds == OTHER
    digits, marks, mines = view > 0, view < HIDDEN, view == MINE
    blanks = find_blanks(cells, looks, view, unread, cut)
    hidden = (kinds == PLAIN) & ~blanks

    # These can hardly be hidden: one of an odd colour beside a cover, and one alone among blanks.
    if (clear := hidden & ~near(unread)).any():
        unread |= hidden & near(unread) & (nearest(faces, faces[clear]) > 24)
    unread |= hidden & (count_round(blanks) >= 3) & (count_round(hidden | marks) == 1)
    hidden &= ~unread

    # Some programs write the odds on hidden cells, or put dots on them for hints.
    to_hidden, to_open = (nearest(looks, looks[it]) for it in (hidden & ~near(blanks), blanks))
    if digits.any():
        to_open = np.minimum(to_open, nearest(looks, np.median(looks[digits], axis=0)[None]))
        is_odd = nearest(faces, np.median(faces[digits], axis=0)[None]) > 40
        if is_odd[digits].mean() < 0.1:
            unread |= digits & is_odd & (nearest(faces, faces[hidden]) < 10)
    unread |= digits & (2 * to_hidden + 5 < to_open) & (to_hidden < 18)
    # A mine or two may be the icons of buttons.
    on_red = faces[..., 0] > 1.8 * faces[..., 1:].max(axis=-1)
    is_open = (1.5 * to_open < to_hidden) & ~near(blanks)
    if mines.sum() < 3 and not ((on_red | is_open) & ~near(unread))[mines].any():
        unread |= mines

    # A blank says that all its neighbours are safe, so it must be beyond doubt. It may be a number
    # that is covered or faint, or a hidden cell that looks open.
    unread |= marks & near(blanks) & near(unread)  # a button's icon
    marks &= ~unread
    if (blanks & near(unread)).any():
        # A cover may have the colour of a blank, but it has none of the lines between them.
        bare = blanks & unseamed(cells)
        is_lined = bare.sum() < 0.5 * blanks.sum()
        unread |= joined_to(near(unread), bare) if is_lined else bare & near(unread)
    unusual = nearest(looks, looks[blanks & ~near(unread | hidden)]) > 9
    unread |= blanks & (near(hidden) | (near(unread) & unusual))
    unread |= joined_to(near(marks), blanks)
    unread |= cells.stand_out(blanks)
    unread |= blanks & ~joined_to(near(digits & ~unread), blanks & ~unread)

    view[blanks] = 0
    view[unread] = HIDDEN
    _mark_explosion(view, faces)
    as_flags = near(digits) & (to_hidden < to_open)
    if not np.isin(view, (FLAG, EXPLODED)).any() and as_flags[mines].all():
        view[view == MINE] = FLAG  # some skins flag with stars, which pass for mines
    looks_open = near(view == 0) | (1.5 * to_open < np.minimum(to_hidden, 48))
    apart = nearest(looks[hidden], looks[view > 0])
    return Named(view, unread, looks_open, float(np.median(apart)) if hidden.any() else np.inf)


def _mark_explosion(view: View, faces: Floats) -> None:
    """The mine that was hit is the one with another colour behind it."""
    mines = view == MINE
    if mines.any():
        usual = np.median(np.concatenate([faces[mines], faces[view >= 0][:1]]), axis=0)
        odd = mines & (nearest(faces, usual[None]) > 60)
        if odd.sum() == 1:
            view[odd] = EXPLODED
