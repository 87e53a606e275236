"""The letter grid: a board, one row a line."""

import numpy as np
from numpy.typing import NDArray

from fastsweep._dropin.arrays import neighbour_counts
from fastsweep._model.kernel import to_board, to_layout, to_view
from fastsweep._model.types import Board, Layout, View
from fastsweep._model.view import EXPLODED, HIDDEN
from fastsweep.formats._grids.grid import (
    Alphabet,
    Grid,
    clean_grid,
    encode_rows,
    parse_rows,
    skip_titles,
)
from fastsweep.formats._grids.numbering import Numbering, find_numbering
from fastsweep.formats._text import Passage, without_padding

ALPHABET = Alphabet("MEBXmebx12345678", "a board letter (M, E, B, X or 1-8)")

_NUMBERS = np.frombuffer(b"B12345678", np.uint8)


def parse(passage: Passage) -> Board:
    """Read a letter grid, whatever its separators. All that can be a cell is one."""
    try:
        return _parse_rows(skip_titles(passage, ALPHABET))
    except ValueError:
        numbering = find_numbering(passage, ALPHABET)
        if numbering is None:
            raise
    return _parse_numbered(numbering)


def parse_csv(passage: Passage) -> Board:
    """Read as `parse` does, but take `1,2,3` along an edge for numbering if the rest is a game.

    A made-up board may hold any letters, and keeps them all. So does one whose letters are joined.
    """
    board = parse(passage)
    return _game_within(board, passage) if _may_be_numbered(board) else board


def _may_be_numbered(board: Board) -> bool:
    edges = board[0], board[:, 0]
    return any(
        len(edge) > 1 and np.array_equal(edge, _NUMBERS[1 : len(edge) + 1]) for edge in edges
    )


def _game_within(board: Board, passage: Passage) -> Board:
    numbering = find_numbering(passage, ALPHABET)
    if numbering is None:
        return board
    if numbering.header and without_padding(numbering.header.text) in numbering.header.text:
        return board
    try:
        inner = _parse_numbered(numbering)
    except ValueError:
        return board
    view = to_view(inner)
    is_game = (view == HIDDEN).any() and np.count_nonzero(view == EXPLODED) <= 1
    return inner if is_game and not wrong_numbers(to_layout(inner), view).any() else board


def _parse_numbered(numbering: Numbering) -> Board:
    board = _parse_rows(numbering.rest)
    numbering.check_width(board.shape[1])
    return board


def _parse_rows(passage: Passage) -> Board:
    grid = clean_grid(passage.text, ALPHABET)
    return upper_case(parse_rows(passage.filled_lines(), ALPHABET) if grid is None else grid)


def upper_case(grid: Grid) -> Board:
    """Return a grid of board letters in either case as a new board."""
    return np.frombuffer(bytearray(grid.tobytes().upper()), np.uint8).reshape(grid.shape)


def board_of(layout: Layout, view: View) -> Board:
    """Return the board on which a player sees `view`. A board has no flags."""
    board = to_board(layout)
    board[view >= 0] = _NUMBERS[view[view >= 0]]
    board[view == EXPLODED] = ord("X")
    return board


def wrong_numbers(layout: Layout, view: View) -> NDArray[np.bool_]:
    """Return where a view shows another number than the layout has."""
    wrong: NDArray[np.bool_] = (view >= 0) & (view != neighbour_counts(layout))
    return wrong


def encode(board: Board) -> bytes:
    """Write the letters joined."""
    return encode_rows(board)


def encode_csv(board: Board) -> bytes:
    """Write the letters split by commas. An edge that would pass for numbering gets real ones."""
    text = encode_rows(board, b",")
    if not _may_be_numbered(board) or _game_within(board, Passage(text.decode())) is board:
        return text
    header = b"".join(b",%d" % col for col in range(board.shape[1]))
    return b"".join([header, b"\n", *(b"%d,%s" % row for row in enumerate(text.splitlines(True)))])
