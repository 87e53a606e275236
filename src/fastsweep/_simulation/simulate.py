"""Plays many games, in pieces, on all cores or on the caller's executor."""

from __future__ import annotations

import math
import os
from collections.abc import Callable, Generator
from concurrent.futures import FIRST_COMPLETED, Executor, Future, ThreadPoolExecutor, wait
from contextlib import closing
from dataclasses import dataclass
from functools import partial
from typing import SupportsIndex

from fastsweep._core.interrupts import Stop
from fastsweep._deal.dealer import Dealer
from fastsweep._model.level import LevelLike, checked_integer
from fastsweep._model.public import PublicModule
from fastsweep._model.seeds import LAST, checked_seed
from fastsweep._model.types import Cell, CellLike
from fastsweep._player.tuning import PLAYERS
from fastsweep._simulation.pieces import Job, Player, Tally, play_piece

Z_95 = 1.959963984540054
PIECE_SECONDS = 0.2  # long enough to hide a scheduler's overhead, short enough for Ctrl-C
MOST_IN_A_PIECE = 50_000
PIECES_IN_FLIGHT = 256  # on an executor of unknown size


@dataclass(frozen=True)
class Result:
    """The outcome of `simulate`. Game i was `Game(level, seed=seed, index=i)`, begun at `click`."""

    __module__ = PublicModule(__name__)

    games: int
    wins: int
    seed: int
    click: Cell

    @property
    def win_rate(self) -> float:
        return self.wins / self.games

    @property
    def interval(self) -> tuple[float, float]:
        """The 95% Wilson interval of the win rate."""
        losses, square = self.games - self.wins, Z_95**2
        reach = Z_95 * math.sqrt(self.wins * losses / self.games + square / 4)
        low, high = ((self.wins + square / 2 + s * reach) / (self.games + square) for s in (-1, 1))
        return low if self.wins else 0.0, high if losses else 1.0

    def __str__(self) -> str:
        low, high = self.interval
        return (
            f"won {self.wins:,} of {self.games:,} games: {self.win_rate:.2%} "
            f"(95% interval {low:.2%} to {high:.2%})"
        )


def simulate(
    level: LevelLike,
    games: SupportsIndex,
    *,
    player: Player = "best",
    click: CellLike | None = None,
    first_click: str = "safe",
    no_guess: bool = False,
    seed: SupportsIndex | None = None,
    executor: Executor | None = None,
    progress: Callable[[int], object] | None = None,
) -> Result:
    """Play games 0 to `games` - 1 of a seed, and count the wins.

    `player` is "best", "safest", or a function from (view, mines) to the cell to reveal. Every
    game begins at `click`, by default the best known for the rule. The built-in players run on all
    cores and a function on the calling thread, unless an `executor` is given; the wins are the
    same either way. `progress` is called with the number of games in each piece that ends.
    """
    dealer = Dealer(level, first_click, no_guess)
    games = checked_integer("games", games, 1, LAST)
    if not callable(player) and not (isinstance(player, str) and player in PLAYERS):
        raise ValueError(f"player is {', '.join(map(repr, PLAYERS))} or a function, not {player!r}")
    if executor is not None and not hasattr(executor, "submit"):
        raise TypeError(f"executor is a concurrent.futures.Executor or None, not {executor!r:.40}")
    if progress is not None and not callable(progress):
        raise TypeError(f"progress is a function, such as a bar's update, not {progress!r:.40}")
    click = dealer.check(_best_click(dealer) if click is None else click)
    job = Job(dealer.level, dealer.first_click, dealer.no_guess, click, checked_seed(seed), player)
    if executor is not None:
        tallies = _on_executor(partial(play_piece, job), games, executor, PIECES_IN_FLIGHT)
    else:
        tallies = _on_this_thread(job, games) if callable(player) else _on_all_cores(job, games)
    wins = 0
    with closing(tallies):
        for tally in tallies:
            wins += tally.wins
            if progress is not None:
                progress(tally.games)
    return Result(games, wins, job.seed, click)


def _best_click(dealer: Dealer) -> Cell:
    """docs/player.md has the evidence."""
    rows, cols, _ = dealer.level
    if dealer.first_click == "opening" and not dealer.no_guess:
        inset = 3 if rows * cols > 256 else 2
        if min(rows, cols) > 2 * inset and dealer.level.mines <= rows * cols - 9:
            return inset, inset
    return 0, 0


def _next_size(last: Tally) -> int:
    fitting = PIECE_SECONDS * last.games / max(last.seconds, 1e-6)
    return max(min(int(fitting), 16 * last.games, MOST_IN_A_PIECE), 1)


def _on_this_thread(job: Job, games: int) -> Generator[Tally]:
    start, size = 0, 1
    while start < games:
        yield (tally := play_piece(job, start, min(size, games - start)))
        start, size = start + tally.games, _next_size(tally)


def _on_all_cores(job: Job, games: int) -> Generator[Tally]:
    affinity = getattr(os, "sched_getaffinity", None)
    cores = len(affinity(0)) if affinity else os.cpu_count() or 1
    stop = Stop()
    with ThreadPoolExecutor(cores) as pool:
        try:
            yield from _on_executor(partial(stop.run, play_piece, job), games, pool, 2 * cores)
        finally:
            stop.set()


def _on_executor(
    play: Callable[[int, int], Tally], games: int, executor: Executor, most_in_flight: int
) -> Generator[Tally]:
    """Keep a bounded number of pieces going. Few go at first, until their speed is known."""
    start, size, in_flight = 0, 1, 2
    pending: set[Future[Tally]] = set()
    try:
        while start < games or pending:
            while start < games and len(pending) < in_flight:
                count = min(size, -((start - games) // 4))  # smaller at the end, to share it out
                pending.add(executor.submit(play, start, count))
                start += count
            # With a time-out, since on some systems Ctrl-C cannot break a wait without one.
            done, pending = wait(pending, 1, FIRST_COMPLETED)
            for future in done:
                yield (tally := future.result())
                size, in_flight = _next_size(tally), min(2 * in_flight, most_in_flight)
    finally:
        for future in pending:
            future.cancel()
