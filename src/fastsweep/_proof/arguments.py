"""The argument inside a step of a proof: how a person would get from its numbers to its cells.

The prover says only that they follow. Nearly always, a comparison of two sides shows it, or a
supposition that leads to a contradiction. sentences.py puts these into words.
"""

from __future__ import annotations

import itertools
from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import NamedTuple

from fastsweep._model.types import Cell

MOST_COMPARED = 4  # numbers; with more, a comparison is no easier to follow than a supposition
MOST_ARGUED = 8  # numbers; with more, a supposition is too hard to follow as well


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
        cells, needs = self.cells - mines - safe, self.needs - len(mines)
        return Demand(self.cell, self.shown, cells, needs, self.found | mines, self.cleared | safe)


Side = tuple[Demand, ...]


def cells_of(side: Sequence[Demand]) -> frozenset[Cell]:
    return frozenset().union(*(demand.cells for demand in side))


def found_by(side: Sequence[Demand]) -> frozenset[Cell]:
    return frozenset().union(*(demand.found for demand in side))


def needs_of(side: Sequence[Demand]) -> int:
    return sum(demand.needs for demand in side)


def are_apart(side: Sequence[Demand]) -> bool:
    return len(cells_of(side)) == sum(len(demand.cells) for demand in side)


class Comparison(NamedTuple):
    """Two sides, each of numbers that share no cell. One side may be empty.

    `rich` can get at most all of `poor`'s mines from the shared cells, plus one from each cell of
    its own. `shortfall` is how many more than that it needs. At 0, its own cells are mines and
    those of `poor` are safe. Above 0, no layout fits.
    """

    rich: Side
    poor: Side

    @property
    def numbers(self) -> Side:
        return self.rich + self.poor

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


class Refutation(NamedTuple):
    """Why a cell is what it is: the opposite leads along this chain to a contradiction."""

    cell: Cell
    is_mine: bool
    chain: list[Comparison]

    @property
    def settled(self) -> dict[Cell, bool]:
        return {self.cell: self.is_mine}


def refutation(demands: Sequence[Demand], cell: Cell, is_mine: bool) -> Refutation | None:
    """Suppose the opposite, and go on from there by one or two numbers at a time."""
    chain: list[Comparison] = []
    known = {cell: not is_mine}
    while known:
        demands = [demand.given(known) for demand in demands]
        broken = (it for it in comparisons(demands, 1) if it.shortfall)
        link = next(itertools.chain(broken, comparisons(demands, 2)), None)
        if link is None:
            return None
        chain.append(link)
        known = link.settled
    return Refutation(cell, is_mine, chain)


def argument(
    demands: Sequence[Demand], settled: Mapping[Cell, bool], wanted: Collection[Cell]
) -> Comparison | Refutation | None:
    """The plainest argument for some of the settled cells, or None if there is no short one."""
    if len(demands) > MOST_ARGUED:
        return None
    refutations = (refutation(demands, *it) for it in settled.items())
    return next(comparisons(demands, MOST_COMPARED), None) or min(
        filter(None, refutations),
        key=lambda it: (it.cell not in wanted, sum(len(link.numbers) ** 2 for link in it.chain)),
        default=None,
    )
