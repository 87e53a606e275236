"""A file that `review` was given: its game, its figures, and the moves to learn from."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from fastsweep._cli.summary import guessing_moves, proof_within_budget, summary
from fastsweep._game.game import Game
from fastsweep._model.types import Cell, View
from fastsweep._review.replay import Replay
from fastsweep._review.review import Judged, Review, review_game, steps
from fastsweep._review.saved_play import SavedPlay, mark_of
from fastsweep._solver.proof import Proof


class Lesson(NamedTuple):
    """A needless guess or the losing move, with the view before it and a proof of a safe cell."""

    number: int
    kind: str
    cell: Cell
    risky: list[Judged]
    view: View
    proof: Proof | None


class Played(NamedTuple):
    """Only a replay names its player, and knows the time of each move."""

    file: str
    game: Game
    source: Replay | SavedPlay
    review: Review

    @classmethod
    def of(cls, file: str, source: Replay | SavedPlay) -> Played:
        if isinstance(source, Replay):
            game, from_replay = source.game(), True
        else:
            game, from_replay = source.game, source.from_replay
        return cls(file, game, source, review_game(game, from_replay=from_replay))

    @property
    def player(self) -> str:
        return self.source.player if isinstance(self.source, Replay) else ""

    @property
    def seconds(self) -> float | None:
        return self.source.seconds

    @property
    def clicks(self) -> int:
        if isinstance(self.source, Replay):
            return sum(self.clicks_by_kind.values())
        return self.source.clicks

    @property
    def clicks_by_kind(self) -> dict[str, int]:
        """A saved game does not say of what kind its wasted clicks were, so it leaves them out."""
        if isinstance(self.source, Replay):
            counts = [self.source.left, self.source.right, self.source.chords]
        else:
            kinds = [kind for kind, _ in self.game.moves]
            counts = [kinds.count(kind) for kind in ("reveal", "flag", "chord")]
        return dict(zip(("left", "right", "chords"), counts, strict=True))

    @property
    def result(self) -> str:
        mark = "" if isinstance(self.source, Replay) else mark_of(self.source.aids)
        return f"{self.game.status.replace('playing', 'unfinished')} {mark}".rstrip()

    def seconds_at(self, number: int) -> float | None:
        return self.source.moves[number - 1][0] if isinstance(self.source, Replay) else None

    def summary(self) -> list[str]:
        return summary(self.review, self.seconds, self.clicks)

    def lessons(self) -> Iterator[Lesson]:
        loss = self.review.loss
        numbers = guessing_moves(self.review)[1] | ({loss[0]} if loss else set())
        risky: dict[int, list[Judged]] = {number: [] for number in numbers}
        for judged in self.review.verdicts:
            number, _, verdict = judged
            if number in risky and verdict.risk:
                risky[number].append(judged)
        for number, kind, cell, game in steps(self.game):
            if number in risky:
                view = game.view
                proof = proof_within_budget(view, game.level.mines)
                yield Lesson(number, kind, cell, risky[number], view, proof)
