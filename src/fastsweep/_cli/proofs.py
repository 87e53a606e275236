"""A proof, as the commands and the game show it."""

from __future__ import annotations

import shutil
import sys

from fastsweep._draw.text import wrapped
from fastsweep._model.errors import BudgetExceeded
from fastsweep._model.types import Cell, View
from fastsweep._proof.proof import Proof, explain

TOO_HARD = (BudgetExceeded, MemoryError)
LEAST_WIDTH = 20  # of the text of a proof


def proof_within_budget(view: View, mines: int, cell: Cell | None = None) -> Proof | None:
    """The proof, or None if it is too hard to find: the caller can report the move without it."""
    try:
        return explain(view, mines, cell)
    except TOO_HARD:
        return None


def numbers_of(proof: Proof) -> frozenset[Cell]:
    """Return the open cells that a proof reasons from."""
    return frozenset(cell for step in proof.steps for cell in step.numbers)


def in_hindsight(proof: Proof) -> str:
    """The heading for a proof about a move that was already made."""
    return f"Why {proof.cell} was {'a mine' if proof.is_mine else 'safe'}"


def print_proof(proof: Proof, heading: str, caveat: str = "") -> None:
    """A terminal gets each step wrapped to its width, and a pipe one line for each."""
    print(f"{heading} ({proof.difficulty}{caveat}):")
    width = max(shutil.get_terminal_size().columns - 4, LEAST_WIDTH)
    for step in str(proof).splitlines():
        print("  " + "\n    ".join(wrapped(step, width) if sys.stdout.isatty() else [step]))
