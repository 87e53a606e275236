"""One step of a proof."""

from typing import NamedTuple

from fastsweep._model.types import Cell
from fastsweep._moved import public


@public
class Step(NamedTuple):
    """Some open numbers, and all that they alone settle, given the earlier steps.

    Attributes
    ----------
    numbers : tuple of cells
        None can be left out.
    safe, certain_mines : tuple of cells
        The cells that this step is the first to settle. Past a cut edge, an unseen cell is in
        row or column -1, or just after the view's last.
    uses_mine_count : bool
        Whether it also needs the number of mines on the board.

    Examples
    --------
    >>> fs.explain([[-1, 1, -1, -1]], 1).steps
    (Step(numbers=((0, 1),), safe=((0, 3),), certain_mines=(), uses_mine_count=True),)
    """

    numbers: tuple[Cell, ...]
    safe: tuple[Cell, ...]
    certain_mines: tuple[Cell, ...]
    uses_mine_count: bool


Step.__qualname__ = "Proof.Step"  # where users and pickles find it
