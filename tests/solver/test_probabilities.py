import math
from fractions import Fraction

import numpy as np
import pytest
from reference import fitting_layouts, lattice, random_position, view_of

import fastsweep as fs


def assert_consistent(view, mines, risks):
    """The chances round each number add up to it, and all of them to the mine count."""
    padded = np.pad(np.nan_to_num(risks), 1)
    rows, cols = view.shape
    sums = sum(padded[r : r + rows, c : c + cols] for r in range(3) for c in range(3))
    np.testing.assert_allclose(sums[view >= 0], view[view >= 0], atol=1e-9)
    assert np.nansum(risks) == pytest.approx(mines, rel=1e-11)


def test_matches_brute_force_on_thousands_of_positions(rng):
    for _ in range(2500):
        view, mines = random_position(rng, 12)
        expected = np.where(view >= 0, np.nan, fitting_layouts(view, mines).mean(axis=0))
        risks = fs.mine_probabilities(view, mines)
        np.testing.assert_allclose(risks, expected, rtol=0, atol=1e-12)
        assert np.array_equal(np.isin(risks, (0, 1)), np.isin(expected, (0, 1)))


def test_refuses_just_the_positions_that_brute_force_cannot_fill(rng):
    refused = 0
    for _ in range(1500):
        view, mines = random_position(rng, 10)
        view.flat[rng.integers(view.size)] = rng.integers(-3, 5)
        mines = max(mines + rng.integers(-1, 2), 0)
        layouts = fitting_layouts(view, mines)
        if len(layouts):
            risks = fs.mine_probabilities(view, mines)
            np.testing.assert_allclose(risks[view < 0], layouts.mean(axis=0)[view < 0], atol=1e-12)
        else:
            refused += 1
            with pytest.raises(fs.ImpossiblePosition, match=r"at \(\d+, \d+\)|mine count"):
                fs.mine_probabilities(view, mines)
    assert 300 < refused < 1300


def test_wide_arithmetic_matches_exact_fractions(rng):
    """A small position, a row of known mines, and over 512 free cells behind it."""
    for _ in range(25):
        corner, _ = random_position(rng, 8)
        rows, cols = corner.shape
        view = np.full((rows + 1 + 600, cols), fs.HIDDEN, np.int8)
        view[:rows], view[rows] = corner, fs.MINE
        wall = fs.neighbour_counts(view == fs.MINE)[:rows]
        view[:rows][corner >= 0] += wall[corner >= 0].astype(np.int8)
        mines, total, expected = 150 * cols, 0, 0
        for inside in range(corner.size + 1):
            layouts, ways = fitting_layouts(corner, inside), math.comb(600 * cols, mines - inside)
            total += ways * len(layouts)
            expected += layouts.sum(axis=0).astype(object) * ways
        risks = fs.mine_probabilities(view, mines + cols)[:rows]
        exact = [float(Fraction(ways, total)) for ways in expected[corner < 0]]
        np.testing.assert_allclose(risks[corner < 0], exact, rtol=1e-10)


def test_matches_ms_toollib_on_expert_games():
    ms_toollib = pytest.importorskip("ms_toollib")
    for index in range(6):
        game = fs.Game("expert", first_click="opening", seed=1, index=index)
        game.reveal((3, 3))
        while game.status == "playing":
            view = game.view
            risks = fs.mine_probabilities(view, 99)
            theirs, _ = ms_toollib.cal_probability_onboard(
                np.where(view < 0, 10, view).tolist(), 99
            )
            np.testing.assert_allclose(risks[view < 0], np.array(theirs)[view < 0], atol=1e-9)
            for cell in np.argwhere(risks == np.nanmin(risks))[: 1 if np.nanmin(risks) else None]:
                if game.status == "playing":
                    game.reveal(cell)


@pytest.mark.parametrize(
    ("level", "clicks"), [((100, 100, 2000), 300), ((1000, 1000, 150_000), 30)]
)
def test_large_boards(rng, level, clicks):
    game = fs.Game(level, seed=0)
    game.reveal((0, 0))
    for cell in rng.choice(np.argwhere(~game.layout), clicks):
        game.reveal(cell)
    risks = fs.mine_probabilities(game.view, level[2])
    assert_consistent(game.view, level[2], risks)
    assert not game.layout[risks == 0].any()
    assert game.layout[risks == 1].all()


