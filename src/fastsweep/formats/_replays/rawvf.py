"""RAWVF, a replay as text: `Key: value` lines, `Board:`, the rows, and then events."""

import re
from collections.abc import Iterator
from itertools import islice, takewhile

from fastsweep._model.types import Layout
from fastsweep.formats._contents import Contents
from fastsweep.formats._grids.grid import Alphabet, parse_rows
from fastsweep.formats._replays.recording import (
    Action,
    Ending,
    Event,
    Recording,
    check_size,
    name_from,
)
from fastsweep.formats._text import PADDING, Line, Passage, excerpt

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

_FIELD = re.compile(r"^[ \t]*(player|time|marks|squaresize|status)[ \t]*:(.*)$", _FLAGS)
_RAW_PLAYER = re.compile(rb"(?i)(?:^|[\r\n])[ \t]*player[ \t]*:([^\r\n]*)")
_SECONDS = re.compile(r"-?[0-9]{1,9}(?:[.,][0-9]*)?")
_TIMED = re.compile(rf"({_SECONDS.pattern})[ \t]+([a-z]\w*)(.*)", re.IGNORECASE)
# The column and row, from 1, or the pixels in brackets, or both. Any more is the state of the keys.
_PAIR = r"(-?[0-9]{1,9})[ \t,]+(-?[0-9]{1,9})"
_PLACE = re.compile(rf"(?:[ \t]+{_PAIR})?(?:[ \t]*\([ \t]*{_PAIR}[ \t]*\).*)?")
_ACTIONS = {
    "lc": Action.LEFT_DOWN,
    "lr": Action.LEFT_UP,
    "rc": Action.RIGHT_DOWN,
    "rr": Action.RIGHT_UP,
    "mc": Action.MIDDLE_DOWN,
    "mr": Action.MIDDLE_UP,
    "sc": Action.SHIFT_LEFT_DOWN,
}
_MOST_IDLE = 20  # milliseconds by which a stated time may differ from that of the last click
_ENDINGS: dict[str, Ending] = {"won": "won", "lost": "lost", "blast": "lost", "boom": "lost"}
# Movements, scrolling, the start, and what the RAWVF project's own parser adds.
_PASSED_OVER = {"mv", "sx", "sy", "start", "nonstandard", "solved"}


def recognises(passage: Passage) -> bool:
    """Tell whether a text has the header of a replay."""
    header = passage.text[:_MAX_HEADER]
    return bool(_VERSION.search(header) or (_BOARD.search(header) and _SIZE.search(header)))


def parse_layout(passage: Passage) -> Layout:
    """Read the board alone."""
    return _parts(passage)[1]


def read_recording(contents: Contents) -> Recording:
    """Read the whole replay."""
    check_size(contents.raw)
    passage = contents.passage
    header, layout, body = _parts(passage)
    fields = {entry[1].lower(): entry for entry in _FIELD.finditer(header)}

    def field(key: str, form: str = ".*") -> str:
        value = fields[key][2].strip() if key in fields else ""
        if value and not re.fullmatch(form, value):
            problem = f"{fields[key][1]} cannot be {excerpt(value)}"
            raise passage.error_at(fields[key].start(2), problem)
        return value

    # The text as a whole is read in any code page, but that of the name matters.
    name = isinstance(contents.raw, bytes) and _RAW_PLAYER.search(contents.raw, 0, _MAX_HEADER)
    player = name_from(name[1].strip() if name else field("player"))
    time, pixels = field("time", _SECONDS.pattern), int(field("squaresize", "[1-9][0-9]{,3}") or 16)
    events, ending = _events(islice(body.filled_lines(), len(layout), None), pixels)
    ending = ending or _ENDINGS.get(field("status").lower())
    taken = _milliseconds(time) if time else None
    if taken and not ending and (not events or taken > events[-1][0] + _MOST_IDLE):
        ending = (
            "won or lost"  # The clicks stop early, so unless they end the game it is cut short.
        )
    return Recording(layout, player, taken, events, ending, field("marks").lower() == "on", pixels)


def _events(lines: Iterator[Line], pixels: int) -> tuple[list[Event], Ending | None]:
    events: list[Event] = []
    ending = None
    for line in lines:
        text = line.text.strip(PADDING)
        if text[0].isalpha():  # "Events:", or a change to the board
            ending = _ENDINGS.get(text.lower(), ending)
            continue
        timed = _TIMED.fullmatch(text)
        word = timed[2].lower() if timed else ""
        if timed and word in _ACTIONS:
            events.append(
                (_milliseconds(timed[1]), _ACTIONS[word], *_place(line, timed[3], pixels))
            )
        elif word in _ENDINGS:
            ending = _ENDINGS[word]
        elif word not in _PASSED_OVER:
            raise line.error(f"{excerpt(text)} is no event, such as '0.25 lc (8 8)'")
    return events, ending


def _place(line: Line, text: str, pixels: int) -> tuple[int, int]:
    place = _PLACE.fullmatch(text)
    if place is None or not place.lastindex:
        raise line.error(
            f"the place of a click is 'COL ROW' or '(X Y)', not {excerpt(text.strip())}"
        )
    if place[3]:
        return int(place[3]), int(place[4])
    return (int(place[1]) - 1) * pixels, (int(place[2]) - 1) * pixels


def _milliseconds(seconds: str) -> int:
    return round(1000 * float(seconds.replace(",", ".")))


def _parts(passage: Passage) -> tuple[str, Layout, Passage]:
    """Return the header, the layout, checked against it, and the text from the board on."""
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
    return header, layout, body
