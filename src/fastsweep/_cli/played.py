"""A file that `review` was given: its game and its figures."""

from __future__ import annotations

from typing import NamedTuple

from fastsweep._cli.summary import summary
from fastsweep._game.game import Game
from fastsweep._review.replay import Replay
from fastsweep._review.review import Review, review_game
from fastsweep._review.saved_play import SavedPlay, mark_of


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
