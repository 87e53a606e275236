"""The moves of a played game to learn from, each with its board and its proofs."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from fastsweep._cli.played import Played
from fastsweep._cli.proofs import TOO_HARD, in_hindsight, numbers_of, print_proof
from fastsweep._cli.summary import clock, guessing_moves
from fastsweep._cli.tables import print_table
from fastsweep._cli.terminal import ALARM, BLUE, BOLD, DIM, GREEN, PLAIN, paint
from fastsweep._cli.wording import describe_verdict
from fastsweep._draw.text import SYMBOLS
from fastsweep._game.saved import record_of
from fastsweep._model.types import Cell, View
from fastsweep._proof.proof import Proof, explain
from fastsweep._review.budget import Budget, default_steps
from fastsweep._review.review import Judged, steps

MOST_SHOWN = 30  # rows or columns; of a larger board, only the part that matters is printed
MARGIN = 4


class Lesson(NamedTuple):
    """A needless guess or the losing move, with the view before it and a proof of a safe cell."""

    number: int
    kind: str
    cell: Cell
    risky: list[Judged]
    view: View
    proof: Proof | None
    mine_proofs: list[Proof]  # of the cells that were certainly mines


def lessons(played: Played) -> Iterator[Lesson]:
    loss = played.review.loss
    numbers = guessing_moves(played.review)[1] | ({loss[0]} if loss else set())
    risky: dict[int, list[Judged]] = {number: [] for number in numbers}
    for judged in played.review.verdicts:
        number, _, verdict = judged
        if number in risky and verdict.risk:
            risky[number].append(judged)
    # All the proofs share one budget. It is a small one, as each may take five times its share.
    rows, cols, mines = played.game.level
    budget = Budget(default_steps(rows * cols) // 4, rows * cols)

    def proof_of(view: View, cell: Cell | None = None) -> Proof | None:
        try:
            return budget.run(explain, view, mines, cell)
        except TOO_HARD:
            return None

    for number, kind, cell, game in steps(record_of(played.game)):
        if number in risky:
            view, judged_here = game.view, risky[number]
            proofs = [proof_of(view, it) for _, it, verdict in judged_here if verdict.risk == 1]
            proof = proof_of(view)
            yield Lesson(number, kind, cell, judged_here, view, proof, [*filter(None, proofs)])


def print_lesson(lesson: Lesson, played: Played) -> None:
    seconds, loss = played.seconds_at(lesson.number), played.review.loss
    heading = f"Move {lesson.number}" + ("" if seconds is None else f", at {clock(seconds)}")
    if lesson.kind == "chord":
        heading += f", a chord on {lesson.cell}"
    if loss and loss[0] == lesson.number:
        heading += ", lost the game"
    print()
    print(paint(heading, BOLD))
    for _, cell, verdict in lesson.risky:
        print(f"{cell} is {describe_verdict(verdict)}.")
    marks = {cell: ("?", ALARM) for _, cell, _ in lesson.risky}
    if lesson.proof:
        numbers = numbers_of(lesson.proof)
        marks |= {cell: (SYMBOLS[int(lesson.view[cell])], f"{BOLD};{GREEN}") for cell in numbers}
        marks[lesson.proof.cell] = "ok", GREEN
    _print_view(lesson.view, marks)
    for proof in filter(None, [*lesson.mine_proofs, lesson.proof]):
        print_proof(proof, in_hindsight(proof))


def _print_view(view: View, marks: dict[Cell, tuple[str, str]]) -> None:
    rows, cols = (
        range(length)
        if length <= MOST_SHOWN
        else range(max(min(marked) - MARGIN, 0), min(max(marked) + MARGIN + 1, length))
        for length, marked in zip(view.shape, zip(*marks, strict=True), strict=True)
    )
    cells = [[marks.get((row, col)) or _entry(int(view[row, col])) for col in cols] for row in rows]
    print_table(cells, rows, cols)


def _entry(shown: int) -> tuple[str, str]:
    return SYMBOLS[shown], PLAIN if shown < 0 else BLUE if shown else DIM
