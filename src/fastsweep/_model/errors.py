"""The three errors that Python has no word for, and wording that several checks share."""

from fastsweep._model.plural import several
from fastsweep._model.public import PublicModule


class ImpossiblePosition(ValueError):
    """No layout fits the view and the number of mines.

    Examples
    --------
    >>> fs.mine_probabilities([[-1, 1, -1]], 2)
    Traceback (most recent call last):
    fastsweep.ImpossiblePosition: no layout with a mine count of 2 fits this view
    """

    __module__ = PublicModule(__name__)


class BudgetExceeded(RuntimeError):
    """A search needed more work or memory than it was allowed.

    Examples
    --------
    >>> fs.mine_probabilities([[-1, 1, -1]], 1, budget=10)
    Traceback (most recent call last):
    fastsweep.BudgetExceeded: counting this position exactly needs more than the budget of 10 ...
    """

    __module__ = PublicModule(__name__)


class GameOver(RuntimeError):
    """A move was made in a game that is already won or lost.

    Examples
    --------
    >>> game = fs.Game((2, 2, 0))
    >>> _ = game.reveal((0, 0))
    >>> game.reveal((1, 1))
    Traceback (most recent call last):
    fastsweep.GameOver: the game is won; undo a move or start a new game
    """

    __module__ = PublicModule(__name__)


def numbered(error: Exception, kind: str, index: int) -> Exception:
    """The same error, for one item of a stack."""
    return type(error)(f"{kind} {index}: {error}")


def ragged(kind: str, row: int, cells: int, first_cells: int) -> ValueError:
    return ValueError(
        f"the {kind} is ragged: row {row} has {several(cells, 'cell')} and row 0 has {first_cells}"
    )
