"""Counts, cells and lists of them, as parts of an English sentence."""

from __future__ import annotations

from collections.abc import Collection, Iterable

from fastsweep._model.types import Cell
from fastsweep._model.wording import joined

MOST_LISTED = 8  # cells in one list: enough for all the neighbours of a number
_WORDS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")


def spelt(count: int) -> str:
    """A small count is a word, so that a lone digit is always a number on the board."""
    return _WORDS[count] if count < len(_WORDS) else f"{count:,}"


def counted(count: int, noun: str) -> str:
    return f"{spelt(count)} {noun}{'' if count == 1 else 's'}"


def listed(cells: Iterable[Cell], conjunction: str = "and") -> str:
    return joined(map(str, sorted(cells)), conjunction)


def mines_at(cells: Collection[Cell]) -> str:
    return f"{'a mine' if len(cells) == 1 else 'mines'} at {listed(cells)}"


def state(count: int, is_mine: bool) -> str:
    """Return "is safe", "are mines" or the like, for so many cells."""
    if count == 1:
        return "is a mine" if is_mine else "is safe"
    return "are mines" if is_mine else "are safe"


def claim(
    safe: Collection[Cell],
    mines: Collection[Cell],
    *,
    wanted: Collection[Cell] = (),
    many: str = "{} cells",
) -> str:
    """Say which cells are mines and which are safe. Too many to list are put as `many`, and a few
    of them are named: those that are `wanted`, if any are."""
    parts = []
    for cells, is_mine in ((mines, True), (safe, False)):
        if len(cells) > MOST_LISTED:
            few = sorted(cell for cell in cells if cell in wanted)[:MOST_LISTED] or [min(cells)]
            subject = f"{many.format(spelt(len(cells)))}, among them {listed(few)},"
            parts.append(f"{subject} {state(len(cells), is_mine)}")
        elif cells:
            parts.append(f"{listed(cells)} {state(len(cells), is_mine)}")
    return ", and ".join(parts)


def sentence(text: str) -> str:
    return f"{text[0].upper()}{text[1:]}."
