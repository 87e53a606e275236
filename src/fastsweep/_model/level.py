"""A level: the size of the board and the number of mines."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence, Set
from types import MappingProxyType
from typing import Any, NamedTuple, SupportsIndex, TypeAlias

from fastsweep._model.integers import checked_integer
from fastsweep._model.limits import LEVEL_LIMIT
from fastsweep._moved import public

GRADES = ("easy", "medium", "hard")  # of a proof, and of a board that needs no guess


class _Fields(NamedTuple):
    rows: int
    cols: int
    mines: int


@public
class Level(_Fields):
    """The size of a board and its number of mines, as a named tuple. `LEVELS` has the presets.

    Parameters
    ----------
    rows, cols : int
        At least 1 each, and at most 2^31 cells in all.
    mines : int
        Fewer than the cells.

    Examples
    --------
    >>> fs.LEVELS["expert"]
    Level(rows=16, cols=30, mines=99)
    >>> fs.Game(fs.Level(8, 8, mines=10))
    <Game 8x8, 10 mines, playing>
    """

    __slots__ = ()

    def __new__(cls, rows: SupportsIndex, cols: SupportsIndex, mines: SupportsIndex) -> Level:
        rows = checked_integer("rows", rows, 1)
        cols = checked_integer("cols", cols, 1)
        LEVEL_LIMIT.check(rows, cols)
        mines = checked_integer(f"mines on a {rows}x{cols} board", mines, 0, rows * cols - 1)
        return super().__new__(cls, rows, cols, mines)

    @classmethod
    def _make(cls, iterable: Iterable[Any]) -> Level:  # type: ignore[override]
        """`_replace` comes through here, and must not get round the checks."""
        return cls(*iterable)


LevelLike: TypeAlias = Level | Sequence[SupportsIndex] | str

LEVELS: Mapping[str, Level] = MappingProxyType(
    {"beginner": Level(9, 9, 10), "intermediate": Level(16, 16, 40), "expert": Level(16, 30, 99)}
)


def checked_level(level: LevelLike) -> Level:
    """Return the Level that a preset's name or a (rows, cols, mines) triple stands for."""
    if isinstance(level, str):
        try:
            return LEVELS[level.lower()]
        except KeyError:
            raise ValueError(f"no level is named {level!r}; use {', '.join(LEVELS)}") from None
    if type(level) is Level:
        return level
    try:
        if isinstance(level, bytes | bytearray | memoryview | Set):  # these too would unpack
            raise TypeError
        rows, cols, mines = level
    except (TypeError, ValueError):
        raise TypeError(
            f"a level is a preset's name or (rows, cols, mines), not {level!r:.40}"
        ) from None
    return Level(rows, cols, mines)
