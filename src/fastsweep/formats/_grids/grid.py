"""Grids of one-character cells, a row a line, joined or split by separators."""

import re
from collections.abc import Iterable
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from fastsweep.formats._text import (
    NO_QUOTES,
    PADDING,
    SEPARATOR,
    Line,
    Passage,
    is_title,
    without_padding,
)

Grid: TypeAlias = NDArray[np.uint8]
"""The ASCII codes of the cells, (rows, cols)."""

_NEWLINE = ord("\n")
_WORD = re.compile(f"[^{PADDING}]+")
_JOINED_CELLS = re.compile(r"[^ \t,;]{2}")
_EMPTY_CELL = re.compile(r"[,;][ \t]*[,;]")
_UNEVEN = "some cells are joined and some are separated; put one row on each line"


class Alphabet(NamedTuple):
    """The characters that a format's cells may be, and how a message describes them."""

    characters: str
    description: str

    def covers(self, text: str, also: str = "") -> bool:
        """Tell whether `text` has only these characters and those of `also`."""
        allowed = (self.characters + also).encode()
        return text.isascii() and not text.encode().translate(None, allowed)

    def check(self, passage: Passage, also: str = "") -> None:
        """Raise an error at the first character that `covers` would object to."""
        if not self.covers(passage.text, also):
            rest = passage.text.lstrip(self.characters + also)
            offset = len(passage.text) - len(rest)
            raise passage.error_at(offset, f"{rest[0]!r} is not {self.description}")


def skip_titles(passage: Passage, alphabet: Alphabet) -> Passage:
    """Return the passage without the titles above its grid."""
    titles: list[Line] = []
    for row in passage.opening_lines():
        if not is_title(row.text, alphabet.characters):
            break
        titles.append(row)
    else:
        # No row in sight: either the grid is all blanks, or these are rows of another alphabet.
        rest = passage.after(titles[-1]).text if titles else ""
        if " " not in rest or rest.strip(" \n"):
            return passage
        return passage.after(titles[-1])
    rest_of_passage = passage
    for title in titles:
        if _may_be_a_row(title.text, row.text, alphabet):
            break
        rest_of_passage = passage.after(title)
    return rest_of_passage


def _may_be_a_row(text: str, row: str, alphabet: Alphabet) -> bool:
    """Tell whether a line with words in it is still too much like `row` to be dropped."""
    characters, width = without_padding(text), len(without_padding(row))
    as_wide = len(characters) == width or len(text) == len(row)
    if as_wide and not is_title(text, alphabet.characters, surely=True):
        return True
    words = _WORD.findall(text)
    runs = [len(word) for word in words if alphabet.covers(word)]
    is_split = len(_WORD.findall(row)) > 1
    leading_cells = len(characters) - len(characters.lstrip(alphabet.characters))
    return (
        (is_split and 1 in runs and len(words) == width)  # NaN,E,NaN
        or (is_split and runs.count(1) >= width / 2)  # E,about 2,E
        or (width > 1 and width in runs)  # Board: EEM
        or leading_cells >= max(3, width / 2)  # EEMoops
    )


def clean_grid(text: str, alphabet: Alphabet) -> Grid | None:
    """Read equally long lines of nothing but cells, at numpy's speed; None for any other text."""
    text = text.strip("\n") + "\n"
    stride = text.find("\n") + 1
    rows, rest = divmod(len(text), stride)
    if stride == 1 or rest or not alphabet.covers(text, "\n"):
        return None
    if text.count("\n") != rows or text[stride - 1 :: stride].strip("\n"):
        return None
    return np.frombuffer(text.encode(), np.uint8).reshape(rows, stride)[:, :-1]


def parse_rows(lines: Iterable[Line], alphabet: Alphabet) -> Grid:
    """Read rows whose cells may be quoted, padded and split by blanks, commas or semicolons."""
    cells = bytearray()
    first = None
    width = margin = 0
    for line in lines:
        row = _cells_of(line, alphabet)
        if first is None:
            first, width, margin = line, len(row), _margin(line)
        if _margin(line) != margin:
            late, early = (line, first) if _margin(line) > margin else (first, line)
            raise late.error(f"starts with an empty cell that line {early.number} does not have")
        check_width(line, len(row), first, width)
        cells += row.encode()
    if first is None:
        raise ValueError("there are no rows")
    return np.frombuffer(cells, np.uint8).reshape(-1, width)


def spreadsheet_row(line: Line) -> str:
    """Return the cells of a row that is split by commas, semicolons or tabs. Empty is a space."""
    cells = [cell.strip(" ") or " " for cell in SEPARATOR.split(line.text.translate(NO_QUOTES))]
    row = "".join(cells)
    if len(row) != len(cells):
        raise line.error(_UNEVEN)
    return row


def check_width(line: Line, width: int, first: Line, first_width: int, advice: str = "") -> None:
    """Refuse a row that is not as wide as the first."""
    if width != first_width:
        raise line.error(
            f"the row is {width} wide, but line {first.number} is {first_width} wide{advice}"
        )


def is_evenly_split(text: str) -> bool:
    """Tell whether a row has a separator between all of its cells or between none."""
    bare = text.translate(NO_QUOTES).strip(PADDING)
    return len(without_padding(bare)) == len(bare) or not _JOINED_CELLS.search(bare)


def _cells_of(line: Line, alphabet: Alphabet) -> str:
    alphabet.check(Passage(line.text, line.number), also=PADDING)
    if _EMPTY_CELL.search(line.text.translate(NO_QUOTES).strip(PADDING)):
        raise line.error("a cell between two separators is empty")
    if not is_evenly_split(line.text):
        raise line.error(_UNEVEN)
    return without_padding(line.text)


def _margin(line: Line) -> int:
    """Count the empty spreadsheet columns to the left of a row."""
    padding = line.text[: len(line.text) - len(line.text.lstrip(PADDING))]
    return padding.count(",") + padding.count(";")


def encode_rows(grid: Grid, separator: bytes = b"") -> bytes:
    """Return a grid as lines of text, with at most one byte between cells."""
    rows, cols = grid.shape
    if separator:
        text = np.full((rows, 2 * cols), ord(separator), np.uint8)
        text[:, ::2] = grid
    else:
        text = np.empty((rows, cols + 1), np.uint8)
        text[:, :-1] = grid
    text[:, -1] = _NEWLINE
    return text.tobytes()
