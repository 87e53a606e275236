"""One try at a board: the game, and what a `Game` does not record of how it was played."""

from __future__ import annotations

import dataclasses
import json
import os
import re
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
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
        kept = _kept_in(path)
        seconds, clicks_made = _counted(kept.get("seconds")), _counted(kept.get("clicks"))
        if seconds is not None:
            attempt.clock, attempt.is_timed = Clock(seconds), True
        attempt.clicks = int(clicks_made or attempt.clicks)
        attempt.aids = {aid for aid in AIDS if aid in str(kept.get("with")).lower()}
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


def _kept_in(path: str) -> dict[str, Any]:
    """Our field of a saved game, whatever text is round it. A pipe cannot be read again."""
    data = Path(path).read_bytes() if os.path.isfile(path) else b""
    text = data.decode(json.detect_encoding(data), "replace")
    if found := re.search(rf'"{FIELD}"\s*:\s*(?={{)', text):
        with suppress(ValueError, RecursionError):
            return dict(json.JSONDecoder().raw_decode(text, found.end())[0])
    return {}


def _counted(value: Any) -> float | None:
    """A time or a number of clicks, unless it is missing or damaged."""
    with suppress(TypeError, ValueError, OverflowError):
        if 0 <= float(value) < MOST_COUNTED:
            return float(value)
    return None
