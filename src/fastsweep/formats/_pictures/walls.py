"""Which edges of a board are walls, and past which it goes on."""

from itertools import product
from typing import Literal, TypeAlias

import numpy as np
from PIL import Image

from fastsweep._model.uncounted import EDGES
from fastsweep.formats._pictures.cells import Cells, nearest, resampled
from fastsweep.formats._pictures.extent import SAME_COLOUR, seam_contrasts
from fastsweep.formats._pictures.glyphs import LUMA, SIDE, Floats
from fastsweep.formats._pictures.lattice import Axis, Lattice

Edge: TypeAlias = Literal["wall", "cut", "unknown"]

ROUGH = 22
"""Lightness that varies by more than this is no noise."""
SEAM_RANGE = 4, 14
"""Past an edge, a fainter seam is always noise, and a stronger one never."""


def find_edges(picture: Image.Image, board: Lattice, cells: Cells) -> dict[str, Edge]:
    """A bar that lies over the board may end just where a cell does, and then looks like a wall.

    So a wall must have the bands of a frame, or turn a corner. Bars lie along the top and bottom,
    and may have the page's colour: there, a plain wall counts only if it goes all round.
    """
    edges: dict[str, Edge] = {}
    margins = {}
    for name in EDGES:
        edges[name], colours = _edge(*_strip(picture, board, name), cells.faces.reshape(-1, 3))
        if colours is not None:
            margins[name] = colours
    for level, upright in product(EDGES[:2], EDGES[2:]):
        both = level in margins and upright in margins
        if both and np.abs(margins[level] - margins[upright]).max() < ROUGH:
            edges[upright] = "wall"
            if len(margins) == len(EDGES):
                edges[level] = "wall"
    return edges


def _strip(picture: Image.Image, board: Lattice, edge: str) -> tuple[Floats, float]:
    """Return the last cells at an edge and what is beyond them, as (cells, 3, 2 * SIDE, SIDE) with
    the third axis pointing outwards, and how many cells deep the picture goes on."""
    upright, first = edge in ("left", "right"), edge in ("top", "left")
    axis, length = (board.cols, picture.width) if upright else (board.rows, picture.height)
    two = Axis(axis.at(-1 if first else axis.cells - 1), axis.pitch, 2)
    patches = resampled(picture, board._replace(cols=two) if upright else board._replace(rows=two))
    strip = np.concatenate(patches.transpose(1, 0, 2, 4, 3) if upright else patches, axis=2)
    room = axis.start if first else length - axis.at(axis.cells)
    return (strip[:, :, ::-1] if first else strip).astype(np.float32), room / axis.pitch


def _edge(strip: Floats, room: float, faces: Floats) -> tuple[Edge, Floats | None]:
    """Return what an edge is by itself, and the colours beyond it if it may be a wall."""
    if room < 0.2:
        return "unknown", None
    inner, outer = strip[:, :, :SIDE], strip[:, :, SIDE : SIDE + round(min(room, 0.75) * SIDE)]
    light = outer.mean(axis=1)

    # Cells that go on have seams, or differ in colour. JPEG echoes strong seams on a frame too.
    echo = 0.35 * np.quantile(seam_contrasts(inner[:, :, -7:-3].mean(axis=(1, 2))), 0.2)
    lines = (light[:, it : it + 3].mean(axis=1) for it in (3, 8) if it < light.shape[1])
    seams = max((seam_contrasts(it) > np.clip(echo, *SEAM_RANGE)).mean() for it in lines)
    steps = np.linalg.norm(np.diff(outer[:, :, 3:6].mean(axis=(2, 3)), axis=0), axis=1)
    if seams > 0.5 or (steps > SAME_COLOUR).mean() > 0.4:
        return "cut", None

    # A wall is smooth along its length.
    smooth = (light[:, 3:-1] + light[:, 4:]) / 2
    rough = np.ptp(smooth, axis=2) > ROUGH + echo / 2
    rough[1:] |= np.abs(smooth[1:, :, 2] - smooth[:-1, :, -3]) > ROUGH + echo / 2
    if seams > 0.3 or rough[:, :6].any(axis=1).mean() > 0.2:
        return "unknown", None

    bands = np.median(outer[:, :, 2:11].mean(axis=3), axis=0).T
    colours = bands[[0, 1, -2, -1]].reshape(2, 2, 3).mean(axis=1)  # at the edge, and further out
    joint = strip[:, :, SIDE - 5 : SIDE + 2, 8:-8].mean(axis=3)
    has_line = (np.ptp(joint, axis=2).max(axis=1) > 12).mean() > 0.3
    if room > 0.3 and has_line and _is_frame(bands, colours, faces):
        return "wall", colours

    # These may be the first pixels of more cells, or of a bar that lies over the last ones.
    beyond, within = (it.mean(axis=(2, 3)) for it in (outer[:, :, 2:4], inner[:, :, -6:-4]))
    runs_on = (np.linalg.norm(beyond - within, axis=1) < SAME_COLOUR / 2).mean() > 0.9
    if runs_on or (nearest(colours, faces)[0] < SAME_COLOUR and (room < 0.6 or rough.any())):
        return "unknown", None
    return "unknown", colours


def _is_frame(bands: Floats, colours: Floats, faces: Floats) -> bool:
    """A frame is of the cells' own colour, with a lighter or darker rim next to them."""
    hues = (it - it.mean(axis=1, keepdims=True) for it in (colours, faces))
    has_rim = np.ptp(bands @ LUMA) > ROUGH and nearest(bands[:3], faces).max() > 8
    return bool(has_rim and nearest(colours, faces)[1] < 60 and nearest(*hues).max() < 10)
