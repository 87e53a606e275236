import io

import pytest

from fastsweep import formats
from fastsweep._model.view import EXPLODED, HIDDEN
from fastsweep.formats._names import WRITABLE
from fastsweep.formats._read import read_board_or_layout, read_layouts_and_format


@pytest.mark.parametrize(
    ("reader", "text", "message"),
    [
        (formats.read_board, "*.\n..\n", r"line 1, column 1: '\*' .* star-grid layout, not a"),
        (formats.read_layout, "EM\nEE\n", "line 1, column 1: 'E' .* letter board, not a layout"),
        (formats.read_position, "00\n0*\n", "line 1, column 1: '0' .* not a position"),
        (formats.read_position, "1H\n1H\n", "line 1, column 2: 'H'"),
        (formats.read_board, "2x1x1\n1H\n", ".mine position, not a board"),
        (formats.read_layout, '["EM"]', "JSON board, not a layout"),
        (formats.read_board, "3x2:u30", "Tatham game ID, not a board"),
        (formats.read_board, "PK\3\4", "neither text nor"),
        (formats.read_layout, "3x2:u30\n3x2:u30", "2 layouts, where one is expected"),
        (read_board_or_layout, "3x2:u30\n3x2:u30", "2 layouts, where one is expected"),
        (read_board_or_layout, "4 4\n", "no rows follow"),
    ],
)
def test_a_file_of_another_kind_is_refused(reader, text, message):
    with pytest.raises(ValueError, match=message):
        reader(io.StringIO(text))


@pytest.mark.parametrize("reader", [formats.read_board, read_board_or_layout])
@pytest.mark.parametrize("rows", [["1 1", "M E"], ["1 1", "1 1", "M E"], ["1X2X1", "EEEEE"]])
def test_a_row_that_looks_like_a_header(board_in, reader, rows):
    assert board_in("\n".join(rows), reader) == [row.replace(" ", "") for row in rows]


def test_two_meanings_need_a_format(position_in):
    text = "5x1x2\n1M2M1\n"
    with pytest.raises(ValueError, match="reads both as"):
        position_in(text)
    assert position_in(text, format="mine") == ([[1, -2, 2, -2, 1]], 2)
    assert position_in(text, format="letters")[1] == 4


@pytest.mark.parametrize("format", WRITABLE["board"])
def test_a_board_is_also_a_position(position_in, board_in, written, format):
    data = written(formats.write_board, ["B1XME"], format=format)
    assert position_in(data) == ([[0, 1, EXPLODED, HIDDEN, HIDDEN]], 2)
    assert board_in(data, read_board_or_layout) == ["B1XME"]


@pytest.mark.parametrize("format", WRITABLE["layout"])
@pytest.mark.parametrize("writer", [formats.write_layout, formats.write_layouts])
def test_a_layout_is_also_an_untouched_board(board_in, written, format, writer):
    layout = [[0, 1], [0, 0]]
    data = written(writer, layout if writer is formats.write_layout else [layout], format=format)
    assert board_in(data, read_board_or_layout) == ["EM", "EE"]
    assert read_layouts_and_format(io.BytesIO(data))[1] == format
