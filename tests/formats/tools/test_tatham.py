import pytest

from fastsweep.formats import read_layouts, write_layouts

MASKED = "9x9:4,4,mb071b49fbd1cb6a0d5868"


def test_unmasks(deals_in):
    assert deals_in(MASKED) == deals_in("9x9:4,4,004000007c00010022080")


@pytest.mark.parametrize(
    ("text", "click"),
    [
        ("3x2:1,0,u30", (0, 1)),
        ("3x2:1,0,30", (0, 1)),
        ("3x2:1, 0, u30", (0, 1)),
        ("3x2:30", None),
        ("3x2n2a:1,0,u30", (0, 1)),
        ("https://example.org/puzzles/mines.html#3x2:1,0,u30", (0, 1)),
        ("Try this\nhttps://example.org/puzzles/mines.html#3x2%3A1%2C0%2Cu30\n", (0, 1)),
        ("3x2n2:u30", None),
        ('My games\r\n\r\n "3X2:1,0,U30" \r\n', (0, 1)),
    ],
)
def test_x_is_the_column(deals_in, text, click):
    assert deals_in(text) == [(["..*", "*.."], click)]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (MASKED[:-1], "21 hex digits, not 20"),
        ("99999999999x99999999999:u0", "hex digits, not 1"),
        ("3x2:u30\n3x2:u3g", "line 2, column 7: 'g' is not a hex digit"),
        ("3x2:0,2,u30", "outside"),
        ("3x2:u31", "beyond the 6 cells"),
        ("3x2n1:u30", "says 1 mine, but holds 2"),
        ("0x2:u", "no cells"),
        ("9x9n10#12345", "random seed"),
        ("https://example.org/mines.html#9x9n10%2312345", "random seed"),
        ("9x9:r10,u,0123", "before the first click"),
        ("3y2:u30\n3x2:u30", "line 1"),
        ("3x2:u30\nThe end", "line 2"),
    ],
)
def test_refusals(deals_in, text, message):
    with pytest.raises(ValueError, match=message):
        deals_in(text)


def test_ids_from_the_game_itself(shared_data, written):
    path = shared_data("tatham-game-ids.txt")
    deals = read_layouts(path)
    assert len(deals) == 19
    for layout, (row, col) in deals:  # The game keeps the click and its neighbours free.
        assert not layout[max(row - 1, 0) : row + 2, max(col - 1, 0) : col + 2].any()
    assert written(write_layouts, deals, format="tatham") == path.read_bytes()
