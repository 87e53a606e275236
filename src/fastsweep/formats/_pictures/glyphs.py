"""What is drawn in a cell, as a small convolutional network sees it.

The network is shown how each pixel differs from the cell's face, so the skin's colours do not
matter. Its weights are in glyphs.npz, which bench/screenshots/train.py makes.
"""

from functools import cache
from pathlib import Path
from typing import Final, TypeAlias

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

Floats: TypeAlias = NDArray[np.float32]

SIDE: Final = 24
"""A patch is one cell, resampled to (3, SIDE, SIDE)."""

# The kinds of glyph. 1 to 8 are the digits. A written 0 counts as PLAIN.
PLAIN, FLAG, QUESTION, MINE, CROSSED_MINE, OTHER = 0, 9, 10, 11, 12, 13

LUMA: Final = np.array([0.3, 0.59, 0.11], np.float32)
FAINTEST_INK: Final = 40
STRIDES: Final = (2, 2, 1, 2)
"""Those of the convolutions, which two dense layers follow."""
_DEPTH: Final = np.minimum(np.arange(SIDE), np.arange(SIDE)[::-1])
DEPTH: Final = np.minimum.outer(_DEPTH, _DEPTH)
"""How far each pixel of a patch lies from the nearest side."""


def faces_of(patches: NDArray[np.uint8]) -> Floats:
    """The colour behind each glyph: the median of a ring that lies between bevel and glyph."""
    ring = patches[..., (DEPTH == 3) | (DEPTH == 4)][..., ::2].astype(np.float32, order="C")
    ring.sort()
    return ring[..., ring.shape[-1] // 2]


def inks_of(patches: NDArray[np.uint8], faces: Floats) -> Floats:
    """The network's input, (n, SIDE, SIDE, 4): how unlike the face each pixel is, and how much
    lighter, redder and bluer."""
    red, green, blue = (patches[:, i] - faces[:, i, None, None] for i in range(3))
    light = LUMA[0] * red + LUMA[1] * green + LUMA[2] * blue
    red -= light
    blue -= light
    ink = np.sqrt(light * light + (red * red + blue * blue) / 6)  # JPEG smears the colours
    strongest = np.maximum(ink[:, 5:-5, 5:-5].max(axis=(1, 2)), FAINTEST_INK)[:, None, None]
    inks = np.stack([it / strongest for it in (ink, light, red / 2, blue / 2)], axis=-1)
    return np.asarray(inks.clip(-1.5, 1.5, out=inks), np.float32)


def chances_of(inks: Floats) -> Floats:
    """The chance of each kind of glyph, for each patch."""
    *convolutions, hidden, last = _layers()
    x = inks
    for (weights, bias), stride in zip(convolutions, STRIDES, strict=True):
        x = np.maximum(_convolved(x, weights, stride) + bias, 0)
    x = np.maximum(x.reshape(len(x), -1) @ hidden[0] + hidden[1], 0) @ last[0] + last[1]
    odds = np.exp(x - x.max(axis=1, keepdims=True))
    chances: Floats = odds / odds.sum(axis=1, keepdims=True)
    return chances


def _convolved(x: Floats, weights: Floats, stride: int) -> Floats:
    """With a border of one zero. `weights` are (size, size, in, out)."""
    size, _, _, channels = weights.shape
    padded = np.pad(x, [(0, 0), (1, 1), (1, 1), (0, 0)])
    windows = sliding_window_view(padded, (size, size), (1, 2))[:, ::stride, ::stride]
    rows = windows.transpose(0, 1, 2, 4, 5, 3).reshape(-1, weights[..., 0].size)
    return (rows @ weights.reshape(-1, channels)).reshape(*windows.shape[:3], channels)


@cache
def _layers() -> list[tuple[Floats, Floats]]:
    with np.load(Path(__file__).with_suffix(".npz")) as stored:
        arrays = [stored[name].astype(np.float32) for name in stored.files]
    return list(zip(arrays[::2], arrays[1::2], strict=True))
