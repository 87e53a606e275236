"""A view as a frame: text, or an RGB picture that needs no graphics library."""

from __future__ import annotations

import functools
from typing import Any, TypeAlias

import numpy as np
from gymnasium import logger
from numpy.typing import NDArray

from fastsweep._draw.svg import COVERED, HIT, INK, NUMBER_COLOURS, OPEN
from fastsweep._draw.text import view_text
from fastsweep._model.types import View
from fastsweep._model.view import EXPLODED, HIDDEN, MINE

Frame: TypeAlias = str | NDArray[np.uint8] | None

METADATA: dict[str, Any] = {"render_modes": ["ansi", "rgb_array"], "render_fps": 4}
SIDE = 16  # pixels a cell; video codecs like multiples of 16
GRID = "#ffffff"

# The numbers 1 to 8 and a mine, drawn at half size.
GLYPHS = """
    ..#.. .###. .###. .#.#. .###. .###. .###. .###. #.#.#
    .##.. ...#. ...#. .#.#. .#... .#... ...#. .#.#. .###.
    ..#.. .###. ..##. .###. .###. .###. ...#. .###. #####
    ..#.. .#... ...#. ...#. ...#. .#.#. ..#.. .#.#. .###.
    .###. .###. .###. ...#. .###. .###. ..#.. .###. #.#.#
"""


def checked_render_mode(mode: str | None) -> str | None:
    if mode is not None and mode not in METADATA["render_modes"]:
        raise ValueError(f"render_mode is 'ansi', 'rgb_array' or None, not {mode!r:.40}")
    return mode


def render(view: View, mode: str | None) -> Frame:
    if mode == "ansi":
        return view_text(view)
    if mode == "rgb_array":
        rows, cols = view.shape
        return _tiles()[view - EXPLODED].swapaxes(1, 2).reshape(rows * SIDE, cols * SIDE, 3)
    logger.warn("render() draws nothing unless the environment is made with a render_mode")
    return None


@functools.cache
def _tiles() -> NDArray[np.uint8]:
    """The picture of each value of a view, from EXPLODED up."""
    lines = [line.split() for line in GLYPHS.strip().splitlines()]
    *numbers, mine = (
        np.array([list(row) for row in glyph]).repeat(2, 0).repeat(2, 1) == "#"
        for glyph in zip(*lines, strict=True)
    )
    tiles = np.full((9 - EXPLODED, SIDE, SIDE, 3), _rgb(GRID), np.uint8)
    faces, middles = tiles[:, :-1, :-1], tiles[:, 3:13, 3:13]
    faces[:], faces[HIDDEN - EXPLODED], faces[0] = _rgb(OPEN), _rgb(COVERED), _rgb(HIT)
    for value in (MINE, EXPLODED):
        middles[value - EXPLODED][mine] = _rgb(INK)
    for count, (glyph, colour) in enumerate(zip(numbers, NUMBER_COLOURS, strict=True), 1):
        middles[count - EXPLODED][glyph] = _rgb(colour)
    return tiles


def _rgb(colour: str) -> list[int]:
    return list(bytes.fromhex(colour.removeprefix("#")))
