"""One piece of a simulation: a run of games, by a built-in player or the user's own."""

from __future__ import annotations

import sys
import time
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple, TypeAlias

import numpy as np

from fastsweep._deal.kernel import Dealer
from fastsweep._game.game import Game
from fastsweep._model.level import Level
from fastsweep._model.types import Cell, CellLike, View
from fastsweep._player.tuning import PLAYERS
from fastsweep._simulation.kernel import Assistant, AssistedGame, Autoplay

OwnPlayer: TypeAlias = Callable[[View, int], Any]  # it returns a cell, or one for each view
Player: TypeAlias = str | OwnPlayer

_NOTE = "fastsweep was playing "


class Job(NamedTuple):
    """All that a worker needs. It pickles if the player does."""

    level: Level
    first_click: str
    no_guess: bool
    click: Cell
    seed: int
    player: Player
    guesses_only: bool = False
    batched: bool = False
    keep: bool = False
    difficulty: str | None = None


class Tally(NamedTuple):
    start: int
    games: int
    wins: int
    seconds: float
    won: bytearray | None
    """A byte for each game, if the job is to keep them."""


def play_piece(job: Job, start: int, games: int) -> Tally:
    began = time.perf_counter()
    index = None
    try:
        if isinstance(job.player, str):
            autoplay = Autoplay(_dealer(job), job.click, job.seed, PLAYERS[job.player])
            won = autoplay.play(start, games)
        elif job.batched:
            won = _play_together(job, job.player, start, games)
        else:
            begin, won = _starter(job), bytearray()
            for index in range(start, start + games):
                won.append(_play_alone(job, job.player, begin(index), index))
    except Exception as error:
        which = f"games {start} to {start + games - 1}" if index is None else f"game {index}"
        note = f"{_NOTE}{which} of seed {job.seed}"
        # A generator would turn it into a RuntimeError, without the note.
        if isinstance(error, StopIteration):
            failure = RuntimeError("the player raised StopIteration")
            _add_note(failure, note)
            raise failure.with_traceback(error.__traceback__) from error
        _add_note(error, note)
        raise
    return Tally(start, games, won.count(1), time.perf_counter() - began, won if job.keep else None)


def where_in_play(error: BaseException) -> str | None:
    """Which games were being played when this was raised. None if the executor raised it."""
    notes = map(str, getattr(error, "__notes__", ()))
    return next((note.removeprefix(_NOTE) for note in notes if note.startswith(_NOTE)), None)


def _add_note(error: Exception, note: str) -> None:
    """`add_note`, which Python 3.10 lacks. The error keeps its type, and the note is pickled."""
    vars(error).setdefault("__notes__", []).append(note)
    if sys.version_info < (3, 11) and [*map(type, error.args)] == [str]:
        BaseException.__init__(error, f"{error.args[0]} ({note})")  # Tracebacks show no notes.


def _dealer(job: Job) -> Dealer:
    return Dealer(job.level, job.first_click, job.no_guess, job.difficulty)


def _starter(job: Job) -> Callable[[int], Game | AssistedGame]:
    """Return a function from the index of a game to that game, after its first click."""
    if job.guesses_only:
        return Assistant(_dealer(job), job.click, job.seed).begin

    def begin(index: int) -> Game:
        game = Game(
            job.level,
            first_click=job.first_click,
            no_guess=job.no_guess,
            difficulty=job.difficulty,
            seed=job.seed,
            index=index,
        )
        game.reveal(job.click)
        return game

    return begin


def _play_alone(job: Job, player: OwnPlayer, game: Game | AssistedGame, index: int) -> bool:
    while game.status == "playing":
        _move(job, game, index, player(game.view, job.level.mines))
    return game.status == "won"


def _play_together(job: Job, player: OwnPlayer, start: int, count: int) -> bytearray:
    """Each call of the player gets the views of the games that go on, in order."""
    games = list(map(_starter(job), range(start, start + count)))
    going = list(enumerate(games, start))
    while going := [(index, game) for index, game in going if game.status == "playing"]:
        answer = player(np.array([game.view for _, game in going]), job.level.mines)
        for (index, game), cell in zip(going, _cells(answer, len(going)), strict=True):
            _move(job, game, index, cell)
    return bytearray(game.status == "won" for game in games)


def _cells(answer: Any, count: int) -> Sequence[CellLike]:
    cells = answer.tolist() if hasattr(answer, "tolist") else answer
    if not isinstance(cells, Sequence) or len(cells) != count:
        found = f"shape {tuple(answer.shape)}" if hasattr(answer, "shape") else f"{answer!r:.60}"
        raise ValueError(
            f"a batched player returns a (row, col) for each view, here of shape ({count}, 2), "
            f"not {found}"
        )
    return cells


def _move(job: Job, game: Game | AssistedGame, index: int, cell: CellLike) -> None:
    try:
        if not len(game.reveal(cell)):
            raise ValueError(f"cell ({cell[0]}, {cell[1]}) is already open")
    except (IndexError, TypeError, ValueError) as error:
        where = f"game {index} of seed {job.seed}"
        raise type(error)(f"the player made a bad move in {where}: {error}") from None
