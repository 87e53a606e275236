"""A proof in sentences, as a teacher would put it."""

from __future__ import annotations

import itertools
from collections.abc import Collection, Iterator, Sequence

import numpy as np

from fastsweep._model.types import Cell, View
from fastsweep._model.uncounted import EDGES, Uncounted
from fastsweep._model.view import FLAG, HIDDEN, VOID, shows_mine
from fastsweep._model.wording import joined
from fastsweep._proof.arguments import (
    Comparison,
    Demand,
    Refutation,
    are_apart,
    argument,
    cells_of,
    found_by,
    needs_of,
)
from fastsweep._proof.phrases import claim, counted, listed, mines_at, sentence, spelt, state
from fastsweep._proof.step import Step

MOST_NAMED = 8  # numbers in one list
MOST_PLACED = 3  # numbers whose cells are listed, beside the mine count
MOST_TOLD = 5  # single numbers in a row, of those that lead up to the mine count


def paragraphs(
    view: View, mines: int | Uncounted, proved: Cell, steps: Sequence[Step]
) -> Iterator[str]:
    """One for each step, but a long run of single numbers before the mine count is summed up.

    If the numbers touch unseen cells, a first paragraph says so.
    """
    cut, total = (mines.cut, 0) if isinstance(mines, Uncounted) else ((), mines)
    cited = {number for step in steps for number in step.numbers}
    shown = {number: _shown_round(number, view, cut) for number in cited}
    closed = {
        number: frozenset(cell for cell, it in near.items() if VOID < it < 0)
        for number, near in shown.items()
    }
    if unseen := {it for near in shown.values() for it in near if _edges_passed(it, view)}:
        yield sentence(_unseen(unseen, view))
    last_use = {
        cell: i for i, step in enumerate(steps) for it in step.numbers for cell in closed[it]
    } | {proved: len(steps)}
    counting = max((i for i, step in enumerate(steps) if step.uses_mine_count), default=0)
    known = {cell: True for near in shown.values() for cell, it in near.items() if VOID < it < FLAG}
    left = total - int(np.count_nonzero(shows_mine(view)))

    def is_routine(i: int) -> bool:
        return i < counting and len(steps[i].numbers) == 1 and not steps[i].uses_mine_count

    for routine, indices in itertools.groupby(range(len(steps)), is_routine):
        run = {i: steps[i] for i in indices}
        is_summed_up = routine and len(run) > MOST_TOLD
        if is_summed_up:
            yield sentence(_summed_up(run.values()))
        for i, step in run.items():
            settled = dict.fromkeys(step.certain_mines, True) | dict.fromkeys(step.safe, False)
            if not is_summed_up:
                demands = [
                    Demand(it, int(view[it]), closed[it], int(view[it])).given(known)
                    for it in step.numbers
                ]
                wanted = {cell for cell in settled if last_use.get(cell, i) > i}
                if step.uses_mine_count:
                    parts = _by_count(step, demands, wanted, left, total)
                else:
                    parts = _by_numbers(demands, settled, wanted or settled)
                yield " ".join(map(sentence, parts))
            known |= settled
            left -= len(step.certain_mines)


def _edges_passed(cell: Cell, view: View) -> set[str]:
    (row, col), (rows, cols) = cell, view.shape
    return set(itertools.compress(EDGES, (row < 0, row >= rows, col < 0, col >= cols)))


def _shown_round(number: Cell, view: View, cut: Collection[str]) -> dict[Cell, int]:
    """What the cells of a 3x3 block show. Those past a cut edge are hidden."""
    row, col = number
    block = itertools.product(range(row - 1, row + 2), range(col - 1, col + 2))
    return {
        cell: HIDDEN if edges else int(view[cell])
        for cell in block
        if (edges := _edges_passed(cell, view)).issubset(cut)
    }


def _unseen(cells: Collection[Cell], view: View) -> str:
    passed = set().union(*(_edges_passed(cell, view) for cell in cells))
    edges = joined(edge for edge in EDGES if edge in passed) + " edge" + "s" * (len(passed) > 1)
    which = listed(cells) if len(cells) <= MOST_NAMED else counted(len(cells), "cell")
    are = "is unseen, and counts" if len(cells) == 1 else "are unseen, and count"
    return f"the board goes on past its {edges}, where {which} {are} as hidden"


def _summed_up(steps: Collection[Step]) -> str:
    mines, safe = sum(len(it.certain_mines) for it in steps), sum(len(it.safe) for it in steps)
    found = [counted(n, noun) for n, noun in ((mines, "mine"), (safe, "safe cell")) if n]
    return f"taken one at a time, {counted(len(steps), 'number')} give away {joined(found)}"


def _name(it: Demand) -> str:
    return f"the {it.shown or 'blank'} at {it.cell}"


