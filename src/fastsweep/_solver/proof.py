"""Why a cell is safe, or a mine: a proof that anyone can check."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import NamedTuple, SupportsIndex

from numpy.typing import ArrayLike

from fastsweep._draw.svg import proof_svg
from fastsweep._model.checks import checked_position
from fastsweep._model.level import GRADES
from fastsweep._model.plural import several
from fastsweep._model.public import PublicModule
from fastsweep._model.types import Cell, CellLike, View
from fastsweep._solver import prover
from fastsweep._solver.sentences import paragraphs


@dataclass(frozen=True, repr=False)
class Proof:
    """Why one cell is safe, or a mine. `explain` returns one.

    `str(proof)` puts it in sentences, and in a notebook it draws itself.

    Attributes
    ----------
    cell : (row, col)
    is_mine : bool
    steps : tuple of Proof.Step
        Each may rest on those before it, and the last settles `cell`. None can be left out.
    difficulty : str
        "easy" if every step has size 1, "medium" if at most 2, and else "hard". A step's size is
        its numbers, with the mine count as one more. No proof of the cell has a lower grade.
    view : int8 array
    mines : int
        A copy of the position that it is about.

    Examples
    --------
    >>> proof = fs.explain([[1, -1, 1, -1]], 1)
    >>> proof
    <Proof that (0, 3) is safe: easy, 2 steps>
    >>> [step.numbers for step in proof.steps]
    [((0, 0),), ((0, 2),)]
    """

    __module__ = PublicModule(__name__)

    class Step(NamedTuple):
        """Some open numbers, and all that they alone settle, given the earlier steps.

        Attributes
        ----------
        numbers : tuple of cells
            None can be left out.
        safe, certain_mines : tuple of cells
            The cells that this step is the first to settle.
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

    Step.__module__ = __module__

    cell: Cell
    is_mine: bool
    steps: tuple[Proof.Step, ...]
    difficulty: str
    view: View = field(compare=False)
    mines: int

    def __str__(self) -> str:
        return "\n".join(paragraphs(self))

    def __repr__(self) -> str:
        claim = f"{self.cell} is {'a mine' if self.is_mine else 'safe'}"
        return f"<Proof that {claim}: {self.difficulty}, {several(len(self.steps), 'step')}>"

    def _repr_svg_(self) -> str | None:
        numbers = [cell for step in self.steps for cell in step.numbers]
        safe = [cell for step in self.steps for cell in step.safe]
        mines = [cell for step in self.steps for cell in step.certain_mines]
        return proof_svg(self.view, self.cell, numbers, safe, mines, paragraphs(self))


def explain(view: ArrayLike, mines: SupportsIndex, cell: CellLike | None = None) -> Proof | None:
    """Return a proof that a hidden cell is safe or a mine, or None if it could be either.

    It proves the cells that `analyse` calls certain, and no other. Flags are hidden cells.

    Parameters
    ----------
    view : array_like
        What a player sees, (rows, cols).
    mines : int
        The mines on the whole board.
    cell : (row, col), optional
        By default, the safe cell that is easiest to prove: of the lowest grade, by a short proof.

    Returns
    -------
    Proof or None
        None also for a cell that is not hidden, and without `cell` if none is safe.

    Raises
    ------
    ImpossiblePosition
        If no layout fits.
    BudgetExceeded
        If the proof needs more than one or two numbers at a time, and the counts for it need
        more than the solver's budget.

    Examples
    --------
    >>> print(fs.explain([[1, -1, 1, -1]], 1))
    The 1 at (0, 0) has only one hidden neighbour, so (0, 1) is a mine.
    The 1 at (0, 2) already has its mine at (0, 1), so (0, 3) is safe.
    >>> fs.explain([[-1, 1, -1]], 1, (0, 0)) is None
    True
    """
    return explain_within(None, view, mines, cell)


def explain_within(
    budget: SupportsIndex | None, view: ArrayLike, mines: SupportsIndex, cell: CellLike | None
) -> Proof | None:
    """`explain`, with a budget as for `mine_probabilities`."""
    view, mines = checked_position(view, mines)
    view = view.copy()
    found = prover.prove(view, mines, cell, budget)
    if found is None:
        return None
    proved, is_mine, fields = found
    steps = tuple(map(Proof.Step._make, fields))
    size = max(len(step.numbers) + step.uses_mine_count for step in steps)
    return Proof(proved, is_mine, steps, GRADES[min(size, len(GRADES)) - 1], view, mines)
