"""The readers: from a path or an open file to a board, layouts or a position."""

from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np

from fastsweep._files.streams import File, name_of, read_all
from fastsweep._model.board import to_board, to_layout, to_view
from fastsweep._model.types import Board, Layout, View
from fastsweep.formats import _json, _letters, _mbf, _mine, _npy, _rawvf, _stars, _tatham, _uva
from fastsweep.formats._detect import Contents, detect
from fastsweep.formats._names import READABLE, Deal, Kind, checked_format


def read_board(source: File, *, format: str | None = None) -> Board:
    """Read a board from a path or an open file.

    `format` is "letters", "csv", "json" or "npy"; by default the suffix and the contents decide.
    A file that holds no board raises a ValueError that names the place.
    """
    with _opened(source, "board", format) as (contents, found):
        return _board(contents, found)


def read_position(source: File, *, format: str | None = None) -> tuple[View, int]:
    """Read what a player sees, and the number of mines, from a path or an open file.

    `format` is "mine", "npy" or a format of `read_board`; by default the suffix and the contents
    decide. A board gives its view and the number of its `M` and `X` cells.
    """
    with _opened(source, "position", format) as (contents, found):
        if found == "mine":
            return _mine.parse(contents.passage)
        if found == "npy" and _npy.holds_position(array := _npy.parse(contents.data)):
            return _npy.as_position(array)
        board = _board(contents, found)
        return to_view(board), int(np.count_nonzero(to_layout(board)))


def read_layout(source: File, *, format: str | None = None) -> Layout:
    """Read the layout of a file that holds exactly one. The arguments are `read_layouts`'s."""
    with _opened(source, "layout", format) as (contents, found):
        return _only(_deals(contents, found))


def read_layouts(source: File, *, format: str | None = None) -> list[Deal]:
    """Read every layout from a path or an open file, as a list of `(layout, click)`.

    `click` is the first click, `(row, col)`, of a Tatham game ID that has one, and otherwise None.
    `format` is "stars", "uva", "tatham", "mbf", "rawvf" or "npy"; by default the suffix and the
    contents decide. A file that holds no layouts raises a ValueError that names the place.
    """
    return read_layouts_and_format(source, format=format)[0]


def read_layouts_and_format(source: File, *, format: str | None = None) -> tuple[list[Deal], str]:
    """Return what `read_layouts` does, and the name of the format that the file was in.

    The name is "uva" for star grids under `rows cols` lines, and "stars" for a bare one.
    """
    with _opened(source, "layout", format) as (contents, found):
        return _deals(contents, found), found


def read_board_or_layout(source: File, *, format: str | None = None) -> Board:
    """Read a board, or a file of exactly one layout as a board that nobody has clicked."""
    with _opened(source, "board or layout", format) as (contents, found):
        if found == "npy":
            is_layout = _npy.holds_layouts(_npy.parse(contents.data))
        else:
            is_layout = found in READABLE["layout"]
        return to_board(_only(_deals(contents, found))) if is_layout else _board(contents, found)


@contextmanager
def _opened(source: File, kind: Kind, format: str | None) -> Iterator[tuple[Contents, str]]:
    """Yield the contents of a file and their format, and put its name before any complaint."""
    found = None if format is None else checked_format(format, kind, READABLE[kind])
    name = name_of(source)
    try:
        contents = Contents(read_all(source))
        found = found or detect(contents, name, kind)
        if found == "stars" and _uva.recognises(contents.passage):
            found = "uva"
        yield contents, found
    except ValueError as error:
        if not name:
            raise
        raise ValueError(f"{name}: {error}") from None


def _board(contents: Contents, format: str) -> Board:
    if format == "npy":
        return _npy.as_board(_npy.parse(contents.data))
    if format == "json":
        return _json.parse(contents.passage)
    return _letters.parse(contents.passage)


def _deals(contents: Contents, format: str) -> list[Deal]:
    match format:
        case "npy":
            return _npy.as_deals(_npy.parse(contents.data))
        case "mbf":
            return [(_mbf.parse(contents.data), None)]
        case "rawvf":
            return [(_rawvf.parse(contents.passage), None)]
        case "tatham":
            return _tatham.parse(contents.passage)
        case "uva":
            return _uva.parse(contents.passage)
        case _:
            return [(_stars.parse(contents.passage), None)]


def _only(deals: list[Deal]) -> Layout:
    if len(deals) != 1:
        raise ValueError(f"the file holds {len(deals)} layouts, where one is expected")
    return deals[0][0]
