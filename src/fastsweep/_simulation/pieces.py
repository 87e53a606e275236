"""One piece of a simulation: a run of games, by a built-in player or the user's own."""

from __future__ import annotations

import sys
import time
from collections.abc import Callable
from typing import NamedTuple, TypeAlias

from fastsweep._deal.dealer import Dealer
from fastsweep._game.game import Game
from fastsweep._model.level import Level
from fastsweep._model.types import Cell, CellLike, View
from fastsweep._player.tuning import PLAYERS
from fastsweep._simulation.autoplay import Autoplay

Player: TypeAlias = str | Callable[[View, int], CellLike]

_NOTE = "fastsweep was playing "


class Job(NamedTuple):
    """All that a worker needs. It pickles if the player does."""

    level: Level
    first_click: str
    no_guess: bool
    click: Cell
    seed: int
    player: Player


class Tally(NamedTuple):
    games: int
    wins: int
    seconds: float


def play_piece(job: Job, start: int, games: int) -> Tally:
    began = time.perf_counter()
    wins, index = 0, None
    try:
        if isinstance(job.player, str):
            dealer = Dealer(job.level, job.first_click, job.no_guess)
            autoplay = Autoplay(dealer, job.click, job.seed, PLAYERS[job.player])
            wins = autoplay.play(start, games).count(1)
        else:
            for index in range(start, start + games):
                wins += _wins(job, job.player, index)
    except Exception as error:
        which = f"games {start} to {start + games - 1}" if index is None else f"game {index}"
        _add_note(error, f"{_NOTE}{which} of seed {job.seed}")
        raise
    return Tally(games, wins, time.perf_counter() - began)


def arose_in_play(error: BaseException) -> bool:
    """Tell an error of the player or the deal from one of the executor that carried the piece."""
    return any(str(note).startswith(_NOTE) for note in getattr(error, "__notes__", ()))


def _add_note(error: Exception, note: str) -> None:
    """A note leaves the error its type, and is pickled with it."""
    vars(error).setdefault("__notes__", []).append(note)
    if sys.version_info < (3, 11) and [*map(type, error.args)] == [str]:
        BaseException.__init__(error, f"{error.args[0]} ({note})")  # Tracebacks show no notes.


def _wins(job: Job, player: Callable[[View, int], CellLike], index: int) -> bool:
    game = Game(
        job.level, first_click=job.first_click, no_guess=job.no_guess, seed=job.seed, index=index
    )
    game.reveal(job.click)
    while game.status == "playing":
        cell = player(game.view, job.level.mines)
        try:
            if not len(game.reveal(cell)):
                raise ValueError(f"cell ({cell[0]}, {cell[1]}) is already open")
        except (IndexError, TypeError, ValueError) as error:
            where = f"game {index} of seed {job.seed}"
            raise type(error)(f"the player made a bad move in {where}: {error}") from None
    return game.status == "won"
