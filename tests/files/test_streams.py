import gzip
import io
import tempfile

import numpy as np
import pytest

from fastsweep import formats
from fastsweep._files import streams

LAYOUT = [[False, True]]


@pytest.mark.parametrize("opener", [open, gzip.open])
@pytest.mark.parametrize("mode", ["t", "b"])
def test_open_files_stay_open(tmp_path, opener, mode):
    with opener(tmp_path / "field.any", "w" + mode) as file:
        formats.write_layout(file, LAYOUT)
        assert not file.closed
    with opener(tmp_path / "field.any", "r" + mode) as file:
        assert formats.read_layout(file).tolist() == LAYOUT
        assert not file.closed


@pytest.mark.parametrize("options", [{"mode": "w+"}, {"mode": "w+b"}, {"buffering": 0}])
@pytest.mark.parametrize("kind", [tempfile.NamedTemporaryFile, tempfile.TemporaryFile])
def test_temporary_files(kind, options):
    with kind(**options) as file:
        formats.write_layout(file, LAYOUT)
        file.seek(0)
        assert formats.read_layout(file).tolist() == LAYOUT


def test_binary_formats_and_text_files(tmp_path):
    path = tmp_path / "field.npy"
    with path.open("w") as file:
        formats.write_layout(file, LAYOUT)
    assert np.load(path).tolist() == LAYOUT
    with path.open(encoding="utf-8") as file, pytest.raises(ValueError, match="'rb'"):
        formats.read_layout(file)
    with pytest.raises(ValueError, match="'wb'"):
        formats.write_layout(io.StringIO(), LAYOUT, format="mbf")


def test_an_error_names_the_file(tmp_path):
    (tmp_path / "typo.txt").write_text("EQ\n")
    with pytest.raises(ValueError, match=r"typo\.txt: line 1, column 2"):
        formats.read_board(tmp_path / "typo.txt")


def test_contents_are_no_file():
    with pytest.raises(TypeError, match="a path or an open file, not bytes"):
        formats.read_board(b"EM")


def test_a_huge_file_is_refused_unread(tmp_path):
    with (tmp_path / "huge").open("w+b") as file:
        file.truncate(2**30 + 1)
        with pytest.raises(ValueError, match="1 GiB"):
            formats.read_board(file)
        assert file.tell() == 0


def test_the_limit_holds_for_streams_and_for_writing(monkeypatch):
    class Endless:
        def read(self, size):
            return "E" * size

    monkeypatch.setattr(streams, "MAX_BYTES", 10)
    assert formats.read_board(io.StringIO("E" * 10)).shape == (1, 10)
    with pytest.raises(ValueError, match="limit"):
        formats.read_board(Endless())
    with pytest.raises(ValueError, match="limit"):
        formats.write_board(io.StringIO(), ["E" * 10])
