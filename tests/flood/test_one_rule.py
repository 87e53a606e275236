"""The click rule and the 3x3 count are written more than once, for speed. All must agree.

The rule: on bytes of letters, on Python objects, and on a game's view. The count: of one cell from
bytes, from addresses and from values; in binary, on tiles and on folded boards; and in vectors.
"""

import itertools

import numpy as np
import pytest
import reference

import fastsweep as fs

KINDS = ["lists", "str subclass", "uint8", "U1"]


def assert_all_agree(click, layout, cell):
    rows = ["".join(row) for row in np.where(layout, "M", "E")]
    expected = reference.update_board(rows, cell)
    assert click(rows, cell, kinds=KINDS) == ["".join(row) for row in expected]

    game = fs.Game.from_layout(layout)
    changed = game.reveal(cell)
    view = fs.to_view(expected)
    assert np.array_equal(np.where(game.view == fs.MINE, fs.HIDDEN, game.view), view)
    assert sorted(changed.tolist()) == np.argwhere(game.view != fs.HIDDEN).tolist()
    assert np.array_equal(fs.neighbour_counts(layout)[view >= 0], view[view >= 0])


def test_every_block_of_3x3(click):
    for cells in itertools.product([False, True], repeat=9):
        layout = np.pad(np.reshape(cells, (3, 3)), ((0, 0), (0, 1)))
        assert_all_agree(click, layout, (1, 1))


@pytest.mark.parametrize("shape", [(9, 9), (16, 30), (30, 16), (20, 40), (16, 64), (40, 200)])
@pytest.mark.parametrize("density", [0, 0.02, 0.08])
def test_floods_of_every_size(click, rng, shape, density):
    layout = rng.random(shape) < density
    layout[2:7, 2:7] = False
    assert_all_agree(click, layout, (4, 4))
