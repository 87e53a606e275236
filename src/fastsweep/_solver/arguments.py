"""The argument inside a step of a proof: how a person would get from its numbers to its cells.

The prover says only that they follow. Nearly always, a comparison of two sides shows it, or a
supposition that leads to a contradiction. sentences.py puts these into words.
"""

from __future__ import annotations

import itertools
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from fastsweep._model.types import Cell

MOST_COMPARED = 4  # numbers; with more, a comparison is no easier to follow than a supposition


class Demand(NamedTuple):
    """What an open number says of the cells round it that are not settled."""

    cell: Cell
    shown: int
    cells: frozenset[Cell]
    needs: int
    found: frozenset[Cell] = frozenset()  # its mines that are known
    cleared: frozenset[Cell] = frozenset()  # its hidden cells that are known to be safe

    def given(self, known: Mapping[Cell, bool]) -> Demand:
        """The same number, once these cells are known to be mines (True) or safe."""
        mines = {cell for cell in self.cells if known.get(cell) is True}
        safe = {cell for cell in self.cells if known.get(cell) is False}
        return self._replace(
            cells=self.cells - mines - safe,
            needs=self.needs - len(mines),
            found=self.found | mines,
            cleared=self.cleared | safe,
        )


Side = tuple[Demand, ...]


def cells_of(side: Sequence[Demand]) -> frozenset[Cell]:
    return frozenset().union(*(demand.cells for demand in side))


def needs_of(side: Sequence[Demand]) -> int:
    return sum(demand.needs for demand in side)


def are_apart(side: Sequence[Demand]) -> bool:
    return len(cells_of(side)) == sum(len(demand.cells) for demand in side)


class Comparison(NamedTuple):
    """Two sides, each of numbers that share no cell. One side may be empty.

    `shortfall` is how many more mines `rich` needs than `poor` can give it and its own cells can
    hold. At 0, its own cells are mines and those of `poor` are safe. Above 0, no layout fits.
    """

    rich: Side
    poor: Side

    @property
    def mines(self) -> frozenset[Cell]:
        return cells_of(self.rich) - cells_of(self.poor)

    @property
    def safe(self) -> frozenset[Cell]:
        return cells_of(self.poor) - cells_of(self.rich)

    @property
    def shortfall(self) -> int:
        return needs_of(self.rich) - needs_of(self.poor) - len(self.mines)

    @property
    def settled(self) -> dict[Cell, bool]:
        if self.shortfall:
            return {}
        return dict.fromkeys(self.mines, True) | dict.fromkeys(self.safe, False)


def comparisons(demands: Sequence[Demand], most: int) -> Iterator[Comparison]:
    """Those of at most so many numbers that settle a cell or cannot be met, the smallest first."""
    for size in range(1, most + 1):
        for chosen in itertools.combinations(demands, size):
            for is_rich in itertools.product((False, True), repeat=size):
                rich = tuple(itertools.compress(chosen, is_rich))
                it = Comparison(rich, tuple(demand for demand in chosen if demand not in rich))
                if (it.shortfall > 0 or it.settled) and all(map(are_apart, it)):
                    yield it


def consequences(demands: Sequence[Demand], known: Mapping[Cell, bool]) -> list[Comparison]:
    """What follows from some cells by one or two numbers at a time, up to any contradiction."""
    chain: list[Comparison] = []
    while True:
        demands = [demand.given(known) for demand in demands]
        broken = (it for it in comparisons(demands, 1) if it.shortfall)
        link = next(itertools.chain(broken, comparisons(demands, 2)), None)
        if link is None:
            return chain
        chain.append(link)
        if link.shortfall:
            return chain
        known = link.settled


class Refutation(NamedTuple):
    """Why a cell is what it is: the opposite leads along this chain to a contradiction."""

    cell: Cell
    is_mine: bool
    chain: list[Comparison]


def shortest_refutation(
    demands: Sequence[Demand], settled: Mapping[Cell, bool]
) -> Refutation | None:
    tried = (
        Refutation(cell, is_mine, consequences(demands, {cell: not is_mine}))
        for cell, is_mine in settled.items()
    )
    return min(
        (it for it in tried if it.chain and it.chain[-1].shortfall),
        key=lambda it: sum(len(link.rich + link.poor) ** 2 for link in it.chain),
        default=None,
    )