def _names(demands: Sequence[Demand], conjunction: str = "and") -> str:
    if len(demands) <= MOST_NAMED:
        return joined(map(_name, demands), conjunction)
    return f"a set of {spelt(len(demands))} numbers from {demands[0].cell} to {demands[-1].cell}"


def _still_needed(demands: Sequence[Demand]) -> Iterator[str]:
    """Where numbers have some of their mines already, say how many they lack."""
    if parts := [f"{_name(it)} needs {spelt(it.needs)} more" for it in demands if it.found]:
        found = found_by(demands)
        yield f"with {mines_at(found) if len(found) < 4 else 'the known mines'}, {joined(parts)}"


def _place(it: Demand) -> str:
    """Say where a number's mines are."""
    if it.needs == 1:
        mines, where = "one" if it.found else "mine", f"in {listed(it.cells, 'or')}"
    else:
        mines, where = spelt(it.needs) + " mines" * (not it.found), f"among {listed(it.cells)}"
    found = f"{mines_at(it.found)}, and its other" if it.found else "its"
    return f"{_name(it)} has {found} {mines} {where}"


def _by_numbers(
    demands: Sequence[Demand], settled: dict[Cell, bool], wanted: Collection[Cell]
) -> Iterator[str]:
    """Argue for the cells that are wanted later on, and name the others."""
    rest, told = dict(settled), list[str]()
    while any(cell in rest for cell in wanted) and (it := argument(demands, rest, wanted)):
        told += _refuted(it, demands) if isinstance(it, Refutation) else _compared(it)
        rest = {cell: rest[cell] for cell in rest.keys() - it.settled.keys()}
        demands = [demand.given(it.settled) for demand in demands]
    mines = {cell for cell in rest if rest[cell]}
    conclusion = claim(rest.keys() - mines, mines, wanted=wanted)
    yield from told
    if rest and all(any(_name(demand) in part for part in told) for demand in demands):
        yield f"the same numbers also show that {conclusion}"
    elif rest:
        yield f"take {_names(demands)} together"
        yield f"in every way to satisfy them all, {conclusion}"


def _compared(it: Comparison) -> Iterator[str]:
    if len(it.numbers) == 1:
        yield _single(it.numbers[0])
    elif it.mines and it.safe:
        yield from _overlap(it)
    elif it.safe:
        yield from _subset(it.rich, it.poor, it.safe, False)
    else:
        yield from _subset(it.poor, it.rich, it.mines, True)


def _single(it: Demand) -> str:
    if not it.shown:
        return f"{_name(it)} has no mine beside it, so {claim(it.cells, ())}"
    if not it.needs:
        mines = {1: "its mine", 2: "both its mines"}.get(it.shown, f"its {spelt(it.shown)} mines")
        return f"{_name(it)} already has {mines} at {listed(it.found)}, so {claim(it.cells, ())}"
    if it.found:
        reason = f"{_name(it)} {_needs([it])}, and has only {counted(it.needs, 'cell')} left"
    else:
        noun = "other hidden neighbour" if it.cleared else "hidden neighbour"
        reason = f"{_name(it)} has only {counted(it.needs, noun)}"
    given = f"with {listed(it.cleared)} safe, " if it.cleared else ""
    return f"{given}{reason}, so {claim((), it.cells)}"


def _needs(side: Sequence[Demand], limit: str = "") -> str:
    """The predicate that follows a side's name, such as "needs two mines"."""
    verb = "needs" if len(side) == 1 else "together need"
    besides = f" besides {listed(found)}" if (found := found_by(side)) else ""
    return f"{verb} {limit}{counted(needs_of(side), 'mine')}{besides}"


def _subset(
    inner: Sequence[Demand], outer: Sequence[Demand], cells: Collection[Cell], is_mine: bool
) -> Iterator[str]:
    """`cells` are those that the outer side has and the inner lacks."""
    yield from map(_place, inner)
    if len(outer) == 1:
        reason = f"those are {'all ' * (len(inner) > 1)}beside {_names(outer)}"
    else:
        reason = f"each of those is beside {_names(outer, 'or')}"
    subject = listed(cells)
    if is_mine:
        has = "has" if len(outer) == 1 else "have"
        reason += f", which {_needs(outer)} and {has} only {counted(len(cells), 'other cell')} left"
    elif len(inner) + len(outer) > 2 or outer[0].found:
        reason += f", which {_needs(outer, 'just ')}"
    elif not outer[0].cleared:
        subject = f"its other cell{'s' * (len(cells) > 1)}, {subject},"
    yield f"{reason}, so {subject} {state(len(cells), is_mine)}"


