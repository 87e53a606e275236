"""Minesweeper Board Format: width, height, mine count, then a column and a row for each mine."""

import struct

import numpy as np

from fastsweep._model.plural import several, shape_text
from fastsweep._model.types import Layout

_HEADER = struct.Struct(">BBH")
_MAX_SIDE = 255


def recognises(data: bytes) -> bool:
    """Tell whether `data` is a sound file.

    The format has no signature. But no grid of text passes for it: its length would have to
    match, and no pair of characters could occur twice.
    """
    try:
        parse(data)
    except ValueError:
        return False
    return True


def parse(data: bytes) -> Layout:
    """Read the layout."""
    if len(data) < _HEADER.size:
        raise ValueError(f"an .mbf file has at least {_HEADER.size} bytes, not {len(data)}")
    cols, rows, mines = _HEADER.unpack_from(data)
    size = _HEADER.size + 2 * mines
    if len(data) != size:
        raise ValueError(
            f"an .mbf file with {several(mines, 'mine')} has {size} bytes, not {len(data)}"
        )
    if not rows or not cols:
        raise ValueError(f"the header says {shape_text(rows, cols)}, which is no cells")
    layout = np.zeros((rows, cols), np.bool_)
    for offset in range(_HEADER.size, size, 2):
        col, row = data[offset : offset + 2]
        if row >= rows or col >= cols:
            raise ValueError(
                f"byte {offset}: the mine at ({row}, {col}) is outside {shape_text(rows, cols)}"
            )
        if layout[row, col]:
            raise ValueError(f"byte {offset}: the mine at ({row}, {col}) is listed twice")
        layout[row, col] = True
    return layout


def encode(layout: Layout) -> bytes:
    """Write the mines in reading order."""
    rows, cols = layout.shape
    if max(rows, cols) > _MAX_SIDE:
        raise ValueError(
            f"an .mbf file holds at most {_MAX_SIDE} rows and columns, not {rows} and {cols}"
        )
    mines = np.argwhere(layout)[:, ::-1].astype(np.uint8)
    return _HEADER.pack(cols, rows, len(mines)) + mines.tobytes()