@pytest.mark.parametrize("links", [5, 100])
def test_a_near_certainty_is_not_rounded(links):
    """A chain with two fillings: its single cells, or its pairs of cells. Each further mine in it
    is one fewer among 400,000 free cells, so the second is unlikely beyond what a double holds."""
    view = np.full((1000, 404), fs.HIDDEN, np.int8)
    view[:4] = fs.MINE
    single, pairs = np.s_[1, 0 : 4 * links + 1 : 4], np.s_[0:3:2, 2 : 4 * links : 4]
    numbers = np.s_[0:3:2, 1 : 4 * links : 2]
    view[single] = view[pairs] = fs.HIDDEN
    view[numbers] = 0
    layout = view == fs.MINE
    layout[single] = True
    view[numbers] = fs.neighbour_counts(layout)[numbers]
    risks = fs.mine_probabilities(view, int(layout.sum()) + links)
    assert (risks[pairs] > 0).all() and (risks[pairs] < 1e-12).all()
    assert (risks[single] < 1).all() and (risks[single] > 1 - 1e-12).all()


@pytest.mark.parametrize(("rows", "cols", "mines"), [(11, 15, 34), (16, 30, 80), (30, 16, 80)])
def test_lattices(rows, cols, mines):
    view = lattice(rows, cols, mines, seed=0)
    assert_consistent(view, mines, fs.mine_probabilities(view, mines))


def test_more_unfinished_numbers_than_one_word_of_key_holds():
    """A mesh of 1s between known mines: 40 numbers wide in any order, with just two fillings."""
    view = np.full((81, 81), fs.MINE, np.int8)
    numbers = np.zeros(view.shape, bool)
    numbers[::2, 1::2] = numbers[1::2, ::2] = True
    view[::2, ::2], view[numbers] = fs.HIDDEN, 0
    layout = view == fs.MINE
    layout[::4, ::4] = layout[2::4, 2::4] = True
    view[numbers] = fs.neighbour_counts(layout)[numbers]
    risks = fs.mine_probabilities(view, int(layout.sum()))
    assert np.array_equal(risks[~numbers], layout[~numbers])


def test_a_lattice_past_the_budget_is_refused():
    with pytest.raises(fs.BudgetExceeded):
        fs.mine_probabilities(lattice(61, 61, 1000, seed=0), 1000, budget=10**7)


def test_the_budget_can_be_raised():
    view = lattice(11, 15, 34, seed=0)
    with pytest.raises(fs.BudgetExceeded, match="budget of 10,000 "):
        fs.mine_probabilities(view, 34, budget=10_000)
    assert_consistent(view, 34, fs.mine_probabilities(view, 34, budget=10**30))


def test_flags_are_hidden_cells_unless_trusted():
    view = view_of("F1#")
    assert fs.mine_probabilities(view, 1)[0, ::2].tolist() == [0.5, 0.5]
    assert fs.mine_probabilities(view, 1, trust_flags=True)[0, ::2].tolist() == [1, 0]


@pytest.mark.parametrize(
    ("picture", "mines", "expected"),
    [
        ("####", 1, [0.25] * 4),
        (".1#", 1, [np.nan, np.nan, 1]),
        ("X2*#", 2, [1, np.nan, 1, 0]),
        ("..", 0, [np.nan, np.nan]),
    ],
)
def test_untouched_won_and_lost_views_are_positions(picture, mines, expected):
    np.testing.assert_array_equal(fs.mine_probabilities(view_of(picture), mines), [expected])


@pytest.mark.parametrize(
    ("view", "mines", "error", "message"),
    [
        (view_of("#3#"), 2, fs.ImpossiblePosition, r"number at \(0, 1\)"),
        (view_of("#1#"), 2, fs.ImpossiblePosition, "mine count of 2"),
        (view_of("#1#"), 10**30, fs.ImpossiblePosition, "mine count"),
        (view_of("#1#"), -1, ValueError, "mines must be at least 0"),
        (view_of("#1#"), 1.0, TypeError, "mines must be an integer"),
        ([[69, 77]], 1, ValueError, r"cell \(0, 0\) is 69.*to_view"),
        ([[True, False]], 1, TypeError, "a view holds integers"),
        ([], 0, ValueError, "rows and columns"),
    ],
)
def test_bad_positions_are_named(view, mines, error, message):
    with pytest.raises(error, match=message):
        fs.mine_probabilities(view, mines)
