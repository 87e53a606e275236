"""What every replay format holds: a layout, a name, and what the mouse buttons did."""

import re
from enum import IntEnum, auto
from typing import Literal, NamedTuple, TypeAlias

from fastsweep._files.names import printable
from fastsweep._model.types import Layout

MOST_BYTES = 2**25
_LONGEST_NAME = 1000


class Action(IntEnum):
    LEFT_DOWN = auto()
    LEFT_UP = auto()
    RIGHT_DOWN = auto()
    RIGHT_UP = auto()
    MIDDLE_DOWN = auto()
    MIDDLE_UP = auto()
    SHIFT_LEFT_DOWN = auto()
    EARLY_FLAG = auto()
    """A flag from before the recording began."""


BUTTON_CODES = {
    2: Action.LEFT_DOWN,
    3: Action.LEFT_UP,
    4: Action.RIGHT_DOWN,
    5: Action.RIGHT_UP,
    6: Action.MIDDLE_DOWN,
    7: Action.MIDDLE_UP,
}
"""As EVF and RMV both number them."""
RELEASES = {
    Action.LEFT_DOWN: Action.LEFT_UP,
    Action.RIGHT_DOWN: Action.RIGHT_UP,
    Action.MIDDLE_DOWN: Action.MIDDLE_UP,
}

Event: TypeAlias = tuple[int, Action, int, int]
"""Milliseconds, the action, and the pixels from the board's left and top."""
Ending: TypeAlias = Literal["won", "lost", "won or lost"]


class Recording(NamedTuple):
    """A replay as its file has it. Mere movements of the mouse are left out."""

    layout: Layout
    player: str
    milliseconds: int | None
    events: list[Event]
    ending: Ending | None
    has_marks: bool | None
    """Whether a right click turns a flag into a question mark, if the file says."""
    cell_pixels: int = 16


def check_size(raw: bytes | str) -> None:
    """Refuse a file far longer than any game, whose events would fill the memory."""
    if len(raw) > MOST_BYTES:
        raise ValueError(f"the replay is larger than the limit of {MOST_BYTES >> 20} MiB")


# An accented letter stands alone or in a Latin word. Other scripts make whole words of high bytes.
_OTHER_SCRIPT = re.compile(rb"[\x80-\xff]{3}|(?<![A-Za-z])[\x80-\xff]{2}(?![A-Za-z])")
_CYRILLIC = re.compile(rb"(?:[\xa8\xc0-\xdf][\xb8\xe0-\xff]{2,}|[\0-\x7f])*")


def name_from(name: bytes | str, encoding: str | None = None) -> str:
    """Return a player's name as text that is safe to print.

    Most programs write it in the code page of the player's Windows, and do not say which that was.
    """
    name = name[:_LONGEST_NAME]
    text = _decoded(name, encoding) if isinstance(name, bytes) else name
    return printable(text.strip(" \0"))


def _decoded(name: bytes, stated: str | None) -> str:
    guesses = ["utf-8"]
    if _OTHER_SCRIPT.search(name):
        guesses += ["cp1251"] if _CYRILLIC.fullmatch(name) else ["gbk", "cp1251"]
    for encoding in [stated, *guesses] if stated else guesses:
        try:
            return name.decode(encoding)
        except UnicodeDecodeError:
            continue
    return name.decode("cp1252", errors="replace")
