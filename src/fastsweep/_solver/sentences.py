"""A proof in sentences, as a teacher would put it."""

from __future__ import annotations

import itertools
from collections.abc import Collection, Iterator, Sequence
from typing import TYPE_CHECKING

import numpy as np

from fastsweep._model.types import Cell, View
from fastsweep._model.view import FLAG
from fastsweep._solver.arguments import (
    MOST_COMPARED,
    Comparison,
    Demand,
    Refutation,
    are_apart,
    cells_of,
    comparisons,
    consequences,
    needs_of,
    shortest_refutation,
)
from fastsweep._solver.phrases import claim, counted, joined, listed, sentence, spelt, state

if TYPE_CHECKING:
    from fastsweep._solver.proof import Proof

MOST_NAMED = 6  # numbers in one list
MOST_ARGUED = 10  # numbers in a step; a larger one is summed up
MOST_TOLD = 5  # single numbers in a row, of those that lead up to the mine count


def paragraphs(proof: Proof) -> Iterator[str]:
    """One for each step, but a long run of single numbers before the mine count is summed up."""
    known: dict[Cell, bool] = {}
    left = proof.mines - int(np.count_nonzero(proof.view < FLAG))
    counting = max((i for i, step in enumerate(proof.steps) if step.uses_mine_count), default=0)
    for is_routine, group in itertools.groupby(
        enumerate(proof.steps),
        lambda it: it[0] < counting and len(it[1].numbers) == 1 and not it[1].uses_mine_count,
    ):
        run = [step for _, step in group]
        is_summed_up = is_routine and len(run) > MOST_TOLD
        if is_summed_up:
            yield sentence(_routine(run))
        for step in run:
            if not is_summed_up:
                demands = [_demand(proof.view, cell).given(known) for cell in step.numbers]
                if step.uses_mine_count:
                    parts = _by_count(proof, step, demands, left)
                else:
                    parts = _by_numbers(step, demands, proof.cell)
                yield " ".join(map(sentence, parts))
            known |= _settled(step)
            left -= len(step.certain_mines)


def _settled(step: Proof.Step) -> dict[Cell, bool]:
    return dict.fromkeys(step.certain_mines, True) | dict.fromkeys(step.safe, False)


def _demand(view: View, cell: Cell) -> Demand:
    rows, cols = (
        range(max(at - 1, 0), min(at + 2, side)) for at, side in zip(cell, view.shape, strict=True)
    )
    closed = frozenset(near for near in itertools.product(rows, cols) if view[near] < 0)
    shown = int(view[cell])
    return Demand(cell, shown, closed, shown).given({it: True for it in closed if view[it] < FLAG})


def _routine(steps: Sequence[Proof.Step]) -> str:
    mines, safe = sum(len(it.certain_mines) for it in steps), sum(len(it.safe) for it in steps)
    found = [counted(n, noun) for n, noun in ((mines, "mine"), (safe, "safe cell")) if n]
    return f"taken one at a time, {counted(len(steps), 'number')} give away {joined(found)}"


def _names(demands: Sequence[Demand]) -> str:
    names = [f"the {it.shown or 'blank'} at {it.cell}" for it in demands]
    if len(names) <= MOST_NAMED:
        return joined(names)
    return f"{counted(len(names), 'number')} from {names[0]} to {names[-1]}"


def _still_needed(demands: Sequence[Demand]) -> Iterator[str]:
    """Where a number has some of its mines already, say how many it lacks."""
    parts = [f"{_names([it])} needs {spelt(it.needs)} more" for it in demands if it.found]
    if parts:
        found = frozenset().union(*(it.found for it in demands))
        known = "the mines found so far"
        if len(found) <= 3:
            known = f"the mine{'s' * (len(found) > 1)} at {listed(found)}"
        yield f"given {known}, {joined(parts)}"


def _places(demands: Sequence[Demand]) -> str:
    """Say where each number has the mines that it lacks."""
    parts = []
    for it in demands:
        mines = f"its {'last ' * bool(it.found)}"
        if it.needs == 1:
            mines += f"mine in {listed(it.cells, 'or')}"
        else:
            mines += f"{spelt(it.needs)} mines among {listed(it.cells)}"
        parts.append(f"{_names([it])} has {mines}")
    return ", and ".join(parts) if len(parts) < 3 else "; ".join(parts)


def _by_numbers(step: Proof.Step, demands: Sequence[Demand], focus: Cell) -> Iterator[str]:
    """Argue for some of the cells. Those that are left mostly follow from them."""
    if len(demands) == 1:
        yield _single(demands[0])
        return
    settled, argued = _settled(step), {}
    if len(demands) <= MOST_COMPARED and (it := next(comparisons(demands, len(demands)), None)):
        yield from _still_needed(demands)
        yield from _compared(it)
        argued = it.settled
    elif len(demands) <= MOST_ARGUED and (refutation := shortest_refutation(demands, settled)):
        yield from _still_needed(demands)
        yield from _refuted(refutation)
        argued = {refutation.cell: refutation.is_mine}
    for link in consequences(demands, argued) if argued else ():
        yield f"then, by {_names(link.rich + link.poor)}, {claim(link.safe, link.mines)}"
        argued |= link.settled
    rest = [[it for it in cells if it not in argued] for cells in (step.safe, step.certain_mines)]
    if not argued:
        yield f"take {_names(demands)} together"
        yield f"in every way to satisfy them all, {claim(*rest, focus=focus)}"
    elif any(rest):
        yield f"the same numbers also show that {claim(*rest, focus=focus)}"


