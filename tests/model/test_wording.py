import io

import pytest

import fastsweep as fs


def test_one_of_a_thing_is_singular():
    assert repr(fs.Game((1, 2, 1))) == "<Game 1x2, 1 mine, playing>"
    assert repr(fs.Batch((1, 2, 0), 1)) == "<Batch of 1 game, 1x2, 0 mines>"


@pytest.mark.parametrize(
    ("data", "format", "message"),
    [
        (b"1 1\n..\n0 0\n", "uva", "says 1 row and 1 column,"),
        (b"2x1:u44", "tatham", "has 1 hex digit,"),
        (b"\1\1\0\1", "mbf", "with 1 mine has"),
        (b"\2\1\0\1\5\5", "mbf", "outside 1 row and 2 columns"),
    ],
)
def test_errors_count_as_people_do(data, format, message):
    with pytest.raises(ValueError, match=message):
        fs.formats.read_layouts(io.BytesIO(data), format=format)