def _overlap(it: Comparison) -> Iterator[str]:
    rich, poor = it
    most, shared = spelt(needs_of(poor)), listed(cells_of(rich) & cells_of(poor))
    already = f", with {mines_at(found)} already," if (found := found_by(poor)) else ""
    yield (
        f"{_names(rich)} {_needs(rich)}, but {_names(poor)}{already} "
        f"{'allows' if len(poor) == 1 else 'allow'} at most {most} in the shared cells, {shared}"
    )
    yield (
        f"only {counted(len(it.mines), 'other cell')} can make up the difference, "
        f"so {claim((), it.mines)}, and the shared cells hold exactly {most}"
    )
    yield f"that fills {_names(poor)}, so {claim(it.safe, ())}"


def _refuted(it: Refutation, demands: Sequence[Demand]) -> Iterator[str]:
    """Put a proof by contradiction in words. Of each link, tell only what a later one uses."""
    *links, end = it.chain
    told, cited = [], list(end.numbers)
    for link in reversed(links):
        used = frozenset().union(*(demand.found | demand.cleared for demand in cited))
        if link.settled.keys() & used:
            told.append(_supposed(link, link.safe & used, link.mines & used))
            cited += link.numbers
    cells = {demand.cell for demand in cited}
    yield from _still_needed([demand for demand in demands if demand.cell in cells])
    yield f"suppose that {it.cell} were {'safe' if it.is_mine else 'a mine'}"
    yield from (f"then {text}" if i == 0 else text for i, text in enumerate(reversed(told)))
    if end.rich and end.poor:
        trouble = f"{_names(end.rich)} would need more mines than {_names(end.poor)} allows"
    elif end.rich:
        trouble = f"{_names(end.rich)} would have too few cells left for its mines"
    else:
        trouble = f"{_names(end.poor)} would have too many mines"
    yield f"but then {trouble}"
    yield f"so {it.cell} {state(1, it.is_mine)}"


def _supposed(link: Comparison, safe: Collection[Cell], mines: Collection[Cell]) -> str:
    if not link.rich:
        return f"{_names(link.poor)} would be full, so {listed(safe)} would be safe"
    if not link.poor:
        return f"{_names(link.rich)} would need {mines_at(mines)}"
    effects = [f"force {mines_at(mines)}"] if mines else []
    effects += [f"make {listed(safe)} safe"] if safe else []
    return f"{_names(link.numbers)} would together {', and '.join(effects)}"


def _by_count(
    step: Step, demands: Sequence[Demand], wanted: Collection[Cell], left: int, total: int
) -> Iterator[str]:
    """`left` of the board's `total` mines are not yet found."""
    if not left:
        few = ("the board has no mines", "the only mine is found", "both mines are found")
        stock = few[total] if total < len(few) else f"all {spelt(total)} mines are found"
    else:
        stock = f"the board has {counted(total, 'mine')}"
        if left < total:
            stock += f", with {spelt(left)} still to be found"
    if not demands:
        room = f", and only {counted(left, 'cell')} can hold a mine" if left else ""
        conclusion = claim(
            step.safe, step.certain_mines, wanted=wanted, many="all {} remaining cells"
        )
        yield f"{stock}{room}, so {conclusion}"
        return
    yield stock
    if are_apart(demands):
        yield from _apart(step, demands, wanted)
    else:
        yield from _frontier(step, demands, wanted, left)


def _apart(step: Step, demands: Sequence[Demand], wanted: Collection[Cell]) -> Iterator[str]:
    """Numbers that share no cell take a fixed part of the mines."""
    if len(demands) <= MOST_PLACED:
        yield from map(_place, demands)
    else:
        held = spelt(needs_of(demands))
        yield f"take {_names(demands)}"
        yield f"they need {held} of those mines between them, and no two of them can share a mine"
    others = len(step.certain_mines)
    reason = "no mine is left for any other cell"
    if others:
        reason = f"that leaves {counted(others, 'mine')} for just {counted(others, 'other cell')}"
    conclusion = claim(step.safe, step.certain_mines, wanted=wanted, many="those {} cells")
    yield f"{reason}, so {conclusion}"


def _frontier(
    step: Step, demands: Sequence[Demand], wanted: Collection[Cell], left: int
) -> Iterator[str]:
    """Sum up numbers whose ways differ in how many mines they take."""
    beside = cells_of(demands)
    far = [[it for it in cells if it not in beside] for cells in (step.safe, step.certain_mines)]
    near = [[it for it in cells if it in beside] for cells in (step.safe, step.certain_mines)]
    if not any(far):
        yield f"take that count together with {_names(demands)}"
        yield f"in every way to satisfy them all, {claim(*near, wanted=wanted)}"
        return
    if others := len(far[1]):
        takes = f"just {spelt(left - others)} and leaves a mine for every other cell"
    else:
        takes = {1: "that mine", 2: "both"}.get(left, f"all {spelt(left)}")
    conclusion = claim(*far, wanted=wanted, many="the {} cells beside none of those numbers")
    yield f"within that count, every way to satisfy {_names(demands)} takes {takes}"
    yield f"so {conclusion}"
    if any(near):
        yield f"also, in each of those ways, {claim(*near, wanted=wanted)}"
