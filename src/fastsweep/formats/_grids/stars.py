"""The star grid: a layout, with `*` for a mine and `.`, `0` or a space for a safe cell.

The hard part is the space, which is a cell in Exercism's grids and padding everywhere else.
In a grid without `.` and `0` it is always a cell. In a grid with them it is padding, unless it
can only be a cell: the lines are equally long, and the spaces do not line up as separators would.
The empty cells of a spreadsheet count as spaces.
"""

import re
from collections.abc import Iterable, Iterator

import numpy as np

from fastsweep._model.types import Layout
from fastsweep.formats._grids.grid import (
    Alphabet,
    Grid,
    check_width,
    clean_grid,
    encode_rows,
    is_evenly_split,
    parse_rows,
    skip_titles,
    spreadsheet_row,
)
from fastsweep.formats._grids.numbering import find_numbering
from fastsweep.formats._text import PADDING, SEPARATOR, Line, Passage

ALPHABET = Alphabet("*.0 ", "a cell of a star grid ('*', '.', '0' or a space)")

_MINE, _SAFE, _SPACE = b"*. "
_QUOTED_ROW = re.compile(r"""^[ \t]*(["'])([* ]+)\1[ \t,;]*$""", re.MULTILINE)


def parse(passage: Passage) -> Layout:
    """Read a file that holds one grid."""
    try:
        return parse_field(_below_titles(passage), sized=False)
    except ValueError:
        numbering = find_numbering(passage, ALPHABET)
        if numbering is None:
            raise
    layout = parse_field(numbering.rest, sized=False)
    numbering.check_width(layout.shape[1])
    return layout


def _below_titles(passage: Passage) -> Passage:
    body = skip_titles(passage, ALPHABET)
    if body.number > passage.number and "." not in body.text and "0" not in body.text:
        first = next(body.lines())
        if "*" not in first.text and SEPARATOR.search(first.text):
            raise _unclear_line(first.number)
    return body


def parse_field(passage: Passage, *, sized: bool) -> Layout:
    """Read a grid. If it is `sized`, the caller checks its shape, so blank lines are harmless."""
    if "." in passage.text or "0" in passage.text:
        grid = clean_grid(passage.text, ALPHABET)
        if grid is None or (" " in passage.text and _spaces_are_padding(grid)):
            lines = passage.filled_lines()
            grid = parse_rows(lines if sized else _without_gaps(lines), ALPHABET)
    else:
        grid = _parse_spaces(passage, sized=sized)
    layout: Layout = grid == _MINE
    return layout


def _spaces_are_padding(grid: Grid) -> bool:
    spaces = grid == _SPACE
    return bool((spaces == spaces[0]).all()) and is_evenly_split(grid[0].tobytes().decode())


def _parse_spaces(passage: Passage, *, sized: bool) -> Grid:
    passage = Passage(_QUOTED_ROW.sub(r"\2", passage.text), passage.number)
    if "*" in passage.text and SEPARATOR.search(passage.text):
        passage = _with_spaces_for_empty_cells(passage)
    ALPHABET.check(passage, also="\n")
    cells = bytearray()
    first = line = None
    for line in passage.lines() if sized else _without_gaps(passage.lines()):
        first = first or line
        check_width(line, len(line.text), first, len(first.text), "; spaces are cells here")
        cells += line.text.encode()
    if first is None or line is None:
        raise ValueError("there are no rows")
    grid = np.frombuffer(cells, np.uint8).reshape(-1, len(first.text))
    # If no row ends in a space, an editor may have stripped a first or last row to nothing.
    if not sized and _SPACE in cells and (grid[:, -1] == _MINE).all():
        if first.number > passage.number:
            raise _unclear_line(first.number - 1)
        if passage.after(line).text:
            raise _unclear_line(line.number + 1)
    return grid


def _with_spaces_for_empty_cells(passage: Passage) -> Passage:
    ALPHABET.check(passage, also=PADDING + "\n")
    lines = enumerate(passage.text.split("\n"), passage.number)
    rows = [text and spreadsheet_row(Line(text, number, 0)) for number, text in lines]
    return Passage("\n".join(rows), passage.number)


def _without_gaps(lines: Iterable[Line]) -> Iterator[Line]:
    previous = None
    for line in lines:
        if previous is not None and line.number > previous.number + 1:
            raise _unclear_line(previous.number + 1)
        previous = line
        yield line


def _unclear_line(number: int) -> ValueError:
    return ValueError(
        f"line {number}: a blank line may be a row of safe cells or the end of a layout; "
        "fill it, remove it, or start each layout with a 'rows cols' line"
    )


def encode(layout: Layout) -> bytes:
    """Write `*` and `.`."""
    return encode_rows(_SAFE - (_SAFE - _MINE) * layout.astype(np.uint8))
