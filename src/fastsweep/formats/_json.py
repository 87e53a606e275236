"""A board as JSON, or as people paste it from a program or a problem statement."""

import json
import re

import numpy as np

from fastsweep._model.types import Board
from fastsweep.formats._grid import encode_rows
from fastsweep.formats._letters import ALPHABET, upper_case
from fastsweep.formats._text import Passage, excerpt, find_header

# A list of lists or strings, or an object, perhaps after `board = `. "[Draft]" is a title.
_START = re.compile(r"""(?:[\w "':]*[=:]\s*)?(?:\[\s*(?:[\[\]"']|$)|\{\s*(?:["'}]|$))""")
_BRACKET = re.compile(r"[\[{]")
_TRAILING_COMMA = re.compile(r",(?=\s*[\]}])")
_CLICK = re.compile(r"click\s*=\s*\[[0-9,\s]*\]")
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
    """Return the value at `start` and its end. Only `, click = [3,0]` or `;` may follow it."""
    try:
        # As strings, bare digits are cells like any other.
        value, end = json.JSONDecoder(parse_int=str).raw_decode(passage.text, start)
    except json.JSONDecodeError as error:
        problem = error.msg.removesuffix(" at").removesuffix(" starting")
        if error.pos >= len(passage.text.rstrip()):
            problem = "the file is cut short"
        raise passage.error_at(error.pos, f"not valid JSON: {problem}") from None
    except RecursionError:
        raise ValueError("the lists are nested too deeply for a board") from None
    rest = passage.text[end:].lstrip(",; \t\n")
    if rest and not _CLICK.fullmatch(rest.rstrip("; \t\n")):
        offset = len(passage.text) - len(rest)
        raise passage.error_at(offset, f"{excerpt(rest)} follows the board")
    return value, end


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