def _single(it: Demand) -> str:
    name = _names([it])
    if not it.shown:
        return f"{name} has no mine beside it, so {claim(it.cells, ())}"
    if not it.needs:
        mines = {1: "its mine", 2: "both its mines"}.get(it.shown, f"its {spelt(it.shown)} mines")
        return f"{name} already has {mines} at {listed(it.found)}, so {claim(it.cells, ())}"
    if it.found:
        reason = (
            f"{name} needs {counted(it.needs, 'mine')} besides {listed(it.found)}, "
            f"and has only {counted(it.needs, 'cell')} left"
        )
    else:
        other = "other " * bool(it.cleared)
        reason = f"{name} has only {counted(it.needs, other + 'hidden neighbour')}"
    given = f"with {listed(it.cleared)} safe, " if it.cleared else ""
    return f"{given}{reason}, so {claim((), it.cells)}"


def _compared(it: Comparison) -> Iterator[str]:
    rich, poor = it
    if not it.mines:
        yield _places(rich)
        need = f", which need just {spelt(needs_of(poor))} between them" * (len(poor) > 1)
        yield f"those are beside {_beside(poor)}{need}, so {_others(poor, it.safe, False)}"
    elif not it.safe:
        yield _places(poor)
        short = f"leave {'it' if len(rich) == 1 else 'the two'} {counted(len(it.mines), 'mine')}"
        conclusion = _others(rich, it.mines, True)
        yield f"those are beside {_beside(rich)} and {short} short, so {conclusion}"
    else:
        shared, most = cells_of(rich) & cells_of(poor), needs_of(poor)
        allows = "allows" if len(poor) == 1 else "allow"
        yield f"{_names(poor)} {allows} at most {counted(most, 'mine')} in {listed(shared)}"
        needs, has = ("needs", "has") if len(rich) == 1 else ("together need", "have")
        yield (
            f"{_names(rich)} {needs} {spelt(needs_of(rich))} and {has} only "
            f"{counted(len(it.mines), 'other cell')}, so {claim((), it.mines)}"
        )
        lacks = "other mine is" if most == 1 else f"other {spelt(most)} are"
        conclusion = claim(it.safe, ())
        yield f"the {lacks} in the shared cells, which fills {_names(poor)}, so {conclusion}"


def _beside(side: Sequence[Demand]) -> str:
    return joined((_names([it]) for it in side), "or")


def _others(side: Sequence[Demand], cells: Collection[Cell], is_mine: bool) -> str:
    """Say what the cells are that one side has to itself."""
    subject = listed(cells)
    if len(side) == 1 and not (side[0].found or side[0].cleared):
        subject = f"its other cell{'s' * (len(cells) > 1)}, {subject},"
    return f"{subject} {state(len(cells), is_mine)}"


def _refuted(it: Refutation) -> Iterator[str]:
    yield f"suppose that {it.cell} were {'safe' if it.is_mine else 'a mine'}"
    *links, end = it.chain
    for i, link in enumerate(links):
        used = frozenset().union(
            *(d.found | d.cleared for later in it.chain[i + 1 :] for d in later.rich + later.poor)
        )
        if link.settled.keys() & used:
            found = claim(link.safe & used, link.mines & used, supposed=True)
            yield f"by {_names(link.rich + link.poor)}, {found}"
    if end.rich and end.poor:
        trouble = f"{_names(end.rich)} would need more mines than {_names(end.poor)} allows"
    elif end.rich:
        trouble = f"{_names(end.rich)} would have too few cells left for its mines"
    else:
        trouble = f"{_names(end.poor)} would have too many mines"
    yield f"but then {trouble}"
    yield f"so {it.cell} {state(1, it.is_mine)}"


def _by_count(
    proof: Proof, step: Proof.Step, demands: Sequence[Demand], left: int
) -> Iterator[str]:
    conclusion = claim(step.safe, step.certain_mines, focus=proof.cell)
    if not left:
        found = {0: "the board has no mines", 1: "the board's one mine is found"}
        found[2] = "both the board's mines are found"
        reason = found.get(proof.mines, f"all {spelt(proof.mines)} mines are found")
        yield f"{reason}, so {conclusion}"
        return
    stock = f"{counted(left, 'mine')} {'is' if left == 1 else 'are'} left"
    if left == proof.mines:
        stock = f"the board has {counted(left, 'mine')}"
    if not demands:
        yield f"{stock}, and only {counted(left, 'cell')} can hold one, so {conclusion}"
        return
    yield stock
    if not are_apart(demands):
        yield f"take {'it' if left == 1 else 'them'} together with {_names(demands)}"
        yield f"in every way to satisfy all of these, {conclusion}"
        return
    if len(demands) <= 3:
        yield from _still_needed(demands)
        yield _places(demands)
    else:
        held = spelt(needs_of(demands))
        yield f"{_names(demands)} share no unsettled cell, and need {held} of them in all"
    if step.safe:
        yield f"that leaves no mine for any other cell, so {conclusion}"
    else:
        others = len(step.certain_mines)
        yield (
            f"that leaves {counted(others, 'mine')} and only {counted(others, 'other cell')}, "
            f"so {conclusion}"
        )
