"""The flood works in tiles of 16 by 64 cells, and in vectors of 8 to 32: try it at every seam."""

import itertools

import numpy as np
import pytest

WIDTHS = [1, 2, 7, 8, 9, 15, 16, 17, 31, 32, 33, 63, 64, 65, 127, 128, 129]
HEIGHTS = [1, 2, 15, 16, 17, 31, 32, 33]


def corridor(shape, cells):
    """Rows of flags, with `E` in these cells."""
    rows = [["F"] * shape[1] for _ in range(shape[0])]
    for row, col in cells:
        rows[row][col] = "E"
    return ["".join(row) for row in rows]


def opened(rows):
    return [row.replace("E", "B") for row in rows]


def transposed(rows):
    return ["".join(column) for column in zip(*rows, strict=True)]


@pytest.mark.parametrize("cols", WIDTHS)
def test_random_boards(check, random_rows, rng, cols):
    for rows in HEIGHTS:
        for mines, others in [(0.01, 0), (0.08, 0), (0.02, 0.4)]:
            check(random_rows((rows, cols), mines, others), rng.integers((rows, cols)))


@pytest.mark.parametrize("shape", [(1, 200), (200, 1), (17, 65), (65, 17), (35, 330)])
def test_random_boards_of_every_kind(check, random_rows, shape):
    rows = random_rows(shape, 0.02, 0.05)
    check(rows, divmod("".join(rows).index("EEEE") + 1, shape[1]), every_kind=True)


def test_a_small_flood_sees_nothing_of_a_larger_one(check, random_rows, rng):
    for _ in range(30):
        shape = rng.integers(1, (40, 140))
        check(random_rows(shape, 0.05), rng.integers(shape))


@pytest.mark.parametrize(("row", "col"), list(itertools.product(range(14, 18), range(62, 66))))
def test_a_mine_where_four_tiles_meet_is_counted_in_all(check, row, col):
    rows = ["E" * 68] * 20
    rows[row] = "E" * col + "M".ljust(68 - col, "E")
    assert "".join(check(rows, (0, 0))).count("1") == 8


@pytest.mark.parametrize("slope", [1, -1])
@pytest.mark.parametrize("shift", range(-2, 3))
def test_a_diagonal_passes_where_four_tiles_meet(click, slope, shift):
    cells = [(16 + step, 64 + shift + slope * step) for step in range(-3, 3)]
    rows = corridor((20, 70), cells)
    assert click(rows, cells[0]) == click(rows, cells[-1]) == opened(rows)


def test_random_cells_where_four_tiles_meet(check, random_rows, rng):
    for _ in range(300):
        patch = ["F" * 61 + row for row in random_rows((6, 6), 0.05, 0.4)]
        check(["F" * 67] * 13 + patch, rng.integers((14, 62), (18, 66)))


@pytest.mark.parametrize("cols", [63, 64, 65, 128])
def test_the_end_of_a_row_does_not_touch_the_start_of_the_next(check, cols):
    rows = ["EF".ljust(cols - 1, "F") + "E"] * 18
    assert check(rows, (0, 0)) == ["B" + rows[0][1:]] * 18
    assert check(rows, (0, cols - 1)) == [rows[0][:-1] + "B"] * 18


@pytest.mark.parametrize("shape", [(33, 129), (67, 67), (130, 35)])
def test_a_spiral_from_either_end(click, shape):
    cells, (row, col), (down, right) = [(0, 0)], (0, 0), (0, 1)
    across, along = shape[1] - 1, shape[0] - 1
    legs = [across, along, across] + [n - k for k in range(2, 200, 2) for n in (along, across)]
    for leg in itertools.takewhile(lambda length: length > 1, legs):
        cells += [(row + down * i, col + right * i) for i in range(1, leg + 1)]
        (row, col), (down, right) = cells[-1], (right, -down)
    rows = corridor(shape, cells)
    assert click(rows, cells[0]) == click(rows, cells[-1]) == opened(rows)


def test_a_corridor_that_enters_each_tile_many_times(click):
    rows = ["E" * 131, "F" * 130 + "E", "E" * 131, "E" + "F" * 130] * 17
    assert click(rows, (0, 0)) == opened(rows)
    assert click(transposed(rows), (0, 0)) == opened(transposed(rows))


def test_a_chessboard_is_one_opening(click):
    rows = ["EF" * 65, "FE" * 65] * 17
    assert click(rows, (17, 65)) == opened(rows)


def test_a_random_maze(check, rng):
    """Each room opens to the north or the west, so all are joined, by one path each."""
    rooms = list(itertools.product(range(0, 50, 2), range(0, 200, 2)))
    north = [row and (not col or rng.random() < 0.5) for row, col in rooms]
    doors = np.array(rooms) - np.where(np.array(north, bool)[:, None], (1, 0), (0, 1))
    rows = corridor((49, 199), rooms + doors[1:].tolist())
    assert check(rows, rooms[-1]) == opened(rows)
