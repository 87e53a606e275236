import pickle

import numpy as np
import pytest
from reference import around, fitting_layouts, lattice, random_position, stack_counts, view_of

import fastsweep as fs


def is_forced(view, layouts, cell):
    """The definition in docs/moves.md."""
    cells = list(np.ndindex(view.shape))
    near = {it: set(around(it, *view.shape)) for it in cells}
    mined = {it: layouts[:, it[0], it[1]] for it in cells}
    tellers = {it for it in cells if not mined[it].all()}
    unsure = {it for it in tellers if mined[it].any()}

    def held(group):
        return {*sum((mined[it] for it in group), np.zeros(len(layouts), int))}

    linked = {it for it in unsure if len({*(mined[it] == mined[cell])}) == 1}
    views_of_it = [linked, *(near[it] & linked for it in tellers - linked)]
    if all(len(held(part)) == 1 for part in views_of_it):
        return True
    numbers = {it: {other for other in near[it] if view[other] >= 0} for it in unsure}
    alike = {it for it in unsure if numbers[it] == numbers[cell]}
    return (
        len(alike) <= min(16, view.size - 1)
        and not held(alike) & {0, len(alike)}
        and all(near[it] & alike in (set(), alike) for it in tellers - alike)
    )


def plain_verdict(view, layouts, cell):
    risks = layouts.mean(axis=0)
    least = risks[view < 0].min(initial=1)
    if view[cell] >= 0:
        kind = "wasted"
    elif risks[cell] in (0, 1):
        kind = "certain mine" if risks[cell] else "safe"
    elif is_forced(view, layouts, cell):
        kind = "forced guess"
    else:
        kind = "guess" if least else "needless guess"
    return kind, risks[cell], least


def test_every_cell_gets_the_verdict_of_brute_force(rng):
    kinds = []
    for _ in range(150):
        view, mines = random_position(rng, 9)
        layouts = fitting_layouts(view, mines)
        listed = {cell for group in fs.analyse(view, mines).forced_guesses for cell in group}
        for cell in np.ndindex(view.shape):
            verdict, plain = fs.judge(view, mines, cell), plain_verdict(view, layouts, cell)
            assert verdict.kind == plain[0]
            assert abs(verdict.risk - plain[1]) + abs(verdict.least_risk - plain[2]) < 1e-12
            assert (verdict.risk == verdict.least_risk) == (plain[1] == plain[2])
            assert (verdict.kind == "forced guess") == (cell in listed)
            kinds.append(verdict.kind)
    assert len(set(kinds)) == 6 and min(map(kinds.count, kinds)) > 20


def images(view, cell):
    marked = np.zeros(view.shape, bool)
    marked[cell] = True
    for turns in range(4):
        for flip in (np.asarray, np.transpose):
            yield flip(np.rot90(view, turns)), np.argwhere(flip(np.rot90(marked, turns)))[0]


@pytest.mark.parametrize("level", ["expert", (16, 16, 60), (30, 30, 200)])
def test_all_eight_images_get_the_same_bits(rng, level):
    for layout in fs.deal(level, (0, 0), seed=1, count=10):
        is_open = (rng.random(layout.shape) < 0.15) & ~layout
        view = np.where(is_open, fs.neighbour_counts(layout).astype(np.int8), fs.HIDDEN)
        flagged = np.where(~is_open & (rng.random(layout.shape) < 0.3), fs.FLAG, view)
        cell = tuple(rng.choice(np.argwhere(~is_open)))
        both = [*images(view, cell), *images(flagged, cell)]
        assert len({fs.judge(image, layout.sum(), at) for image, at in both}) == 1


def test_mirror_cells_of_a_symmetric_view_get_the_same_bits():
    half = lattice(5, 11, 14)
    view = np.hstack([half, half[:, ::-1]])
    for row, col in np.ndindex(half.shape):
        assert fs.judge(view, 31, (row, col)) == fs.judge(view, 31, (row, 21 - col))


@pytest.mark.parametrize(
    ("rows", "mines", "cell", "verdict"),
    [
        (["##1.", "##21", "12#1", ".111"], 3, (0, 0), ("forced guess", 0.5, 0.5)),
        (["#1#1#1#"], 2, (0, 4), ("forced guess", 0.5, 0.5)),
        (["##", "##"], 1, (0, 0), ("guess", 0.25, 0.25)),
        (["##"], 2, (0, 0), ("certain mine", 1, 1)),
        (["X1#"], 1, (0, 0), ("certain mine", 1, 0)),
        ([".."], 0, (0, 1), ("wasted", 0, 1)),
    ],
)
def test_odd_positions(rows, mines, cell, verdict):
    assert fs.judge(view_of(*rows), mines, cell) == verdict


def test_flags_are_hidden_cells_unless_they_are_trusted():
    view = view_of("F1##")
    assert fs.judge(view, 1, (0, 2)).kind == "needless guess"
    assert fs.judge(view, 1, (0, 2), trust_flags=True).kind == "safe"
    assert fs.number_probabilities(view, 1, (0, 3))[:2].tolist() == [0.5, 0.5]
    assert fs.number_probabilities(view, 1, (0, 3), trust_flags=True)[:2].tolist() == [1, 0]


@pytest.mark.parametrize("function", [fs.judge, fs.number_probabilities])
def test_errors_name_the_cell_as_the_caller_sees_it(function):
    for view, cell in images(view_of("####", "###7", "####"), (1, 3)):
        with pytest.raises(fs.ImpossiblePosition, match=rf"\({cell[0]}, {cell[1]}\)"):
            function(view, 7, (0, 0))
    with pytest.raises(IndexError, match=r"\(2, 0\) is outside the 1x3"):
        function(view_of("#1#"), 1, (2, 0))
    with pytest.raises(fs.BudgetExceeded):
        function(lattice(11, 15, 36), 36, (0, 0), budget=10_000)


def test_the_numbers_are_those_of_brute_force(rng):
    for _ in range(150):
        view, mines = random_position(rng, 9)
        layouts = fitting_layouts(view, mines)
        shown = np.where(layouts, 9, stack_counts(layouts))
        for cell in np.ndindex(view.shape):
            plain = np.bincount(shown[:, cell[0], cell[1]], minlength=10)[:9] / len(layouts)
            found = fs.number_probabilities(view, mines, cell)
            assert abs(found - plain).max() < 1e-12
            assert ((found == 0) == (plain == 0)).all() and ((found == 1) == (plain == 1)).all()


def test_the_numbers_of_a_board_too_large_for_doubles():
    found = fs.number_probabilities(np.full((100, 100), fs.HIDDEN), 2000, (0, 0))
    assert found.sum() == pytest.approx(0.8)
    assert found[0] == pytest.approx(fs.opening_probability((100, 100, 2000), (0, 0)) * 0.8)


def test_results_pickle():
    results = fs.judge(view_of("#1##"), 1, (0, 0)), fs.advise(view_of("#1##"), 1)
    assert repr(pickle.loads(pickle.dumps(results))) == repr(results)
