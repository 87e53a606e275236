"""The most cells that a board may have. They are checked before any cell is read or copied."""

from typing import NamedTuple


class Limit(NamedTuple):
    cells: int
    words: str

    def check(self, rows: int, cols: int) -> None:
        if rows * cols > self.cells:
            raise ValueError(f"{self.words} cells, and {rows}x{cols} has {rows * cols}")


LEVEL_LIMIT = Limit(2**31, "a level has at most 2^31")
SOLVER_LIMIT = Limit(2**26, "the solver takes at most 2^26")
