"""One try at a board: the game, and what a `Game` does not record of how it was played."""

from __future__ import annotations

import dataclasses
import os
from dataclasses import dataclass, field
from typing import Any

from fastsweep._cli.tui.clock import Clock
from fastsweep._game import saved
from fastsweep._game.game import Game
from fastsweep._model.types import Cell
from fastsweep._review.replay import Replay
from fastsweep._solver.phrases import joined
from fastsweep.formats._read import read_game_or_replay

AIDS = HINTS, UNDO, RETRY = "hints", "undo", "a retry"
FIELD = "play"  # of a saved game, which `Game.load` passes over
MOST_COUNTED = 10**9  # seconds or clicks


@dataclass
class Attempt:
    game: Game
    clock: Clock = field(default_factory=Clock)
    is_timed: bool = True  # unless it began with moves whose time is not known
    clicks: int = 0  # wasted ones included
    aids: set[str] = field(default_factory=set)
    replay: Replay | None = None  # that the board came from
    source: str = ""  # the name of the file that the board came from
    saved_at: str = ""  # the path of a saved game that is of this attempt

    @classmethod
    def load(cls, path: str) -> Attempt:
        """Go on from a saved game or a replay."""
        found, name = read_game_or_replay(path), os.path.basename(path)
        if isinstance(found, Replay):
            clicks = found.left + found.right + found.chords
            return cls(found.game(), Clock(found.seconds), clicks=clicks, replay=found, source=name)
        attempt = cls(
            found, is_timed=not found.moves, clicks=len(found.moves), source=name, saved_at=path
        )
        match _kept_in(path):
            case {"seconds": int() | float() | None as time, "clicks": int(n), "with": list(aids)}:
                if 0 <= (time or 0) < MOST_COUNTED and 0 <= n < MOST_COUNTED:
                    attempt.clock, attempt.is_timed = Clock(time or 0), time is not None
                    attempt.clicks, attempt.aids = n, {aid for aid in AIDS if aid in aids}
        return attempt

    def save(self, path: str) -> None:
        """Write a saved game, with the time, the clicks and the aids in one more field."""
        kept = {"seconds": self.seconds, "clicks": self.clicks, "with": self._aids}
        saved.write(path, saved.encode(saved.Record(*self.game._record())) | {FIELD: kept})
        self.saved_at = path

    def retried(self) -> Attempt:
        """The same mines, with every move taken back."""
        game = self.game.copy()
        while len(game.undo()):
            pass
        aids = set() if game.layout is None else {RETRY}
        return Attempt(game, aids=aids, replay=self.replay, source=self.source)

    def run_clock(self) -> None:
        """It runs while the game is on and some cell is open."""
        game = self.game
        self.clock.set_running(game.status == "playing" and bool((game.view >= 0).any()))

    def to_review(self) -> Game | Replay:
        """A copy of the game. That of a replay stays one, so that its first click is no guess."""
        if self.replay is None:
            return self.game.copy()
        moves = tuple((0.0, kind, cell) for kind, cell in self.game.moves)
        return dataclasses.replace(self.replay, moves=moves)

    @property
    def first_click(self) -> Cell | None:
        return next((cell for kind, cell in self.game.moves if kind == "reveal"), None)

    @property
    def seconds(self) -> float | None:
        return round(self.clock.seconds, 3) if self.is_timed else None

    @property
    def mark(self) -> str:
        """Such as "with hints and undo", or "" for a game that had no help."""
        return f"with {joined(self._aids)}" if self.aids else ""

    @property
    def _aids(self) -> list[str]:
        return [aid for aid in AIDS if aid in self.aids]


def _kept_in(path: str) -> Any:
    """Our field of a saved game. A pipe cannot be read again, nor JSON with other text round it."""
    try:
        return saved.read(path).get(FIELD) if os.path.isfile(path) else None
    except ValueError:
        return None
