import io

import pytest

from fastsweep import formats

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


def replay_in(text):
    return formats.read_replay(io.StringIO(text))


@pytest.mark.parametrize(
    ("header", "release"),
    [
        ("", "0.25 lr 2 1"),
        ("", "0,25\tLR\t2\t1\t(24 8) (l)"),
        ("", '"0.250 lr (24 8)";;\nnumber1 2 1\n0.3 mv 9 9'),
        ("SquareSize: 40\n", "0.25 lr (79 39)"),
    ],
)
def test_forms_of_an_event(header, release):
    replay = replay_in(f"{header}{REPLAY}0.00 lr 1 1\n0.1 lc 1 1\n{release}\n")
    assert replay.moves == ((0, "reveal", (0, 0)), (0.25, "reveal", (0, 1)))
    assert (replay.player, replay.seconds) == ("扫雷", 0.25)


@pytest.mark.parametrize(
    ("header", "event", "message"),
    [
        ("", "0.1 lx 1 1", "line 11: '0.1 lx 1 1' is no event"),
        ("", "0.1 lr (8", "line 11: the place of a click is"),
        ("SquareSize: 0\n", "", "line 1, column 12: SquareSize cannot be '0'"),
        ("Time: soon\n", "", "line 1, column 6: Time cannot be 'soon'"),
        ("", "5 lr 1 1\n1 lc 2 1\n1 lr 2 1", r"at \(0, 1\) is timed 4.0 s before the first"),
        ("Time: 9.5\n", "0.1 lr 1 1", "in 9.5 s, but its clicks leave it unfinished"),
    ],
)
def test_bad_events_spoil_the_replay_and_not_its_layout(deals_in, header, event, message):
    with pytest.raises(ValueError, match=message):
        replay_in(header + REPLAY + event)
    assert deals_in(header + REPLAY + event) == [(["..*", "*.."], None)]
