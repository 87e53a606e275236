"""The colours of the tiles, and the sharing of the screen."""

import math
from itertools import product

import pytest

import fastsweep as fs

pytest.importorskip("textual")

from rich.color import ColorSystem
from textual.geometry import Size

from fastsweep._cli.tui import layout, tiles


@pytest.mark.parametrize("shown", [fs.HIDDEN, 0])
def test_small_tiles_can_be_told_apart_in_256_colours(shown):
    faces = [tiles.draw(tiles.TILES[shown], tiles.SIZES[-1], 0, odd)[0] for odd in (False, True)]
    assert len({face.style.bgcolor.downgrade(ColorSystem.EIGHT_BIT).number for face in faces}) == 2


def paper(shown, risk=math.nan, odd=False, lit=False, cursor=False):
    """The red, green and blue of a tile in a terminal with 256 colours."""
    [face] = tiles.draw(
        tiles.tile_for(shown, risk, lit=lit, cursor=cursor), tiles.SIZES[-1], 0, odd
    )
    return face.style.bgcolor.downgrade(ColorSystem.EIGHT_BIT).get_truecolor()


def test_the_cursor_and_a_proof_stand_out_from_every_tile_in_256_colours():
    shown = [it for it in tiles.TILES if it != fs.EXPLODED]
    cases = list(product(shown, [math.nan, *(tenths / 10 for tenths in range(11))], [False, True]))
    plain, cursors = {paper(*it) for it in cases}, {paper(*it, cursor=True) for it in cases}
    lit = {paper(1, odd=odd, lit=True) for odd in (False, True)}
    for some, others in [(cursors, plain | lit), (lit, plain)]:
        assert min(math.dist(*pair) for pair in product(some, others)) > 100


@pytest.mark.parametrize(
    ("rows", "cols", "tile", "has_rulers", "beside"),
    [
        (9, 9, (4, 2), True, True),
        (16, 16, (3, 1), True, False),
        (16, 30, (2, 1), True, False),
        (18, 38, (2, 1), False, False),
    ],
)
def test_what_fits_in_80_by_24(rows, cols, tile, has_rulers, beside):
    plan = layout.plan(rows, cols, Size(80, 23))
    assert (plan.tile, bool(plan.rulers), plan.beside) == (tile, has_rulers, beside)
    assert plan.board == layout.whole_board(rows, cols, plan.tile, plan.rulers)


def test_nothing_is_put_off_the_screen(rng):
    for rows, cols, width, height in rng.integers((1, 1, 36, 7), (40, 70, 200, 60), (1000, 4)):
        plan = layout.plan(int(rows), int(cols), Size(int(width), int(height)))
        framed = Size(layout.framed_width(plan.board), layout.framed_height(plan.board))
        assert framed.width + plan.notes.width * plan.beside <= width >= plan.notes.width
        assert framed.height + plan.notes.height * (not plan.beside) <= height
