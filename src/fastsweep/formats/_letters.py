"""The letter grid: a board, one row a line."""

import numpy as np

from fastsweep._model.types import Board
from fastsweep.formats._grid import Alphabet, Grid, clean_grid, encode_rows, parse_rows, skip_titles
from fastsweep.formats._text import Passage

ALPHABET = Alphabet("MEBXmebx12345678", "a board letter (M, E, B, X or 1-8)")


def parse(passage: Passage) -> Board:
    """Read a letter grid, whatever its separators."""
    passage = skip_titles(passage, ALPHABET)
    grid = clean_grid(passage.text, ALPHABET)
    return upper_case(parse_rows(passage.filled_lines(), ALPHABET) if grid is None else grid)


def upper_case(grid: Grid) -> Board:
    """Return a grid of board letters in either case as a new board."""
    return np.frombuffer(bytearray(grid.tobytes().upper()), np.uint8).reshape(grid.shape)


def encode(board: Board) -> bytes:
    """Write the letters joined."""
    return encode_rows(board)


def encode_csv(board: Board) -> bytes:
    """Write the letters split by commas."""
    return encode_rows(board, b",")
