"""Which glyph each cell shows, where that is certain.

The network sees one cell at a time. But within one picture equal cells look equal, so a glyph must
also look like the others of its kind.
"""

from itertools import product

import numpy as np
from numpy.typing import NDArray

from fastsweep._model.view import HIGHEST_NUMBER
from fastsweep.formats._pictures.cells import Cells, nearest
from fastsweep.formats._pictures.glyphs import FLAG, MINE, OTHER, PLAIN, SIDE, Floats
from fastsweep.formats._pictures.masks import Mask, near

LOOSE = 0.45
"""A kind has no usual shape if its glyphs differ by more than this share of their ink."""


def kinds_of(cells: Cells) -> NDArray[np.intp]:
    """The kind of each glyph, or OTHER where it is not certain."""
    marked = ~cells.plain
    inks = cells.patches[marked] - cells.faces[marked][..., None, None]
    kinds, usual = np.full(marked.shape, PLAIN), np.zeros_like(marked)
    kinds[marked], usual[marked] = _named(inks, cells.chances[marked])
    # Beside a cover, a part of one digit may pass for another, and so may the cover's own text.
    covers = np.pad(kinds == OTHER, [(0, 0), (1, 1)])
    in_line = covers[:, 2:] | covers[:, :-2]
    in_line[[0, -1]] |= covers[[0, -1]].sum(axis=1, keepdims=True) > 2  # a bar over half a row
    doubted = (near(kinds == OTHER) & ~cells.digits) | (in_line & ~usual)
    kinds[doubted & marked & (kinds <= HIGHEST_NUMBER)] = OTHER
    return kinds


def _named(inks: Floats, chances: Floats) -> tuple[NDArray[np.intp], Mask]:
    """Return the kinds, and which glyphs have the usual shape of theirs."""
    examples, off = _examples(inks, chances)
    likeliest_digit = 1 + chances[:, 1 : HIGHEST_NUMBER + 1].argmax(axis=1)
    kinds, usual = np.full(len(inks), OTHER), np.zeros(len(inks), bool)
    for kind in range(1, OTHER):
        chance, own, others = chances[:, kind], off[:, kind], np.delete(off, kind, 1).min(axis=1)
        spreads = own[examples == kind]
        spread = np.quantile(spreads, 0.6, method="lower") if len(spreads) else np.inf
        if spread < (LOOSE if len(spreads) > 2 else LOOSE / 4):
            found = chance > np.maximum(0.005, 0.05 * (1 - chances[:, OTHER]))
            found &= own < np.minimum(others, 1.5 * spread + 0.15)
            usual |= found & (len(spreads) > 2)
            found |= (chance > 0.995) & (own < np.minimum(others, 2 * spread + 0.35))
        else:
            found = (chance > (0.8 if kind == FLAG else 0.98)) & (others > 0.2)
            if kind == FLAG:
                found[found] = ~_is_pointer(inks[found])
        if kind <= HIGHEST_NUMBER:
            found &= likeliest_digit == kind
        elif kind != FLAG:  # these may lie on another colour, and only a mine claims anything
            found |= chance > (0.98 if kind == MINE else 0.8)
        kinds[found] = kind

    # Where many glyphs are unclear the style is strange, and a digit is likelier to be misread.
    if (kinds == OTHER).sum() > 0.2 * len(kinds):
        kinds[(kinds <= HIGHEST_NUMBER) & (chances.max(axis=1) < 0.99)] = OTHER
    return kinds, usual


def _examples(inks: Floats, chances: Floats) -> tuple[NDArray[np.intp], NDArray[np.float64]]:
    """Return the kind that each glyph is a good example of, or OTHER, and how unlike it is to each
    kind that has several examples."""
    shapes, off = _shapes(inks), np.full(chances.shape, np.inf)
    likeliest, chance = chances[:, :OTHER].argmax(axis=1), chances[:, :OTHER].max(axis=1)
    least = np.where(likeliest <= HIGHEST_NUMBER, 0.5, 0.05)
    examples = np.full(len(inks), OTHER)
    for _ in range(2):
        # An odd style can pass for a cover, but a cover does not repeat. And a kind is no rival
        # once it is known to look different.
        rivals = np.where(np.isinf(off) | (off < 0.7), chances, 0)[:, :OTHER].sum(axis=1)
        likely = (chance > np.maximum(0.9 * rivals, least)) & (chance <= rivals)
        for kind in range(1, OTHER):
            if kind not in examples and (new := likely & (likeliest == kind)).sum() > 1:
                examples[new], off[:, kind] = kind, _unlikeness(shapes, inks[new])
    return examples, off


def _is_pointer(inks: Floats) -> Mask:
    """A mouse pointer has the shape of a flag, but it is black and white."""
    middles = inks[..., 4:-4, 4:-4]
    light, hue = middles.mean(axis=1), np.ptp(middles, axis=1).max(axis=(1, 2))
    return np.asarray((hue < 40) & (light.max(axis=(1, 2)) > 30) & (light.min(axis=(1, 2)) < -30))


def _unlikeness(shapes: Floats, examples: Floats) -> Floats:
    """How far each shape is from the examples' usual one, as a share of that one's ink. It may be
    a pixel aside, since a program rounds the place of each cell."""
    usual = np.median(examples[:: 1 + len(examples) // 32], axis=0, keepdims=True)
    moved = np.concatenate([_shapes(usual, *by) for by in product((-1, 0, 1), repeat=2)])
    return np.asarray(nearest(shapes, moved) / (np.linalg.norm(_shapes(usual)) + 1))


def _shapes(inks: Floats, down: int = 0, across: int = 0) -> Floats:
    """The middle of each patch at half its size, as one row."""
    middles = inks[..., 3 + down : SIDE - 3 + down, 3 + across : SIDE - 3 + across]
    rows = middles[..., 0::2, :] + middles[..., 1::2, :]
    halved = rows[..., 0::2] + rows[..., 1::2]
    return halved.reshape(len(inks), np.prod(halved.shape[1:]))
