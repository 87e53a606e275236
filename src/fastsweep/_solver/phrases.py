"""Counts, cells and lists of them, as parts of an English sentence."""

from __future__ import annotations

from collections.abc import Collection, Iterable

from fastsweep._model.types import Cell

MOST_LISTED = 8  # cells; as many as one number has
_WORDS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")


def spelt(count: int) -> str:
    """A small count is a word, so that a digit is always a number on the board."""
    return _WORDS[count] if count < len(_WORDS) else f"{count:,}"


def counted(count: int, noun: str) -> str:
    return f"{spelt(count)} {noun}{'' if count == 1 else 's'}"


def joined(parts: Iterable[str], conjunction: str = "and") -> str:
    *others, last = parts
    return f"{', '.join(others)} {conjunction} {last}" if others else last


def listed(cells: Collection[Cell], conjunction: str = "and", *, focus: Cell | None = None) -> str:
    """Name the cells in reading order. Of too many, name a few, with `focus` if it is one."""
    if len(cells) <= MOST_LISTED:
        return joined(map(str, sorted(cells)), conjunction)
    few = sorted(sorted(cells, key=lambda cell: (cell != focus, cell))[:3])
    return joined([*map(str, few), f"{spelt(len(cells) - len(few))} more cells"], conjunction)


def state(count: int, is_mine: bool, *, supposed: bool = False) -> str:
    """Return "is safe", "are mines" or the like, for so many cells."""
    verb = "would be" if supposed else "is" if count == 1 else "are"
    return f"{verb} {'safe' if not is_mine else 'a mine' if count == 1 else 'mines'}"


def claim(
    safe: Collection[Cell],
    mines: Collection[Cell],
    *,
    supposed: bool = False,
    focus: Cell | None = None,
) -> str:
    """Say which cells are mines, and which are safe."""
    return ", and ".join(
        f"{listed(cells, focus=focus)} {state(len(cells), is_mine, supposed=supposed)}"
        for cells, is_mine in ((mines, True), (safe, False))
        if cells
    )


def sentence(text: str) -> str:
    return f"{text[0].upper()}{text[1:]}."
