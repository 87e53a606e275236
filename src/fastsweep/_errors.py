"""The three errors that Python has no word for, and one that several checks raise."""

from fastsweep._plural import several


class ImpossiblePosition(ValueError):
    """No layout fits the view and the number of mines."""

    __module__ = "fastsweep"


class BudgetExceeded(RuntimeError):
    """A search needed more work or memory than it was allowed."""

    __module__ = "fastsweep"


class GameOver(RuntimeError):
    """A move was made in a game that is already won or lost."""

    __module__ = "fastsweep"


def ragged(kind: str, row: int, cells: int, first_cells: int) -> ValueError:
    return ValueError(
        f"the {kind} is ragged: row {row} has {several(cells, 'cell')} and row 0 has {first_cells}"
    )
