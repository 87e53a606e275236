import pytest

from fastsweep._model.view import EXPLODED, FLAG, HIDDEN
from fastsweep.formats import write_position

VIEW = [[0, 1, HIDDEN, HIDDEN], [0, 1, FLAG, HIDDEN]]


@pytest.mark.parametrize(
    "text",
    [
        "4x2x2\n01HH\n01FH\n",
        "4x2x2\n01H?\n01FH",
        "4x2x2\n01??\n01F?\n",
        "4x2x2\n01hm\n01Mh\n",
        "Hard one\r\n4 X 2 X 2 \r\n\r\n0 1 h h\r\n0 1 f h\r\n",
        "4x2x2\n01HH\n01FH\nSaved by a solver\n",
    ],
)
def test_reads_both_dialects(position_in, text):
    assert position_in(text) == (VIEW, 2)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("2x4x2\n01HH\n01FH\n", "line 1: the header says 2 wide and 4 high"),
        ("4x1x2\n01HH\n01FH\n", "4 wide and 2 high"),
        ("4x1x2\n01HH\nSome words\n01FH\n", "line 4: '01FH' follows"),
        ("99999999999x99999999999x1\nH\n", "the header says"),
        ("5x5x3\n", "no rows"),
        ("2x1x3\nHH\n", "3 mines do not fit"),
        ("2x1x1\nmM\n", "says 1 mine, but the grid shows 2"),
        ("2x1x1\nH#\n", "line 2, column 2: '#'"),
    ],
)
def test_refusals(position_in, text, message):
    with pytest.raises(ValueError, match=message):
        position_in(text)


def test_writes(written):
    assert written(write_position, VIEW, 2) == b"4x2x2\n01HH\n01FH\n"


def test_what_it_cannot_hold(written):
    with pytest.raises(ValueError, match=r"cell \(0, 1\) .* lost game"):
        written(write_position, [[1, EXPLODED]], 1)
    with pytest.raises(ValueError, match="does not fit in 8 cells"):
        written(write_position, VIEW, 9)


@pytest.mark.parametrize("rows", ["01hm\n01Mh", "01H?\n01?H", "01?m\n01m?"])
def test_a_file_that_marks_every_mine_is_a_layout_and_a_board(deals_in, board_in, rows):
    assert deals_in(f"4x2x2\n{rows}") == [(["...*", "..*."], None)]
    assert board_in(f"4x2x2\n{rows}") == ["B1EM", "B1ME"]


def test_marks_that_disagree_with_a_number_are_no_layout(deals_in):
    with pytest.raises(ValueError, match=r"the number at \(0, 0\) disagrees"):
        deals_in("3x1x1\n1hm\n")
