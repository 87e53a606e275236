"""The layout of a RAWVF replay: `Key: value` lines, `Board:`, the rows, and then events."""

import re
from itertools import takewhile

from fastsweep._model.types import Layout
from fastsweep.formats._grid import Alphabet, parse_rows
from fastsweep.formats._text import Line, Passage, excerpt

_ALPHABET = Alphabet("*0", "a cell of a RAWVF board ('*' or '0')")
_MAX_HEADER = 2**16
_FLAGS = re.ASCII | re.IGNORECASE | re.MULTILINE
_VERSION = re.compile(r"^[ \t]*rawvf_version[ \t]*:", _FLAGS)
_BOARD = re.compile(r"^[ \t]*board[ \t]*:[ \t]*$", _FLAGS)
_ROW = re.compile(r"^[ \t]*[*0][*0 \t]*$", _FLAGS)
_SIZE = re.compile(r"^[ \t]*(width|height|mines)[ \t]*:(.*)$", _FLAGS)
_NUMBER = re.compile(r"[0-9]{1,30}")
# "Events:", or, where a program leaves that line out, an event such as "0.00 lc 1 1".
_EVENT = re.compile(r"[ \t]*(?:[a-z]+[ \t]*:|-?[0-9.]+[ \t]+[a-z])", re.IGNORECASE)


def recognises(passage: Passage) -> bool:
    """Tell whether a text has the header of a replay."""
    header = passage.text[:_MAX_HEADER]
    return bool(_VERSION.search(header) or (_BOARD.search(header) and _SIZE.search(header)))


def parse(passage: Passage) -> Layout:
    """Read the board, and check it against the header."""
    # The RAWVF project's own parser writes no "Board:".
    marker = _BOARD.search(passage.text, 0, _MAX_HEADER)
    first = marker or _ROW.search(passage.text, 0, _MAX_HEADER)
    if first is None:
        raise ValueError("the replay has no board; is the file cut short?")
    header = passage.text[: first.start()]
    board = Line(first[0], header.count("\n") + 1, first.start())
    body = passage.after(board) if marker else Passage(passage.text[board.start :], board.number)
    lines = takewhile(lambda line: not _EVENT.match(line.text), body.filled_lines())
    layout: Layout = parse_rows(lines, _ALPHABET) == ord("*")

    found = {"height": layout.shape[0], "width": layout.shape[1], "mines": int(layout.sum())}
    missing = {"height", "width"}
    for entry in _SIZE.finditer(header):
        key, value = entry[1].lower(), entry[2].strip()
        missing.discard(key)
        if not _NUMBER.fullmatch(value) or int(value) != found[key]:
            problem = f"{entry[1]} is {excerpt(value)}, but the board has {found[key]}"
            raise passage.error_at(entry.start(2), problem)
    if missing:
        raise board.error(f"no '{min(missing).title()}:' line comes before the board")
    return layout
