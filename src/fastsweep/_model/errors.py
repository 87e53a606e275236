"""The package's own exceptions."""

from fastsweep._moved import public


@public
class ImpossiblePosition(ValueError):
    """No layout fits the view and the number of mines.

    Examples
    --------
    >>> fs.mine_probabilities([[-1, 1, -1]], 2)
    Traceback (most recent call last):
    fastsweep.ImpossiblePosition: no layout with a mine count of 2 fits this view; ...
    """


@public
class BudgetExceeded(RuntimeError):
    """A search needed more work or memory than it was allowed.

    Examples
    --------
    >>> fs.mine_probabilities([[-1, 1, -1]], 1, budget=10)
    Traceback (most recent call last):
    fastsweep.BudgetExceeded: counting this position exactly needs more than the budget of 10 ...
    """


@public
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
