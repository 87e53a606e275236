"""Plays many games, in pieces, on all cores or on the caller's executor."""

from __future__ import annotations

from collections.abc import Callable
from concurrent.futures import Executor
from typing import Protocol, SupportsIndex

from fastsweep._deal.kernel import Dealer
from fastsweep._model.integers import LAST, checked_integer, checked_seed
from fastsweep._model.level import LevelLike
from fastsweep._model.types import Cell, CellLike
from fastsweep._player.advice import tuning_of
from fastsweep._simulation.pieces import Job, Player, Tally
from fastsweep._simulation.result import Result, kept
from fastsweep._simulation.schedule import on_executor, on_threads, usable_cores


class Cluster(Protocol):
    """A Dask client. Its own `submit` gives futures of another kind."""

    def get_executor(self) -> Executor: ...


def simulate(
    level: LevelLike,
    games: SupportsIndex,
    *,
    player: Player = "best",
    click: CellLike | None = None,
    first_click: str = "safe",
    no_guess: bool = False,
    difficulty: str | None = None,
    seed: SupportsIndex | None = None,
    executor: Executor | Cluster | None = None,
    progress: Callable[[int], object] | None = None,
    guesses_only: bool = False,
    batched: bool = False,
    keep: bool = False,
) -> Result:
    """Play games 0 to `games` - 1 of a seed, and count the wins.

    Parameters
    ----------
    level : str or (rows, cols, mines)
    games : int
    player : str or callable
        A built-in player, "best", "deep" or "safest", or a function that gets
        (view, mines) and returns the cell to reveal. An error that it raises comes through with a
        note that names the game.
    click : (row, col), optional
        The first click of every game; by default the best known for the rule.
    first_click, no_guess, difficulty, seed
        As for `Game`.
    executor : concurrent.futures.Executor or distributed.Client, optional
        By default the built-in players run on all cores, and a function on the calling thread. The
        wins are the same wherever the games run. A piece that the executor loses is played again,
        up to three times.
    progress : callable, optional
        Is called with the number of games in each piece that ends.
    guesses_only : bool
        Open every certainly safe cell in compiled code, and call the function only where there is
        none.
    batched : bool
        Give the function a stack of views, (n, rows, cols), of games that go on. It returns a cell
        for each, (n, 2).
    keep : bool
        Record which games were won, for `Result.won` and `Result.compare`. It takes a byte a game.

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
    dealer = Dealer(level, first_click, no_guess, difficulty)
    games = checked_integer("games", games, 1, LAST)
    if not callable(player):
        tuning_of(player, "a function")
    if executor is not None and hasattr(executor, "get_executor"):
        executor = executor.get_executor()
    if executor is not None and not hasattr(executor, "submit"):
        raise TypeError(
            f"executor is a concurrent.futures.Executor or a Dask client, not {executor!r:.40}"
        )
    if progress is not None and not callable(progress):
        raise TypeError(f"progress is a function, such as a bar's update, not {progress!r:.40}")
    click = dealer.check(_best_click(dealer) if click is None else click)
    job = Job(
        dealer.level,
        dealer.first_click,
        dealer.no_guess,
        click,
        checked_seed(seed),
        player,
        bool(guesses_only),
        bool(batched) and callable(player),
        bool(keep),
        dealer.difficulty,
    )
    wins, won = 0, _room_for(games if keep else 0)

    def report(tally: Tally) -> None:
        nonlocal wins
        wins += tally.wins
        if tally.won is not None:
            won[tally.start : tally.start + tally.games] = tally.won
        if progress is not None:
            progress(tally.games)

    if executor is None:
        on_threads(job, games, 1 if callable(player) else usable_cores(), report)
    else:
        on_executor(job, games, executor, report)
    result = Result(games, wins, job.seed, click)
    return kept(result, job, bytes(won)) if keep else result


def _room_for(games: int) -> bytearray:
    try:
        return bytearray(games)
    except (MemoryError, OverflowError):
        raise MemoryError(f"there is no room to keep {games:,} games, at a byte each") from None


def _best_click(dealer: Dealer) -> Cell:
    """The first click that wins most often. docs/player.md has the measurements."""
    rows, cols, _ = dealer.level
    if dealer.rule.opens_an_area and not dealer.no_guess:
        inset = 3 if rows * cols > 256 else 2
        if min(rows, cols) > 2 * inset and dealer.level.mines <= rows * cols - 9:
            return inset, inset
    return 0, 0
