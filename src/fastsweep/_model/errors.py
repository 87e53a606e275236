"""The three errors that Python has no word for, and one that several checks raise."""

from fastsweep._model.plural import several
from fastsweep._model.public import PublicModule


class ImpossiblePosition(ValueError):
    """No layout fits the view and the number of mines."""

    __module__ = PublicModule(__name__)


class BudgetExceeded(RuntimeError):
    """A search needed more work or memory than it was allowed."""

    __module__ = PublicModule(__name__)


class GameOver(RuntimeError):
    """A move was made in a game that is already won or lost."""

    __module__ = PublicModule(__name__)


def ragged(kind: str, row: int, cells: int, first_cells: int) -> ValueError:
    return ValueError(
        f"the {kind} is ragged: row {row} has {several(cells, 'cell')} and row 0 has {first_cells}"
    )
