"""What the solver and the review have to say of a game. Each function may take long."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from fastsweep._cli.proofs import TOO_HARD, in_hindsight, numbers_of, proof_within_budget
from fastsweep._cli.summary import summary
from fastsweep._cli.wording import a_risk, describe
from fastsweep._dropin.arrays import neighbour_counts
from fastsweep._game.game import Game
from fastsweep._model.guesses import CHANCE, STRICT
from fastsweep._model.types import Cell, View
from fastsweep._model.view import FLAG
from fastsweep._player.advice import advise
from fastsweep._proof.proof import Proof
from fastsweep._review.review import review_game
from fastsweep._review.saved_play import SavedPlay, mark_of
from fastsweep._solver.analysis import mine_probabilities


class Remark(NamedTuple):
    """Paragraphs, and what the board shows with them."""

    paragraphs: tuple[str, ...] = ()
    lit: frozenset[Cell] = frozenset()
    risks: NDArray[np.float64] | None = None  # NaN where none is shown
    cell: Cell | None = None  # to put the cursor on


def saying(*paragraphs: str) -> Remark:
    return Remark(paragraphs)


def on_position(view: View, mines: int, guesses: str, *, hint: bool, overlay: bool) -> Remark:
    """A hint, the overlay of odds, or both."""
    remark = _hint(view, mines) if hint else Remark()
    odds = _odds(view, mines) if overlay else Remark()
    risks = remark.risks if odds.risks is None else odds.risks
    rule = () if guesses == CHANCE else _what_a_guess_does(view, mines, guesses)
    return remark._replace(paragraphs=remark.paragraphs + odds.paragraphs + rule, risks=risks)


def on_ending(played: SavedPlay) -> Remark:
    """The summary of `fastsweep review`. After a loss, what could be known comes with it."""
    game, mark = played.game, mark_of(played.aids)
    try:
        found = review_game(game, played.mode)
    except MemoryError:
        return saying(outcome(game, mark), "There is not enough memory to review the game.")
    figures, risks, *rest = summary(found, played.seconds, played.clicks, game.guesses)
    if found.loss is None:
        return saying(outcome(game, mark), figures, risks, *rest)
    lines = [rest[0], figures, risks, *rest[1:], *([f"Played {mark}."] if mark else [])]
    _, cell, verdict = found.loss
    game.undo()
    proof = None
    if verdict.kind != "forced guess":
        proof = proof_within_budget(
            game.view, game.level.mines, cell if verdict.risk == 1 else None
        )
    if proof is None:
        return saying(*lines)
    return _showing(proof, *lines, f"{in_hindsight(proof)}: {proof}")


def outcome(game: Game, mark: str) -> str:
    """What can be said of a finished game at once."""
    if game.status == "won":
        return f"Cleared, {mark}." if mark else "Cleared."
    return "That was a mine. Press u to take it back, r to retry or n for a new game."


def _hint(view: View, mines: int) -> Remark:
    """The safe cell that is easiest to prove, or else the best guess."""
    if proof := proof_within_budget(view, mines):
        cell, remark = proof.cell, _showing(proof)
        headline, reasons = f"{cell} is safe ({proof.difficulty})", str(proof).splitlines()
    else:
        try:
            advice = advise(view, mines)
        except MemoryError:
            return saying("There is not enough memory for a hint.")
        cell, remark, headline, reasons = advice.cell, Remark(), describe(advice), []
    flagged = "Take its flag off first." if view[cell] == FLAG else ""
    return remark._replace(paragraphs=(f"{headline}.", flagged, *reasons), cell=cell)


def _odds(view: View, mines: int) -> Remark:
    """Cells that touch no number all have one risk. Unless it is a certainty, it is said once."""
    try:
        risks = mine_probabilities(view, mines)
    except TOO_HARD:
        return saying("This position is too hard to count exactly.")
    untouched = (view < 0) & (neighbour_counts(view >= 0) == 0)
    risk = float(risks[untouched].max(initial=0))
    if risk in (0, 1):
        return Remark(risks=risks)
    risks[untouched] = np.nan
    return Remark((f"Each cell that touches no number has {a_risk(risk)}.",), risks=risks)


def _what_a_guess_does(view: View, mines: int, guesses: str) -> tuple[str, ...]:
    """The odds are those of the classic game, so say where the rule overrides them."""
    try:
        has_safe = (mine_probabilities(view, mines) == 0).any()
    except TOO_HARD:
        return ()
    if not has_safe:
        return ("No cell is certainly safe, so any guess is forgiven.",)
    return ("A cell is certainly safe, so any guess loses.",) if guesses == STRICT else ()


def _showing(proof: Proof, *paragraphs: str) -> Remark:
    """Light up the numbers of a proof, and show its cell and the mines that it finds on the way."""
    risks = np.full(proof.view.shape, np.nan)
    for step in proof.steps:
        for cell in step.certain_mines:
            risks[cell] = 1
    risks[proof.cell] = proof.is_mine
    return Remark(paragraphs, numbers_of(proof), risks)
