"""A file that is being read."""

from collections.abc import Callable
from typing import Any, TypeVar

from fastsweep.formats._text import Passage, decode

Parsed = TypeVar("Parsed")

GIVE_MINES = "give it with mines=N, or --mines N on the command line"


class Contents:
    """What a file holds, as bytes or as text, and the number of `mines`, if the caller gave it."""

    def __init__(self, raw: bytes | str, mines: int | None = None) -> None:
        if not raw:
            raise ValueError("the file is empty")
        self.raw, self.mines = raw, mines
        self._passage: Passage | None = None
        self._parsed: dict[object, Any] = {}

    @property
    def data(self) -> bytes:
        """The bytes."""
        if isinstance(self.raw, str):
            raise ValueError("a binary format cannot be read as text; open the file with 'rb'")
        return self.raw

    @property
    def passage(self) -> Passage:
        """The text."""
        if self._passage is None:
            self._passage = decode(self.raw)
        return self._passage

    def parsed(self, parse: Callable[[Passage], Parsed]) -> Parsed:
        """Return what `parse` makes of the text. Detection may have had to find that already."""
        if parse not in self._parsed:
            self._parsed[parse] = parse(self.passage)
        result: Parsed = self._parsed[parse]
        return result
