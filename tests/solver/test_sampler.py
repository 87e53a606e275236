from collections import Counter

import numpy as np
import pytest
from reference import fitting_layouts, random_position, view_of
from scipy import stats

import fastsweep as fs


def test_every_fitting_layout_is_equally_likely(rng):
    chi_square = freedom = 0
    for seed in range(150):
        view, mines = random_position(rng, 10)
        fitting = fitting_layouts(view, mines)
        drawn = fs.sample_layouts(view, mines, 40 * len(fitting), seed=seed)
        tally = Counter(layout.tobytes() for layout in drawn)
        assert set(tally) == {layout.tobytes() for layout in fitting}
        chi_square += sum((times - 40) ** 2 / 40 for times in tally.values())
        freedom += len(fitting) - 1
    assert 0.001 < stats.chi2.sf(chi_square, freedom) < 0.999


def test_samples_of_a_large_board_follow_its_probabilities(rng):
    game = fs.Game((40, 40, 320), seed=0)
    game.reveal((0, 0))
    for cell in rng.choice(np.argwhere(~game.layout), 60):
        game.reveal(cell)
    view = game.view
    layouts = fs.sample_layouts(view, 320, 3000, seed=0)
    assert (layouts.sum(axis=(1, 2)) == 320).all()
    assert (fs.neighbour_counts(layouts)[:, view >= 0] == view[view >= 0]).all()
    assert np.nanmax(abs(layouts.mean(axis=0) - fs.mine_probabilities(view, 320))) < 0.045
    assert np.array_equal(fs.Game.from_layout(layouts[0], view).view, view)


def test_a_seed_repeats_its_samples():
    view = view_of("#####", "#2###", "#####")
    first, again, other = (fs.sample_layouts(view, 5, 20, seed=seed) for seed in (0, 0, 1))
    assert np.array_equal(first, again) and not np.array_equal(first, other)
    assert np.array_equal(first[:3], fs.sample_layouts(view, 5, 3, seed=0))


def test_no_samples_and_bad_counts():
    assert fs.sample_layouts(view_of("#1"), 1, 0).shape == (0, 1, 2)
    with pytest.raises(ValueError, match="count must be"):
        fs.sample_layouts(view_of("#1"), 1, -1)
    with pytest.raises(fs.ImpossiblePosition):
        fs.sample_layouts(view_of("#2"), 1, 1)
