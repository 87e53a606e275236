import numpy as np
import pytest

from fastsweep.formats import write_layout, write_layouts

DATA = bytes([3, 2, 0, 2, 2, 0, 0, 1])


def test_the_column_comes_first(deals_in, written):
    assert deals_in(DATA) == [(["..*", "*.."], None)]
    assert written(write_layout, [[0, 0, 1], [1, 0, 0]], format="mbf") == DATA


@pytest.mark.parametrize("shape", [(255, 255), (254, 255), (255, 254), (46, 46)])
def test_a_header_that_looks_like_text(deals_in, written, shape):
    data = written(write_layout, np.ones(shape, bool), format="mbf")
    assert deals_in(data) == [(["*" * shape[1]] * shape[0], None)]


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (DATA[:3], "at least 4 bytes"),
        (DATA[:-1], "2 mines has 8 bytes, not 7"),
        (DATA + b"\0", "2 mines has 8 bytes, not 9"),
        (bytes([3, 2, 0, 1, 0, 2]), r"byte 4: the mine at \(2, 0\) is outside"),
        (bytes([3, 2, 0, 2, 1, 1, 1, 1]), "byte 6: .* twice"),
        (bytes([0, 2, 0, 0]), "no cells"),
    ],
)
@pytest.mark.parametrize("format", [None, "mbf"])
def test_refusals(deals_in, data, message, format):
    with pytest.raises(ValueError, match=message):
        deals_in(data, format=format)


def test_what_does_not_fit(written):
    with pytest.raises(ValueError, match="at most 255"):
        written(write_layout, np.zeros((1, 256), bool), format="mbf")
    with pytest.raises(ValueError, match="one layout, not 2"):
        written(write_layouts, np.zeros((2, 3, 3), bool), format="mbf")


@pytest.mark.parametrize("text", [DATA.hex(" "), "My board\r\n03,02,00,02\r\n02,00\r\n00,01\r\n"])
@pytest.mark.parametrize("format", [None, "mbf"])
def test_bytes_spelt_in_hex(deals_in, text, format):
    assert deals_in(text, format=format) == [(["..*", "*.."], None)]
    with pytest.raises(ValueError, match="2 mines has 8 bytes, not 7"):
        deals_in(text.strip()[:-3], format=format)
