"""A saved game, with the field in which the terminal game keeps how it was played."""

from __future__ import annotations

import io
from collections.abc import Collection
from contextlib import suppress
from typing import Any, NamedTuple

from fastsweep._files.names import printable
from fastsweep._files.streams import File
from fastsweep._game import saved
from fastsweep._game.game import Game
from fastsweep._model.wording import joined
from fastsweep._review.modes import mode_named
from fastsweep._review.replay import dealt_game

AIDS = HINTS, UNDO, RETRY = "hints", "undo", "a retry"
FIELD = "play"  # which `Game.load` passes over
MOST_COUNTED = 10**9  # seconds or clicks


class SavedPlay(NamedTuple):
    game: Game
    seconds: float | None
    clicks: int  # wasted ones included, if they are known
    aids: frozenset[str]
    mode: str | None = None  # of the replay that the game came from

    @classmethod
    def parse(cls, text: str) -> SavedPlay:
        """What is missing or damaged in the field is unknown. The game is good without it."""
        game, document = Game.load(io.StringIO(text)), saved.read(io.StringIO(text))
        kept = document.get(FIELD)
        kept = kept if isinstance(kept, dict) else {}
        # This is how 1.1 said that a game without a seed was dealt for its first reveal.
        if kept.get("replay") is True and game.layout is not None and not document["start"]:
            game = dealt_game(game.layout, game.moves)
        mode = mode_named(printable(kept["mode"])) if isinstance(kept.get("mode"), str) else None
        clicks = int(_counted(kept.get("clicks")) or len(game.moves))
        aids = frozenset(aid for aid in AIDS if aid in str(kept.get("with")).lower())
        return cls(game, _counted(kept.get("seconds")), clicks, aids, mode)

    def write(self, target: File) -> None:
        kept = {
            "seconds": self.seconds,
            "clicks": self.clicks,
            "with": _in_order(self.aids),
            **({"mode": self.mode} if self.mode else {}),
        }
        saved.write(target, saved.encode(saved.record_of(self.game)) | {FIELD: kept})


def mark_of(aids: Collection[str]) -> str:
    """Return such as "with hints and undo", or "" for a game that had no help."""
    return f"with {joined(_in_order(aids))}" if aids else ""


def _in_order(aids: Collection[str]) -> list[str]:
    return [aid for aid in AIDS if aid in aids]


def _counted(value: Any) -> float | None:
    """Return a time or a number of clicks, to the thousandth, unless it is missing or damaged."""
    with suppress(TypeError, ValueError, OverflowError):
        if 0 <= float(value) < MOST_COUNTED:
            return round(float(value), 3)
    return None
