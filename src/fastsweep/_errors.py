"""The three errors that Python has no word for."""


class ImpossiblePosition(ValueError):
    """No layout fits the view and the number of mines."""

    __module__ = "fastsweep"


class BudgetExceeded(RuntimeError):
    """A search needed more work or memory than it was allowed."""

    __module__ = "fastsweep"


class GameOver(RuntimeError):
    """A move was made in a game that is already won or lost."""

    __module__ = "fastsweep"
