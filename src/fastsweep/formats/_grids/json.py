"""A board as JSON, or as people paste it from a program or a problem statement."""

import json
import re

import numpy as np

from fastsweep._model.types import Board
from fastsweep.formats._grids.grid import encode_rows
from fastsweep.formats._grids.letters import ALPHABET, upper_case
from fastsweep.formats._text import Passage, excerpt, find_header

# A list of lists or strings, or an object, perhaps after `board = `. "[Draft]" is a title.
_START = re.compile(
    r"""(?:[\w "':]*[=:]\s*)?(?:(?:np\.)?array\()?(?:\[\s*(?:[\[\]"']|$)|\{\s*(?:["'}]|$))"""
)
_BRACKET = re.compile(r"[\[{]")
_TRAILING_COMMA = re.compile(r",(?=\s*[\]}])")
# numpy prints no commas between cells or rows.
_MISSING_COMMA = re.compile(r'(?:(?<="\w")\s(?=\s*")|(?<="\])\s(?=\s*\["))')
_PRINTED_ROW = r'\[(?:\s*"\w"\s*,)*\s*"\w"\s*\]'
_PRINTED_ROWS = re.compile(rf"{_PRINTED_ROW}(?:[\s,]*{_PRINTED_ROW})+")
# What may follow a board: the end of numpy's repr, the click, and the answer to an example.
_TAIL = re.compile(
    r"""[\s,;]*(?:(?:dtype="\W?\w+")?\)[\s,;]*)?"""
    r"(?:(?:click\s*[=:]\s*\[[0-9,\s]*\]|(?P<bare>\[\s*[0-9]+\s*,\s*[0-9]+\s*\]))[\s,;]*)?"
    r"(?P<answer>output\s*:)?",
    re.IGNORECASE,
)
_CLOSED = re.compile(r'(?:\]|\w\w")\s*\]\Z')
_NEXT_EXAMPLE = re.compile(r"input\s*:", re.IGNORECASE)
_PUNCTUATION = '[]", \t\n'


def recognises(passage: Passage) -> bool:
    """Tell whether a text starts as JSON does."""
    return find_header(passage, _START) is not None


def parse(passage: Passage) -> Board:
    """Read a list of rows, or an object that has one under "board"."""
    header = find_header(passage, _START)
    bracket = header and _BRACKET.search(passage.text, header[0].start)
    if not bracket:
        raise ValueError('a JSON board is a list of rows, such as ["EM", "EE"]')
    # Each repair keeps the length, so that offsets still point into the user's text.
    text = _TRAILING_COMMA.sub(" ", passage.text.replace("'", '"'))
    value, end = _decode(Passage(text), bracket.start())
    _check_tail(Passage(text), end)
    rows = [_row_text(row, index) for index, row in enumerate(_rows_in(value))]
    for index, row in enumerate(rows):
        if not ALPHABET.covers(row):
            if isinstance(value, list):
                blanked = re.sub(r"[^\n]", " ", text[: bracket.start()])
                ALPHABET.check(Passage(blanked + text[bracket.start() : end]), _PUNCTUATION)
            wrong = row.lstrip(ALPHABET.characters)[0]
            raise ValueError(f"row {index}: {wrong!r} is not {ALPHABET.description}")
        if len(row) != len(rows[0]):
            raise ValueError(f"row {index} is {len(row)} wide, but row 0 is {len(rows[0])} wide")
    if not rows or not rows[0]:
        raise ValueError("the board has no cells")
    return upper_case(np.frombuffer("".join(rows).encode(), np.uint8).reshape(len(rows), -1))


def _decode(passage: Passage, start: int) -> tuple[object, int]:
    """Return the value at `start` and its end."""
    text = _MISSING_COMMA.sub(",", passage.text)
    if printed := _PRINTED_ROWS.match(text, start):  # by `for row in board: print(row)`
        return [re.findall(r"\w", row) for row in printed[0].split("]")[:-1]], printed.end()
    try:
        # As strings, bare digits are cells like any other.
        return json.JSONDecoder(parse_int=str).raw_decode(text, start)
    except json.JSONDecodeError as error:
        problem = error.msg.removesuffix(" at").removesuffix(" starting")
        if error.pos >= len(passage.text.rstrip()):
            problem = "the file is cut short"
        raise passage.error_at(error.pos, f"not valid JSON: {problem}") from None
    except RecursionError:
        raise ValueError("the lists are nested too deeply for a board") from None


def _check_tail(passage: Passage, end: int) -> None:
    tail = _TAIL.match(passage.text, end)
    assert tail is not None  # All of it is optional.
    offset = tail.end()
    if tail["bare"] and not _CLOSED.search(passage.text, 0, end):
        offset = tail.start("bare")  # After rows without outer brackets, it may be one more.
    elif tail["answer"]:
        another = _NEXT_EXAMPLE.search(passage.text, offset)
        offset = another.start() if another else len(passage.text)
    if rest := passage.text[offset:]:
        raise passage.error_at(offset, f"{excerpt(rest)} follows the board")


def _rows_in(value: object) -> list[object]:
    rows = value.get("board") if isinstance(value, dict) else value
    if not isinstance(rows, list):
        raise ValueError('the JSON object has no list of rows under "board"')
    return rows


def _row_text(row: object, index: int) -> str:
    if isinstance(row, str):
        return row.strip(" ")
    if not isinstance(row, list):
        raise ValueError(f"row {index} is neither a list nor a string")
    cells = [cell.strip(" ") if isinstance(cell, str) else "" for cell in row]
    for col, cell in enumerate(cells):
        if len(cell) != 1:
            shown = excerpt(cell) if isinstance(row[col], str) else "its value"
            raise ValueError(f"cell ({index}, {col}): {shown} is not {ALPHABET.description}")
    return "".join(cells)


def encode(board: Board) -> bytes:
    """Write a list of lists of letters, one row a line."""
    rows = encode_rows(board, b",").rstrip().replace(b",", b'","').replace(b"\n", b'"],\n ["')
    return b'[["' + rows + b'"]]\n'
