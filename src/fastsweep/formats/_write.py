"""The writers. Each checks and encodes everything before it touches the file."""

import os
from collections.abc import Iterable
from typing import Any, SupportsIndex

import numpy as np
from numpy.typing import ArrayLike

from fastsweep._files.streams import File, name_of, write_all
from fastsweep._model.board import to_array
from fastsweep._model.cell import checked_cell
from fastsweep._model.checks import checked_layout, checked_position
from fastsweep._model.types import BoardLike, CellLike
from fastsweep.formats import _json, _letters, _mbf, _mine, _npy, _stars, _tatham, _uva
from fastsweep.formats._names import (
    BINARY,
    SUFFIXES,
    WRITABLE,
    Deal,
    Kind,
    checked_format,
    suffix_of,
)

_BOARD_ENCODERS = {
    "letters": _letters.encode,
    "csv": _letters.encode_csv,
    "json": _json.encode,
    "npy": _npy.encode,
}


def write_board(target: File, board: BoardLike, *, format: str | None = None) -> None:
    """Write a board to a path, atomically, or to an open file.

    `format` is "letters", "csv", "json" or "npy". By default the suffix decides, and .txt or
    no suffix means "letters".
    """
    chosen = output_format(target, "board", format)
    write_all(target, _BOARD_ENCODERS[chosen](to_array(board)), binary=chosen in BINARY)


def write_position(
    target: File, view: ArrayLike, mines: SupportsIndex, *, format: str | None = None
) -> None:
    """Write what a player sees, and the number of mines, to a path, atomically, or an open file.

    `format` is "mine" or "npy". By default the suffix decides, and .txt or no suffix means "mine".
    Only "npy" can hold a lost game.
    """
    chosen = output_format(target, "position", format)
    array, mines = checked_position(view, mines)
    encode = _npy.encode_position if chosen == "npy" else _mine.encode
    write_all(target, encode(array, mines), binary=chosen in BINARY)


def write_layout(
    target: File, layout: ArrayLike, *, click: CellLike | None = None, format: str | None = None
) -> None:
    """Write a layout to a path, atomically, or to an open file.

    `format` is "stars", "uva", "tatham", "mbf" or "npy". By default the suffix decides, and .txt
    or no suffix means "stars". Only "tatham" records the first `click`.
    """
    chosen = output_format(target, "layout", format)
    deal = _checked_deal(layout, click)
    data = _npy.encode(deal[0]) if chosen == "npy" else _encode_deals([deal], chosen)
    write_all(target, data, binary=chosen in BINARY)


def write_layouts(
    target: File,
    layouts: Iterable[ArrayLike | tuple[ArrayLike, CellLike | None]],
    *,
    click: CellLike | None = None,
    format: str | None = None,
) -> None:
    """Write a stack of layouts, a list of them, or the pairs that `read_layouts` returns.

    `click` goes with each layout that has none of its own. The formats are `write_layout`'s:
    "stars" takes UVa's form unless there is exactly one layout, "mbf" holds only one, and "npy"
    only layouts of one shape.
    """
    chosen = output_format(target, "layout", format)
    if isinstance(layouts, np.ndarray) and layouts.ndim == 2:
        layouts = [layouts]
    deals = []
    for index, item in enumerate(layouts):
        try:
            layout, own_click = _as_pair(item)
            deals.append(_checked_deal(layout, click if own_click is None else own_click))
        except (ValueError, TypeError, IndexError) as error:
            error.args = (f"layout {index}: {error}",)
            raise
    write_all(target, _encode_deals(deals, chosen), binary=chosen in BINARY)


def output_format(target: File, kind: Kind, format: str | None) -> str:
    """Return the format that a writer will use, so that a caller can fail before long work."""
    choices = WRITABLE[kind]
    if format is not None:
        return checked_format(format, kind, choices)
    name = name_of(target)
    suffix = suffix_of(name)
    if SUFFIXES.get(suffix) in choices:
        return SUFFIXES[suffix]
    # An open file may have been given any name, by tempfile for one.
    is_path = isinstance(target, str | os.PathLike)
    if suffix in SUFFIXES or (is_path and suffix not in ("", ".txt")):
        raise ValueError(
            f"{name}: the suffix {suffix} names no format to write a {kind} in; "
            f"change it, or name the format: {', '.join(choices)}"
        )
    return choices[0]


def _as_pair(item: Any) -> tuple[Any, Any]:
    """Tell `(layout, click)` from a layout of two rows: only a layout has two dimensions."""
    if isinstance(item, tuple | list) and len(item) == 2 and np.ndim(item[0]) == 2:
        return item[0], item[1]
    return item, None


def _checked_deal(layout: ArrayLike, click: CellLike | None) -> Deal:
    array = checked_layout(layout)
    rows, cols = array.shape
    return array, None if click is None else checked_cell(click, rows, cols)


def _encode_deals(deals: list[Deal], format: str) -> bytes:
    match format:
        case "npy":
            return _npy.encode_stack(deals)
        case "tatham":
            return _tatham.encode(deals)
        case "mbf" if len(deals) != 1:
            raise ValueError(f"an .mbf file holds one layout, not {len(deals)}")
        case "mbf":
            return _mbf.encode(deals[0][0])
        case "stars" if len(deals) == 1:
            return _stars.encode(deals[0][0])
        case _:
            return _uva.encode(deals)
