"""Why a cell is safe, or a mine: a proof that anyone can check."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import SupportsIndex

from numpy.typing import ArrayLike

from fastsweep._draw.svg import proof_svg
from fastsweep._model.kernel import checked_position, within
from fastsweep._model.level import GRADES
from fastsweep._model.limits import SOLVER_LIMIT
from fastsweep._model.types import Cell, CellLike, View
from fastsweep._model.uncounted import MinesLike, Uncounted, cut_edges
from fastsweep._model.view import FLAG, MINE
from fastsweep._model.wording import plural
from fastsweep._moved import public
from fastsweep._proof.kernel import prove
from fastsweep._proof.sentences import paragraphs
from fastsweep._proof.step import Step as _Step


@public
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
    mines : int or Uncounted
        A copy of the position that it is about.

    Examples
    --------
    >>> proof = fs.explain([[1, -1, 1, -1]], 1)
    >>> proof
    <Proof that (0, 3) is safe: easy, 2 steps>
    >>> [step.numbers for step in proof.steps]
    [((0, 0),), ((0, 2),)]
    """

    Step = _Step

    cell: Cell
    is_mine: bool
    steps: tuple[_Step, ...]
    difficulty: str
    view: View = field(compare=False)
    mines: int | Uncounted

    def __str__(self) -> str:
        return "\n".join(self._paragraphs())

    def __repr__(self) -> str:
        claim = f"{self.cell} is {'a mine' if self.is_mine else 'safe'}"
        return f"<Proof that {claim}: {self.difficulty}, {plural(len(self.steps), 'step')}>"

    def _repr_svg_(self) -> str | None:
        numbers = [cell for step in self.steps for cell in step.numbers]
        safe = [cell for step in self.steps for cell in step.safe]
        mines = [cell for step in self.steps for cell in step.certain_mines]
        return proof_svg(
            self.view, cut_edges(self.mines), self.cell, numbers, safe, mines, self._paragraphs()
        )

    def _paragraphs(self) -> Iterator[str]:
        return paragraphs(self.view, self.mines, self.cell, self.steps)


def explain(
    view: ArrayLike,
    mines: MinesLike,
    cell: CellLike | None = None,
    *,
    trust_flags: bool = False,
    budget: SupportsIndex | None = None,
) -> Proof | None:
    """Return a proof that a hidden cell is safe or a mine, or None if it could be either.

    It proves the cells that `analyse` calls certain, and no other.

    Parameters
    ----------
    view : array_like
        What a player sees, (rows, cols).
    mines : int, Uncounted or None
        The mines on the whole board. If that is unknown, no step uses it.
    cell : (row, col), optional
        By default, the safe cell that is easiest to prove: of the lowest grade, by a short proof.
    trust_flags : bool
        Take flags for mines. The proof's `view` then shows a mine on each.
    budget : int, optional
        As for `mine_probabilities`. All the counts for one proof may take four times its steps.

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
        more than the budget.

    Examples
    --------
    >>> print(fs.explain([[1, -1, 1, -1]], 1))
    The 1 at (0, 0) has only one hidden neighbour, so (0, 1) is a mine.
    The 1 at (0, 2) already has its mine at (0, 1), so (0, 3) is safe.
    >>> fs.explain([[-1, 1, -1]], 1, (0, 0)) is None
    True
    """
    view, known = checked_position(within(SOLVER_LIMIT, "view", view), mines)
    view = view.copy()
    if trust_flags:
        view[view == FLAG] = MINE
    found = prove(view, known, cell, budget)
    if found is None:
        return None
    proved, is_mine, fields = found
    steps = tuple(map(Proof.Step._make, fields))
    size = max(len(step.numbers) + step.uses_mine_count for step in steps)
    return Proof(proved, is_mine, steps, GRADES[min(size, len(GRADES)) - 1], view, known)
