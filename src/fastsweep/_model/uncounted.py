"""What is known of the mines where their total is not."""

import numbers
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, SupportsIndex, TypeAlias

from fastsweep._moved import public

EDGES = ("top", "bottom", "left", "right")  # prior.pxd has a bit for each, in this order
LEAST_DENSITY = 1e-9  # so that the weight of eight cells stays within one step of a `Wide`


@public
@dataclass(frozen=True, init=False)
class Uncounted:
    """Stands for `mines` where the total is unknown, or the view is only a part of a board.

    `mines=None` is short for `Uncounted()`. Which cells are certain does not depend on `density`.

    Parameters
    ----------
    density : float
        The chance of a mine on each cell, before any number is seen.
    cut : iterable of {"top", "bottom", "left", "right"}
        The edges past which the board goes on, unseen. The others are walls.

    Examples
    --------
    >>> view = [[1, 2, 1], [-1, -1, -1], [-1, -1, -1]]
    >>> fs.mine_probabilities(view, None)[1:].tolist()
    [[1.0, 0.0, 1.0], [0.2, 0.2, 0.2]]
    >>> print(fs.mine_probabilities([[1, -1]], fs.Uncounted(cut=["left"]))[0, 1])
    0.5
    """

    density: float
    cut: tuple[str, ...]

    def __init__(self, density: float = 0.2, cut: Iterable[str] = ()) -> None:
        object.__setattr__(self, "density", _checked_density(density))
        object.__setattr__(self, "cut", _checked_edges(cut))


MinesLike: TypeAlias = SupportsIndex | Uncounted | None
Mines: TypeAlias = MinesLike | Sequence[MinesLike]  # for a stack, one for each view


def cut_edges(mines: object) -> tuple[str, ...]:
    """A board with a total is whole."""
    return mines.cut if isinstance(mines, Uncounted) else ()


def _checked_density(density: Any) -> float:
    if isinstance(density, bool) or not isinstance(density, numbers.Real):
        raise TypeError(f"density is a chance, such as 0.2, not {density!r:.40}")
    if not LEAST_DENSITY <= density <= 1 - LEAST_DENSITY:  # type: ignore[operator]
        raise ValueError(
            f"density is a chance between 0 and 1, at least {LEAST_DENSITY} from each, "
            f"not {density!r:.40}"
        )
    return float(density)


def _checked_edges(cut: Any) -> tuple[str, ...]:
    """One string may name them all, as in "top, left"."""
    if isinstance(cut, str):
        cut = cut.replace(",", " ").split()
    elif not isinstance(cut, Iterable):
        raise TypeError(f'cut is a list of edges, such as ["top", "left"], not {cut!r:.40}')
    named = set()
    for edge in cut:
        if not isinstance(edge, str) or edge.lower() not in EDGES:
            raise ValueError(f"an edge is one of {', '.join(EDGES)}, not {edge!r:.40}")
        named.add(edge.lower())
    return tuple(edge for edge in EDGES if edge in named)


UNCOUNTED = Uncounted()  # what None stands for
