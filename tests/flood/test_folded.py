"""A board of classic size is folded into up to 8 words, each of as many whole rows as fit."""

import numpy as np
import pytest
import reference

import fastsweep as fs


@pytest.mark.parametrize("cols", [2, 3, 7, 9, 10, 16, 21, 22, 30, 32, 33, 63])
def test_boards_that_end_at_and_beside_the_end_of_a_word(click, random_rows, rng, cols):
    fold = 64 // cols
    for height in {1, fold, fold + 1, 2 * fold - 1, 8 * fold - 1, 8 * fold, 8 * fold + 1}:
        for mines, others in [(0, 0), (0.03, 0), (0.1, 0), (0.01, 0.4)]:
            rows, cell = random_rows((height, cols), mines, others), rng.integers((height, cols))
            expected = ["".join(row) for row in reference.update_board(rows, cell)]
            assert click(rows, cell, kinds=["uint8", "uint8, Fortran"]) == expected


def test_the_end_of_a_row_does_not_touch_the_start_of_the_next(check):
    assert check(["EFE"] * 30, (29, 0)) == ["BFE"] * 30
    assert check(["EEM"] * 30, (29, 0)) == ["B2M"] + ["B3M"] * 28 + ["B2M"]


def test_a_move_lists_its_cells_tile_by_tile():
    """That is reading order on a board of one tile. The tile of the click comes first."""
    for rows, order in [(16, range(16)), (20, [*range(16, 20), *range(16)])]:
        changed = fs.Game.from_layout(np.zeros((rows, 9), bool)).reveal((rows - 1, 4))
        assert changed.tolist() == [[row, col] for row in order for col in range(9)]
