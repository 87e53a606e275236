"""Seeded properties that hold across the formats."""

import io

import numpy as np
import pytest

from fastsweep import ImpossiblePosition, formats
from fastsweep.formats._read import read_board_or_layout
from fastsweep.formats._table import writable

FORMATS = [
    (kind, format)
    for kind in ("board", "layout", "position")
    for format in writable(kind)
    if format != "text"
]
READERS = {
    "board": formats.read_board,
    "layout": formats.read_layout,
    "position": formats.read_position,
}


def random_file(rng, kind, format):
    """Return the arguments of a writer, and what it writes."""
    shape = rng.integers(1, 8, 2)
    if kind == "board":
        value = (rng.choice(np.frombuffer(b"MEBX12345678", np.uint8), shape),)
    elif kind == "layout":
        value = (rng.random(shape) < rng.random(),)
    else:
        value = (rng.integers(-2, 9, shape, dtype=np.int8), int(rng.integers(shape.prod() + 1)))
    file = io.BytesIO()
    getattr(formats, f"write_{kind}")(file, *value, format=format)
    return value, file.getvalue()


def read(kind, data, format=None):
    result = READERS[kind](io.BytesIO(data), format=format)
    return result if kind == "position" else (result,)


@pytest.mark.parametrize(("kind", "format"), FORMATS)
def test_what_is_written_reads_back(kind, format):
    rng = np.random.default_rng(1)
    for _ in range(150):
        value, data = random_file(rng, kind, format)
        for result in read(kind, data), read(kind, data, format):
            np.testing.assert_equal(result, value)
            assert result[0].dtype == value[0].dtype
            assert result[0].flags.c_contiguous
            assert result[0].flags.writeable


@pytest.mark.parametrize(
    ("kind", "format"), [pair for pair in FORMATS if pair[1] not in ("letters", "csv", "stars")]
)
def test_a_file_that_states_its_size_cannot_be_cut_short(kind, format):
    rng = np.random.default_rng(2)
    for _ in range(5):
        _, data = random_file(rng, kind, format)
        for size in range(len(data) - (format not in ("mbf", "npy"))):
            with pytest.raises(ValueError, match=r"\w"):
                read(kind, data[:size], format)


@pytest.mark.parametrize(("kind", "format"), FORMATS)
def test_damage_gives_a_sound_result_or_a_one_line_error(kind, format):
    rng = np.random.default_rng(3)
    for _ in range(150):
        data = bytearray(random_file(rng, kind, format)[1])
        for _ in range(rng.integers(1, 4)):
            start = rng.integers(len(data) + 1)
            noise = rng.choice(np.frombuffer(b"\0\n\r \"'*,-.019:EHx[]\xff", np.uint8), 2)
            data[start : start + rng.integers(3)] = noise[: rng.integers(3)].tobytes()
        for reader in (*READERS.values(), read_board_or_layout):
            assert is_sound(reader, data), (reader.__name__, bytes(data))


def is_sound(reader, data):
    try:
        result = reader(io.BytesIO(data))
    except ValueError as error:
        ours = type(error) in (ValueError, ImpossiblePosition)
        return ours and len(str(error).splitlines()) == 1
    array = result[0] if reader is formats.read_position else result
    if array.dtype == np.uint8 and not set(array.tobytes()) <= set(b"MEBX12345678"):
        return False
    return array.ndim == 2 and array.size > 0
