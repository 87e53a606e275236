"""Which plain cells are blanks, and not hidden.

A blank looks like a numbered cell without its digit. It touches only blanks and numbers, and leaves
each number room for its mines. Looks propose, and those rules choose.
"""

import numpy as np

from fastsweep._model.types import View
from fastsweep._model.view import FLAG, HIDDEN
from fastsweep.formats._pictures.cells import Cells, distances, lightness, nearest
from fastsweep.formats._pictures.extent import SAME_COLOUR
from fastsweep.formats._pictures.glyphs import DEPTH, LUMA, Floats
from fastsweep.formats._pictures.masks import Mask, count_beyond, count_round, joined_to, near

TOLERANCES = (6, 9, 13, 18, 24, 32)
"""How far a blank's look may be from that of an open cell. The rules choose among these."""


def looks_of(cells: Cells) -> Floats:
    """What a cell looks like apart from its glyph: its face, and the lightness round its rim."""
    light = lightness(cells.patches)
    rows = light[..., 0::3, :] + light[..., 1::3, :] + light[..., 2::3, :]
    blocks = (rows[..., 0::3] + rows[..., 1::3] + rows[..., 2::3]) / 9
    rim = blocks[..., DEPTH[1::3, 1::3] < 3] - (cells.faces @ LUMA)[..., None]
    return np.concatenate([cells.faces / 3**0.5, rim / rim.shape[-1] ** 0.5], axis=-1)


def find_blanks(
    cells: Cells, looks: Floats, view: View, unread: Mask, cut: tuple[bool, ...]
) -> Mask:
    """`view` has the glyphs so far. `cut` says of each of EDGES whether mines may lie beyond."""
    plain = cells.plain & (view == HIDDEN) & ~unread
    blanks = _chosen(cells, looks, view, plain, cut)

    # What touches a blank is open, though the frame or some noise may have changed its rim.
    to_hidden, to_blank = (nearest(looks, looks[it]) for it in (plain & ~near(blanks), blanks))
    alike = (nearest(cells.faces, cells.faces[blanks]) < 10) & (to_hidden > 2 * to_blank)
    return joined_to(blanks, blanks | (plain & alike & ~near(unread | (view < HIDDEN))))


def _chosen(cells: Cells, looks: Floats, view: View, plain: Mask, cut: tuple[bool, ...]) -> Mask:
    """Of several sets of plain cells that look alike, the one that best keeps the rules."""
    digits, marks = view > 0, view < HIDDEN
    room = count_round(~digits) + count_beyond(view.shape, cut)

    def merit(blanks: Mask) -> float:
        touched = near(blanks) & digits
        starved = (touched & (room - count_round(blanks) < view)).sum()
        clashes = (blanks & near(plain & ~blanks)).sum() + 3 * (blanks & near(marks)).sum()
        agreed = (blanks & near(digits)).sum()
        if starved > 0.05 * touched.sum() or clashes > 0.4 * agreed or not touched.any():
            return 0
        return float(agreed + blanks.sum() / 100 - 2 * clashes - 4 * starved)

    to_number = nearest(looks, looks[digits])
    to_flag = nearest(looks, looks[view == FLAG])
    raised, (lit, _) = cells.raised, cells.bevels
    is_lit = lit > lit[digits].max(initial=0) + 15  # as a raised cell is, even if it is cut short
    allowed = plain & (to_number < 2 * to_flag) & ~is_lit
    choices = [allowed & (to_number < tolerance) for tolerance in TOLERANCES]
    choices = choices[:3] + [it for it in choices[3:] if (plain & ~it).any() or marks.any()]
    faces = cells.faces[digits]
    to_face = nearest(cells.faces, faces)
    if (to_face[plain] > 32).any() and (to_face[view == FLAG] > 32).all():
        # Where colour tells them apart, an outline or a frame in the rim does not matter.
        choices.append(plain & ~raised & ~is_lit & (to_face < SAME_COLOUR))
    if max(map(merit, choices)) <= 0 and raised.any():
        # Large digits reach into the rim, and change the look of their cells.
        alike = nearest(cells.faces, cells.faces[raised | digits]) < SAME_COLOUR
        choices.insert(0, plain & alike & ~is_lit & (nearest(looks, looks[raised]) > 13))
    is_tinted = digits.any() and (distances(faces, faces[:1]) > 30).mean() > 0.1
    if max(map(merit, choices)) <= 0 and is_tinted:
        # Each number has a colour of its own, and so may the blanks.
        left = (
            plain & near(digits) & (nearest(cells.faces, cells.faces[view == FLAG]) > SAME_COLOUR)
        )
        while left.any() and len(choices) < 30:
            apart = nearest(looks, looks[left][:1])
            same = plain & (nearest(cells.faces, cells.faces[left][:1]) < 8)
            like = (same | (plain & (apart < it)) for it in TOLERANCES[1:4])
            choices += [it for it in like if (plain & ~it).any()]
            left &= apart >= TOLERANCES[1]
    # If the rules allow no choice, the first stands all the same: the cells that are not raised, or
    # else those that look just like open ones. To call them hidden would cover up a misread number.
    best: Mask = max(choices, key=merit)
    return best if merit(best) > 0 else choices[0]
