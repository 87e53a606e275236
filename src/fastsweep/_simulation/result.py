"""The outcome of a simulation, and how two of them compare."""

import math
from dataclasses import dataclass
from typing import ClassVar

import numpy as np
from numpy.typing import NDArray

from fastsweep._model.first_click import RULES
from fastsweep._model.types import Cell
from fastsweep._moved import public
from fastsweep._simulation.pieces import Job

Z_95 = 1.959963984540054


@public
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
    won : bool array or None
        Which games were won, if they were played with `keep=True`.

    Examples
    --------
    >>> result = fs.Result(games=1000, wins=411, seed=1, click=(0, 0))
    >>> result.win_rate
    0.411
    >>> print(result)
    won 411 of 1,000 games: 41.10% (95% interval 38.09% to 44.18%)
    """

    games: int
    wins: int
    seed: int
    click: Cell

    # Set by `kept`. Not a dataclass field, so the constructor, `==`, `hash` and `repr` skip it.
    _kept: ClassVar[tuple[bytes, dict[str, object]] | None] = None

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

    @property
    def won(self) -> NDArray[np.bool_] | None:
        """Which games were won, in order and read-only; None without `keep=True`."""
        return None if self._kept is None else np.frombuffer(self._kept[0], np.bool_)

    def compare(self, other: "Result") -> tuple[float, float, float]:
        """Return this win rate less another's on the same games, with a paired 95% interval.

        The interval is the adjusted Wald interval of Bonett and Price.

        Parameters
        ----------
        other : Result
            Both were played with `keep=True`.

        Returns
        -------
        (difference, low, high)

        Raises
        ------
        ValueError
            If the games differ: in level, `first_click`, `no_guess`, `difficulty`, seed or number,
            or in `click` under any rule but "any", since the deal depends on the click.

        Examples
        --------
        >>> ours = fs.simulate((4, 4, 2), 200, player="safest", seed=1, keep=True)
        >>> def first_hidden(view, mines):
        ...     return np.argwhere(view == fs.HIDDEN)[0]
        >>> naive = fs.simulate((4, 4, 2), 200, player=first_hidden, seed=1, keep=True)
        >>> [round(share, 2) for share in ours.compare(naive)]
        [0.89, 0.83, 0.93]
        """
        if not isinstance(other, Result):
            raise TypeError(f"a result is compared with another Result, not {other!r:.40}")
        if self._kept is None or other._kept is None:
            raise ValueError("compare needs each game's outcome; play both runs with keep=True")
        (won, ours), (rival_won, theirs) = self._kept, other._kept
        for name in ours | theirs:  # 1.1 kept no difficulty
            if ours.get(name) != theirs.get(name):
                raise ValueError(
                    f"the runs are on different games: {name} is {ours.get(name)!r} in one "
                    f"and {theirs.get(name)!r} in the other"
                )
        split = np.count_nonzero(np.frombuffer(won, np.bool_) ^ np.frombuffer(rival_won, np.bool_))
        # As if there were two more games, and each player alone had won one of them.
        lead, games = self.wins - other.wins, self.games + 2
        reach = Z_95 * math.sqrt(int(split) + 2 - lead**2 / games)
        return (
            lead / self.games,
            max((lead - reach) / games, -1.0),
            min((lead + reach) / games, 1.0),
        )

    def __str__(self) -> str:
        low, high = self.interval
        return (
            f"won {self.wins:,} of {self.games:,} games: {self.win_rate:.2%} "
            f"(95% interval {low:.2%} to {high:.2%})"
        )


def kept(result: Result, job: Job, won: bytes) -> Result:
    """Attach each game's outcome to a new result, with the settings that `compare` must match."""
    settings = {
        "level": tuple(job.level),
        "first_click": job.first_click,
        "no_guess": job.no_guess,
        "difficulty": job.difficulty,
        "seed": job.seed,
        "games": result.games,
        "click": job.click if RULES[job.first_click].is_safe else None,
    }
    vars(result)["_kept"] = won, settings
    return result
