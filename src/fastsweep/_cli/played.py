"""A game that `review` was given, and its figures."""

from __future__ import annotations

from datetime import datetime
from typing import NamedTuple

from fastsweep._cli.summary import summary
from fastsweep._game.game import Game
from fastsweep._measures.clearing import Clearing, fewest_clicks
from fastsweep._model.guesses import CHANCE
from fastsweep._review.replay import Replay
from fastsweep._review.review import Review, review, review_game
from fastsweep._review.saved_play import SavedPlay, mark_of

SEARCH_STEPS = 2**29  # for the fewest clicks; under a second, on a board too large to prove


class Place(NamedTuple):
    """A file, and for one that holds several games, a number from 1."""

    file: str
    number: int | None = None

    def __str__(self) -> str:
        return self.file if self.number is None else f"{self.file}, game {self.number}"


class Played(NamedTuple):
    """Only a replay names its player, and knows its date and the time of each move."""

    place: Place
    game: Game
    source: Replay | SavedPlay
    review: Review
    fewest: Clearing

    @classmethod
    def of(cls, place: Place, source: Replay | SavedPlay, budget: int | None) -> Played:
        if isinstance(source, Replay):
            game, found = source.game(), review(source, budget=budget)
        else:
            game, found = source.game, review_game(source.game, source.mode, budget=budget)
        layout = game.layout
        assert layout is not None
        return cls(place, game, source, found, fewest_clicks(layout, budget=SEARCH_STEPS))

    @property
    def player(self) -> str:
        return self.source.player if isinstance(self.source, Replay) else ""

    @property
    def date(self) -> datetime | None:
        return self.source.date if isinstance(self.source, Replay) else None

    @property
    def mode(self) -> str | None:
        return self.source.mode if self.game.guesses == CHANCE else self.game.guesses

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
    def wasted(self) -> int | None:
        return len(self.review.wasted) if isinstance(self.source, Replay) else None

    @property
    def status(self) -> str:
        return self.game.status.replace("playing", "unfinished")

    @property
    def result(self) -> str:
        mark = "" if isinstance(self.source, Replay) else mark_of(self.source.aids)
        return f"{self.status} {mark}".rstrip()

    @property
    def size(self) -> str:
        rows, cols, mines = self.game.level
        return f"{rows}x{cols}/{mines}"

    def seconds_at(self, number: int) -> float | None:
        return self.source.moves[number - 1][0] if isinstance(self.source, Replay) else None

    def summary(self) -> list[str]:
        return summary(self.review, self.seconds, self.clicks, self.game.guesses)
