"""What a stranger would do to check a proof: try every way to place the mines."""

import itertools

import numpy as np
from reference import around, counts

import fastsweep as fs


class NothingFits(Exception):
    pass


def settled_by(view, mines, known, numbers, uses_mine_count):
    """The cells that these numbers alone settle, each with True for a mine."""
    known = known | dict.fromkeys(map(tuple, np.argwhere(view < fs.FLAG).tolist()), True)
    near = {it: [c for c in around(it, *view.shape) if view[c] < 0] for it in numbers}
    ways, cells = np.zeros((1, 0), bool), []
    for number in numbers:
        for cell in near[number]:
            if cell not in known and cell not in cells:
                cells.append(cell)
                ways = np.vstack([np.c_[ways, np.full(len(ways), it)] for it in (False, True)])
        found = sum(known.get(cell, False) for cell in near[number])
        ways = ways[ways[:, [it in near[number] for it in cells]].sum(1) + found == view[number]]
    settled = {}
    if uses_mine_count:
        far = set(map(tuple, np.argwhere(view < 0).tolist())) - known.keys() - set(cells)
        spare = mines - sum(known.values()) - ways.sum(1)
        fits = (spare >= 0) & (spare <= len(far))
        ways, spare = ways[fits], set(spare[fits].tolist())
        if spare in ({0}, {len(far)}):
            settled = dict.fromkeys(far, spare != {0})
    if not len(ways):
        raise NothingFits
    return settled | {
        cell: bool(column[0])
        for cell, column in zip(cells, ways.T, strict=True)
        if column.all() or not column.any()
    }


def claims_of(step):
    return dict.fromkeys(step.safe, False) | dict.fromkeys(step.certain_mines, True)


def holds(proof, steps):
    """Whether each step settles its cells, and one of those is the proof's."""
    known = {}
    for step in steps:
        settled = settled_by(proof.view, proof.mines, known, step.numbers, step.uses_mine_count)
        if not claims_of(step).items() <= settled.items():
            return False
        known |= claims_of(step)
    return known.get(proof.cell) is proof.is_mine


def check(proof):
    """Each step lists all that it settles and no more, and nothing can be left out."""
    known = {}
    for i, step in enumerate(proof.steps):
        numbers, counts = step.numbers, step.uses_mine_count
        assert all(proof.view[number] >= 0 for number in numbers)
        assert settled_by(proof.view, proof.mines, known, numbers, counts) == claims_of(step)
        smaller = [(numbers[:j] + numbers[j + 1 :], counts) for j in range(len(numbers))]
        for fewer in smaller + [(numbers, False)] * counts:
            assert settled_by(proof.view, proof.mines, known, *fewer) != claims_of(step)
        assert not holds(proof, proof.steps[:i] + proof.steps[i + 1 :])
        known |= claims_of(step)
    assert claims_of(proof.steps[-1])[proof.cell] is proof.is_mine
    size = max(len(step.numbers) + step.uses_mine_count for step in proof.steps)
    assert proof.difficulty == {1: "easy", 2: "medium"}.get(size, "hard")


def closure(view, mines, size):
    """All that steps of at most this size settle, one after another."""
    known, before = {}, None
    while len(known) != before:
        before = len(known)
        live = [
            number
            for number in map(tuple, np.argwhere(view >= 0).tolist())
            if any(fs.FLAG <= view[c] < 0 and c not in known for c in around(number, *view.shape))
        ]
        for chosen in itertools.combinations([*live, "count"], min(size, len(live) + 1)):
            numbers = [it for it in chosen if it != "count"]
            known |= settled_by(view, mines, known, numbers, "count" in chosen)
    return known


def random_proofs(rng, positions):
    """Small positions, some with flags or shown mines, each with the answer for every cell."""
    for _ in range(positions):
        layout = rng.random(rng.integers(2, 6, 2)) < rng.uniform(0.15, 0.55)
        is_open = ~layout & (rng.random(layout.shape) < rng.uniform(0.25, 0.6))
        view = np.where(is_open, counts(layout), fs.HIDDEN).astype(np.int8)
        view[layout & (rng.random(layout.shape) < rng.choice([0, 0, 0.3]))] = fs.MINE
        view[(view == fs.HIDDEN) & (rng.random(layout.shape) < 0.1)] = fs.FLAG
        mines = int(layout.sum())
        yield view, mines, {cell: fs.explain(view, mines, cell) for cell in np.ndindex(view.shape)}
