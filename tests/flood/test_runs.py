"""A grown flood reads and paints runs of 32 tiles. That takes boards too large for plain Python."""

import numpy as np
import pytest

import fastsweep as fs

ndimage = pytest.importorskip("scipy.ndimage")
BLOCK = np.ones((3, 3), np.uint8)
LETTERS = np.frombuffer(b"B12345678B", np.uint8)


@pytest.mark.parametrize("cols", [2047, 2048, 2049, 4200])
@pytest.mark.parametrize("rows", [1, 17, 48, 100])
def test_wide_boards_match_scipy(rng, rows, cols):
    for mines, flags in [(0, 0), (1e-4, 1e-4), (0.01, 0), (0.09, 0), (0.001, 0.4)]:
        board = rng.choice(list(b"MFE"), (rows, cols), p=[mines, flags, 1 - mines - flags])
        board = board.astype(np.uint8)
        counts = ndimage.convolve((board == ord("M")).view(np.uint8), BLOCK, mode="constant")
        labels, _ = ndimage.label((counts == 0) & (board == ord("E")), BLOCK)
        largest = labels == np.bincount(labels.ravel())[1:].argmax() + 1
        opened = ndimage.binary_dilation(largest, BLOCK) & (board == ord("E"))
        click = rng.choice(np.argwhere(largest))

        framed = np.pad(board, 1, constant_values=ord("M"))
        expected = np.pad(np.where(opened, LETTERS[counts], board), 1, constant_values=ord("M"))
        assert fs.reveal(framed[1:-1, 1:-1], click) == opened.sum()
        assert np.array_equal(framed, expected)
