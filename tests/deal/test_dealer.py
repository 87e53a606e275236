"""What each first-click rule promises, and that it leaves all else to chance."""

import math
from collections import Counter

import numpy as np
import pytest
from reference import around
from scipy import stats

import fastsweep as fs

RULES = ["safe", "windows", "opening", "any"]


@pytest.mark.parametrize("shape", [(1, 1), (1, 5), (5, 1), (2, 2), (3, 4), (4, 4)])
@pytest.mark.parametrize("first_click", RULES)
def test_the_promise_holds_for_every_click_and_density(shape, first_click):
    for click in np.ndindex(shape):
        kept = {"any": [], "opening": [click, *around(click, *shape)]}.get(first_click, [click])
        for mines in range(math.prod(shape)):
            rules = {"first_click": first_click, "seed": mines, "count": 30}
            if mines + len(kept) > math.prod(shape):
                with pytest.raises(ValueError, match="leaves room for"):
                    fs.deal((*shape, mines), click, **rules)
                continue
            layouts = fs.deal((*shape, mines), click, **rules)
            assert (layouts.view(np.uint8).sum(axis=(1, 2)) == mines).all()
            assert not any(layouts[:, row, col].any() for row, col in kept)


@pytest.mark.parametrize(
    ("first_click", "click", "room"),
    [
        ("any", (0, 0), 12),
        ("safe", (1, 1), 11),
        ("safe", (2, 3), 11),
        ("opening", (0, 0), 8),
        ("opening", (2, 2), 6),
    ],
)
@pytest.mark.parametrize("mines", [3, 4])
def test_all_layouts_are_equally_likely(first_click, click, room, mines):
    layouts = fs.deal((3, 4, mines), click, first_click=first_click, seed=0, count=30_000)
    tally = Counter(layout.tobytes() for layout in layouts)
    assert len(tally) == math.comb(room, mines)
    assert 0.001 < stats.chisquare(list(tally.values())).pvalue < 0.999


@pytest.mark.parametrize("by", ["index", "seed"])
def test_mine_frequencies_are_uniform_on_expert(by):
    if by == "index":
        layouts = fs.deal("expert", (8, 15), seed=0, count=5000)
    else:
        layouts = np.array([fs.deal("expert", (8, 15), seed=seed) for seed in range(5000)])
    tally = np.delete(layouts.sum(axis=0), 8 * 30 + 15)
    # A cell holds at most one mine, which makes the tallies vary less than a multinomial's.
    statistic = stats.chisquare(tally).statistic * 478 / (479 - 99)
    assert 0.001 < stats.chi2.sf(statistic, 478) < 0.999


def test_windows_moves_the_mine_even_to_the_last_row_and_column():
    layouts = fs.deal((2, 2, 3), (0, 0), first_click="windows", seed=0, count=50)
    assert layouts.tolist() == [[[False, True], [True, True]]] * 50


def test_a_stack_is_the_games_from_its_index_on():
    stack = fs.deal("beginner", (0, 0), seed=1, index=7, count=3)
    singles = [fs.deal("beginner", (0, 0), seed=1, index=index) for index in (7, 8, 9)]
    assert stack.dtype == bool and np.array_equal(stack, singles)
    assert fs.deal("beginner", (0, 0), count=0).shape == (0, 9, 9)


@pytest.mark.parametrize(
    ("arguments", "error", "message"),
    [
        ({"first_click": "first"}, ValueError, "one of safe, windows, opening, any, not 'first'"),
        ({"first_click": (0, 0)}, ValueError, "first_click is one of"),
        ({"first_click": "windows", "no_guess": True}, ValueError, "no_guess needs"),
        ({"first_click": "any", "no_guess": True}, ValueError, "no_guess needs"),
        ({"level": (3, 3, 9)}, ValueError, "from 0 to 8, not 9"),
        ({"click": (9, 0)}, IndexError, "outside the 9x9 board"),
        ({"count": -1}, ValueError, "count must be"),
        ({"count": 10**30}, ValueError, "count must be"),
        ({"count": 2, "index": 2**64 - 1}, ValueError, "count must be from 0 to 1,"),
    ],
)
def test_bad_arguments_are_named(arguments, error, message):
    with pytest.raises(error, match=message):
        fs.deal(**{"level": "beginner", "click": (0, 0)} | arguments)
