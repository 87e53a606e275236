"""Plays many games, in pieces, on all cores or on the caller's executor."""

from __future__ import annotations

import math
from collections.abc import Callable
from concurrent.futures import Executor
from contextlib import closing
from dataclasses import dataclass
from typing import Protocol, SupportsIndex

from fastsweep._deal.dealer import Dealer
from fastsweep._model.level import LevelLike, checked_integer
from fastsweep._model.public import PublicModule
from fastsweep._model.seeds import LAST, checked_seed
from fastsweep._model.types import Cell, CellLike
from fastsweep._player.tuning import PLAYERS
from fastsweep._simulation.pieces import Job, Player
from fastsweep._simulation.schedule import on_all_cores, on_executor, on_this_thread

Z_95 = 1.959963984540054


class Cluster(Protocol):
    """A Dask client. Its own `submit` gives futures of another kind."""

    def get_executor(self) -> Executor: ...


@dataclass(frozen=True)
class Result:
    """The outcome of `simulate`. Game i was `Game(level, seed=seed, index=i)`, begun at `click`.

    Attributes
    ----------
    games, wins : int
        How many games were played, and how many won.
    seed : int
        The seed that was given or drawn.
    click : (row, col)
        The first click of every game.
    win_rate : float
    interval : (float, float)
        The 95% Wilson interval of the win rate.

    Examples
    --------
    >>> result = fs.Result(games=1000, wins=411, seed=1, click=(0, 0))
    >>> result.win_rate
    0.411
    >>> print(result)
    won 411 of 1,000 games: 41.10% (95% interval 38.09% to 44.18%)
    """

    __module__ = PublicModule(__name__)

    games: int
    wins: int
    seed: int
    click: Cell

    @property
    def win_rate(self) -> float:
        """The share of the games that were won."""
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
    executor: Executor | Cluster | None = None,
    progress: Callable[[int], object] | None = None,
) -> Result:
    """Play games 0 to `games` - 1 of a seed, and count the wins.

    Parameters
    ----------
    level : str or (rows, cols, mines)
    games : int
    player : {"best", "safest"} or callable
        A function gets (view, mines), and returns the cell to reveal. An error that it raises comes
        through with a note that names the game.
    click : (row, col), optional
        The first click of every game; by default the best known for the rule.
    first_click, no_guess, seed
        As for `Game`.
    executor : concurrent.futures.Executor or distributed.Client, optional
        By default the built-in players run on all cores, and a function on the calling thread. The
        wins are the same wherever the games run. A piece that the executor loses is played again,
        up to three times.
    progress : callable, optional
        Is called with the number of games in each piece that ends.

    Returns
    -------
    Result

    Examples
    --------
    >>> fs.simulate("beginner", 1000, player="safest", seed=1).wins
    909
    >>> def first_hidden(view, mines):
    ...     return np.argwhere(view == fs.HIDDEN)[0]
    >>> fs.simulate((4, 4, 2), 200, player=first_hidden, seed=1).wins
    16
    """
    dealer = Dealer(level, first_click, no_guess)
    games = checked_integer("games", games, 1, LAST)
    if not callable(player) and not (isinstance(player, str) and player in PLAYERS):
        raise ValueError(f"player is {', '.join(map(repr, PLAYERS))} or a function, not {player!r}")
    if executor is not None and hasattr(executor, "get_executor"):
        executor = executor.get_executor()
    if executor is not None and not hasattr(executor, "submit"):
        raise TypeError(
            f"executor is a concurrent.futures.Executor or a Dask client, not {executor!r:.40}"
        )
    if progress is not None and not callable(progress):
        raise TypeError(f"progress is a function, such as a bar's update, not {progress!r:.40}")
    click = dealer.check(_best_click(dealer) if click is None else click)
    job = Job(dealer.level, dealer.first_click, dealer.no_guess, click, checked_seed(seed), player)
    if executor is not None:
        tallies = on_executor(job, games, executor)
    else:
        tallies = on_this_thread(job, games) if callable(player) else on_all_cores(job, games)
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
