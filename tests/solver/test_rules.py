"""The loader and the quick rules, against the same rules in plain Python, and on long chains."""

import _thread
import functools
import itertools

import numpy as np
import pytest
from reference import around, lattice, stack_counts, view_of

import fastsweep as fs
from fastsweep._deal.kernel import fill_grades
from fastsweep._solver.kernel import probabilities


def plain_rules(view):
    """The cells that the two rules settle, each with 1 for a mine and 0 for none."""
    known = {cell: 0 for cell in np.ndindex(view.shape) if view[cell] >= 0}
    numbers = {cell: set(around(cell, *view.shape)) for cell in known}
    while True:
        before = len(known)
        demands = [
            (near - known.keys(), view[cell] - sum(known.get(other, 0) for other in near))
            for cell, near in numbers.items()
            if near - known.keys()
        ]
        for (a, in_a), (b, in_b) in itertools.permutations([*demands, (set(), 0)], 2):
            if in_a - in_b == len(a - b) and (a & b or not a or not b):
                known |= dict.fromkeys(a - b, 1) | dict.fromkeys(b - a, 0)
        if len(known) == before:
            return known


def view_with_open(layout, is_open):
    return np.where(is_open & ~layout, stack_counts(layout[None])[0], fs.HIDDEN).astype(np.int8)


@pytest.mark.parametrize("shape", [(1, 61), (61, 1), (2, 28), (3, 60), (9, 9), (5, 29)], ids=str)
def test_the_quick_rules_settle_what_the_plain_ones_do(rng, shape):
    """With a budget too small for any count, only a view that they settle whole has an answer."""
    whole = 0
    for _ in range(40):
        layout = rng.random(shape) < 0.2
        view = view_with_open(layout, rng.random(shape) < rng.uniform(0.6, 1))
        known = plain_rules(view)
        touched = np.argwhere(stack_counts((view >= 0)[None])[0]).tolist()
        if set(map(tuple, touched)) <= known.keys():
            whole += 1
            risks = fs.mine_probabilities(view, layout.sum(), budget=64)
            assert all(view[cell] >= 0 or risks[cell] == mine for cell, mine in known.items())
        else:
            with pytest.raises(fs.BudgetExceeded):
                fs.mine_probabilities(view, layout.sum(), budget=64)
    assert 0 < whole < 40


def test_a_workspace_keeps_nothing_of_the_last_view(rng):
    layouts = rng.random((30, 7, 8)) < 0.25
    positions = [(view_with_open(it, rng.random((7, 8)) < 0.4), it.sum()) for it in layouts]

    def answers(position):
        risks = fs.analyse(*position).probabilities
        return risks.tobytes(), fs.best_move(*position), fs.sample_layouts(*position, 2, seed=0)

    def alone(position):
        fs.mine_probabilities([[fs.HIDDEN]], 0)  # which takes the place of the spare workspace
        return answers(position)

    np.testing.assert_equal(list(map(answers, positions * 12)), list(map(alone, positions)) * 12)


def test_an_error_names_no_cell_of_an_earlier_view():
    for picture, message in [("#1#2#", "mine count"), ("#3###", r"\(0, 1\)"), ("#1#1#", "count")]:
        with pytest.raises(fs.ImpossiblePosition, match=message):
            fs.mine_probabilities(view_of(picture), 5)


def chain(n):
    """The second rule settles this from the east end, one link for each pass in reading order."""
    layout, is_open = np.zeros((2, 2, n), bool)
    layout[1, n - 2 :: -3] = is_open[0, 2:] = True
    return view_with_open(layout, is_open), layout


# If the work on the boards below grew with the square of their length, each would take an hour.


@pytest.mark.parametrize("turn", [np.s_[:], np.s_[:, ::-1]])
def test_a_long_chain_of_deductions_in_either_direction(turn):
    view, layout = chain(900_000)
    risks = fs.mine_probabilities(view[turn], layout.sum())[turn]
    assert not risks[1, 3::3].any() and risks[1, 4::3].all()


def test_a_guess_among_very_many_would_be_pairs():
    view = np.full((2, 300_001), fs.HIDDEN, np.int8)
    view[:, 1::2] = 2
    assert view[fs.best_move(view, 150_001)] == fs.HIDDEN


def test_the_search_for_forced_guesses_ends_at_its_budget():
    layout = np.zeros((3, 100_000), bool)
    layout[0] = True
    analysis = fs.analyse(view_with_open(layout, np.arange(3)[:, None] == 1), 100_000)
    np.testing.assert_allclose(analysis.probabilities[::2], 0.5)


@pytest.mark.parametrize(
    "prepare",
    [
        lambda: (probabilities, chain(600_000)[0], 200_000, False, None, None),
        lambda: (probabilities, lattice(41, 41, 400), 400, False, None, None),
        lambda: (
            fill_grades,
            *(np.zeros((1, 1000, 1000), bool), 0, 0, np.zeros(1, np.int8), None),
        ),
    ],
    ids=["rules", "count", "one opening"],
)
def test_ctrl_c_is_heard_inside_the_kernels(prepare):
    """No Python code runs between the two calls, so only a kernel can be the one to raise."""
    calls = [functools.partial(_thread.interrupt_main), functools.partial(*prepare())]
    with pytest.raises(KeyboardInterrupt) as caught:
        list(map(functools.partial.__call__, calls))
    assert "check_interrupt" in caught.traceback[-1].name
