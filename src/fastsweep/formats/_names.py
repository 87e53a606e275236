"""The names of the formats, what each can hold, and the suffixes that stand for them."""

import os
from typing import Literal, TypeAlias

from fastsweep._model.types import Cell, Layout

Kind: TypeAlias = Literal["board", "layout", "position", "board or layout"]
Deal: TypeAlias = tuple[Layout, Cell | None]
"""A layout with its first click, if that is known."""

WRITABLE: dict[Kind, tuple[str, ...]] = {
    "board": ("letters", "csv", "json", "npy"),
    "layout": ("stars", "uva", "tatham", "mbf", "npy"),
    "position": ("mine", "npy"),
}
"""The values of `format=` that the writers of each kind take. The first is the default."""

_LAYOUTS = (*WRITABLE["layout"], "rawvf")
READABLE: dict[Kind, tuple[str, ...]] = {
    "board": WRITABLE["board"],
    "layout": _LAYOUTS,
    "position": ("mine", *WRITABLE["board"]),
    "board or layout": tuple(dict.fromkeys(WRITABLE["board"] + _LAYOUTS)),
}
"""The values of `format=` that the readers of each kind take."""

BINARY = ("mbf", "npy")

DESCRIPTIONS = {
    "letters": "a letter board",
    "csv": "a letter board",
    "json": "a JSON board",
    "stars": "a star-grid layout",
    "uva": "a list of UVa layouts",
    "tatham": "the layout of a Tatham game ID",
    "mbf": "an .mbf layout",
    "rawvf": "the layout of a RAWVF replay",
    "mine": "a .mine position",
    "npy": "a numpy array",
}

SUFFIXES = {f".{name}": name for name in DESCRIPTIONS}


def suffix_of(name: str) -> str:
    """Return the suffix of a file name, in lower case."""
    return os.path.splitext(name)[1].lower()


def checked_format(format: str, kind: Kind, choices: tuple[str, ...]) -> str:
    """Return the name in `choices` that `format` spells; ".NPY" and "txt" are understood too."""
    if not isinstance(format, str):
        raise TypeError(f"format must be a string, not {type(format).__name__}")
    name = format.lower().removeprefix(".")
    if name == "txt":
        return choices[0]
    if name not in choices:
        raise ValueError(f"the format of a {kind} is one of {', '.join(choices)}, not {format!r}")
    return name
