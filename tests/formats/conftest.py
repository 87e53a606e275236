import io

import pytest

from fastsweep import formats


def as_file(contents):
    return io.BytesIO(contents.encode() if isinstance(contents, str) else contents)


@pytest.fixture
def board_in():
    """Read a board from text or bytes, as a list of row strings."""

    def read(contents, reader=formats.read_board, **options):
        return [row.tobytes().decode() for row in reader(as_file(contents), **options)]

    return read


@pytest.fixture
def deals_in():
    """Read layouts from text or bytes, as pairs of row strings and a click."""

    def read(contents, **options):
        return [
            (["".join(".*"[cell] for cell in row) for row in layout.tolist()], click)
            for layout, click in formats.read_layouts(as_file(contents), **options)
        ]

    return read


@pytest.fixture
def position_in():
    """Read a position from text or bytes, with its view as lists."""

    def read(contents, **options):
        view, mines = formats.read_position(as_file(contents), **options)
        return view.tolist(), mines

    return read


@pytest.fixture
def written():
    """Return the bytes that a writer produces."""

    def write(writer, *arguments, **options):
        file = io.BytesIO()
        writer(file, *arguments, **options)
        return file.getvalue()

    return write
