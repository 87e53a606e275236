import pytest

REPLAY = """RawVF_Version: Rev5
Player: 扫雷
Width: 3
Height: 2
Mines: 2
Board:
00*
*00
Events:
0.00 lc 1 1 (8 8)
"""


@pytest.mark.parametrize("encoding", ["utf-8", "gbk", "utf-16"])
@pytest.mark.parametrize(
    "omitted", ["", "Board:\n", "Events:\n", "RawVF_Version: Rev5\n", "Mines: 2\n"]
)
def test_reads_the_board(deals_in, encoding, omitted):
    assert deals_in(REPLAY.replace(omitted, "").encode(encoding)) == [(["..*", "*.."], None)]


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("Width: 3", "Width: 99999999999", "line 3, .* but the board has 3"),
        ("Height: 2", "Height: 1", "line 4, .* but the board has 2"),
        ("Mines: 2", "Mines: two", "line 5, .* but the board has 2"),
        ("Width: 3\n", "", "no 'Width:' line"),
        ("Board:\n00*\n*00\n", "", "no board"),
        ("*00", "*0?", r"line 8, column 3: '\?'"),
    ],
)
def test_refusals(deals_in, old, new, message):
    with pytest.raises(ValueError, match=message):
        deals_in(REPLAY.replace(old, new))
