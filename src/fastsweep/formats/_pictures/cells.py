"""The cells of a lattice, cut out of a picture, and what can be seen in each."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from fastsweep.formats._pictures import glyphs
from fastsweep.formats._pictures.glyphs import LUMA, PLAIN, SIDE, Floats
from fastsweep.formats._pictures.lattice import Axis, Lattice
from fastsweep.formats._pictures.masks import Box, Mask

WHOLE = 0.88
"""A cell is whole if this share of its width and height is in the picture."""
CHUNK = 256  # so many patches go through the network at a time, which keeps them in the cache


@dataclass
class Cells:
    """Each array has the axes (rows, cols) first."""

    patches: NDArray[np.uint8]
    faces: Floats
    chances: Floats

    def __getitem__(self, box: Box) -> "Cells":
        return Cells(self.patches[box], self.faces[box], self.chances[box])

    @property
    def plain(self) -> Mask:
        return self.chances[..., PLAIN] > 0.7

    @property
    def digit_chance(self) -> Floats:
        """The chance of each cell's likeliest digit."""
        return np.asarray(self.chances[..., 1:9].max(axis=-1))

    @property
    def digits(self) -> Mask:
        return self.digit_chance > 0.9

    @property
    def known(self) -> Mask:
        """Where there is a glyph of the game."""
        return np.asarray(self.chances[..., 1:-1].sum(axis=-1) > 0.6)

    @cached_property
    def bevels(self) -> tuple[Floats, Floats]:
        """How much lighter each cell is at its top and left, and darker at its bottom and right."""
        light = lightness(self.patches) - (self.faces @ LUMA)[..., None, None]
        profiles = np.stack([light[..., 8:-8, :].mean(axis=-2), light[..., 8:-8].mean(axis=-1)])
        lit, shaded = profiles[..., :4].max(axis=-1), -profiles[..., -4:].min(axis=-1)
        return lit.min(axis=0), shaded.min(axis=0)

    @property
    def raised(self) -> Mask:
        return self.plain & (np.minimum(*self.bevels) > 8)

    @property
    def spots(self) -> Floats:
        """How uneven the middle of each cell is."""
        return np.asarray(np.ptp(lightness(self.patches[..., 7:-7, 7:-7]), axis=(2, 3)))

    def stand_out(self, among: Mask) -> Mask:
        """Those of some plain cells whose middles are less even than the rest's."""
        spots = self.spots
        return among & (spots > 2 * np.median(spots[among]) + 12) if among.any() else among


def window(picture: Image.Image, lattice: Lattice, margin: int) -> Lattice:
    """The whole cells of the picture that lie within `margin` cells of the lattice's own."""
    axes = []
    for axis, length in zip(lattice, picture.size[::-1], strict=True):
        first = max(-margin, math.ceil(-axis.start / axis.pitch - (1 - WHOLE)))
        end = min(axis.cells + margin, math.floor((length - axis.start) / axis.pitch + 1 - WHOLE))
        axes.append(Axis(axis.at(first), axis.pitch, max(0, end - first)))
    return Lattice(*axes)


def resampled(picture: Image.Image, lattice: Lattice) -> NDArray[np.uint8]:
    """Return the cells as (rows, cols, 3, SIDE, SIDE). Past the picture, its last pixel goes on."""
    spans, sizes, pads = [], [], []
    for axis, length in zip(lattice, picture.size[::-1], strict=True):
        step, count = axis.pitch / SIDE, axis.cells * SIDE
        first = max(0, math.ceil(-axis.start / step))
        end = min(count, math.floor((length - axis.start) / step))
        spans.append((max(axis.start + first * step, 0), min(axis.start + end * step, length)))
        sizes.append(end - first)
        pads.append((first, count - end))
    (top, bottom), (left, right) = spans
    part = picture.resize(
        (sizes[1], sizes[0]), Image.Resampling.BILINEAR, (left, top, right, bottom), reducing_gap=2
    )
    pixels = np.pad(np.array([np.asarray(band) for band in part.split()]), [(0, 0), *pads], "edge")
    cells = pixels.reshape(3, lattice.rows.cells, SIDE, lattice.cols.cells, SIDE)
    return np.ascontiguousarray(cells.transpose(1, 3, 0, 2, 4))


def cut_out(picture: Image.Image, lattice: Lattice) -> Cells:
    shape = lattice.rows.cells, lattice.cols.cells
    patches = resampled(picture, lattice)
    flat = patches.reshape(-1, 3, SIDE, SIDE)
    faces = glyphs.faces_of(flat)
    chances = np.zeros((len(flat), glyphs.OTHER + 1), np.float32)
    chances[:, PLAIN] = 1
    middles = flat[..., 5:-5, 5:-5].reshape(len(flat), 3, -1)
    marked = np.flatnonzero(np.ptp(middles, axis=2).max(axis=1) > 12)
    for start in range(0, len(marked), CHUNK):
        some = marked[start : start + CHUNK]
        chances[some] = glyphs.chances_of(glyphs.inks_of(flat[some], faces[some]))
    # Stipple and JPEG's ripples are no glyph, and unlike one they fade when blurred.
    odd = np.flatnonzero((chances[:, PLAIN] <= 0.7) & (chances[:, [PLAIN, -1]].sum(axis=1) > 0.9))
    light = lightness(flat[odd, :, 3:-3, 3:-3])
    for _ in range(4):
        light = light[:, 1:, 1:] + light[:, 1:, :-1] + light[:, :-1, 1:] + light[:, :-1, :-1]
        light /= 4
    noise = odd[np.ptp(light, axis=(1, 2)) < 24]
    chances[noise] = np.arange(glyphs.OTHER + 1) == PLAIN
    # The digit 1 has ends, and the line of a frame has none.
    ones = np.flatnonzero(chances[:, 1] > 0.3)
    lines = ones[np.ptp(lightness(flat[ones, :, :, 5:-5]), axis=1).max(axis=1) < 20]
    chances[lines] = np.arange(glyphs.OTHER + 1) == glyphs.OTHER
    return Cells(patches, faces.reshape(*shape, 3), chances.reshape(*shape, -1))


def recentred(board: Lattice, cells: Cells) -> Lattice:
    """Move a lattice so that its digits lie in the middles of their cells."""
    digits = cells.digit_chance > 0.5
    if digits.sum() < 4:
        return board
    light = lightness(cells.patches[digits][..., 2:-2, 2:-2])
    ink = np.abs(light - (cells.faces[digits] @ LUMA)[:, None, None])
    inked = ink >= ink[:, 4:-4, 4:-4].max(axis=(1, 2), keepdims=True) / 2
    axes = []
    for axis, places, spans in zip(
        board, np.nonzero(digits), (inked.any(2), inked.any(1)), strict=True
    ):
        offsets = (spans.argmax(axis=1) - spans[:, ::-1].argmax(axis=1)) / (2 * SIDE)
        aside = places - places.mean()
        slope = aside @ offsets / (aside @ aside + 4)
        shift = np.median(offsets - slope * (places + 0.5))
        axes.append(Axis(float(axis.at(shift)), float(axis.pitch * (1 + slope)), axis.cells))
    return Lattice(*axes)


def lightness(patches: NDArray[np.uint8]) -> Floats:
    red, green, blue = (LUMA[i] * patches[..., i, :, :] for i in range(3))
    return np.asarray(red + green + blue, np.float32)


def distances(these: Floats, those: Floats) -> Floats:
    """From each row of `these` to each row of `those`."""
    squares = (these**2).sum(axis=-1)[..., None] + (those**2).sum(axis=-1) - 2 * these @ those.T
    return np.asarray(np.sqrt(np.maximum(squares, 0)), np.float32)


def nearest(these: Floats, those: Floats) -> Floats:
    """The distance from each of `these` to the nearest of a sample of `those`."""
    sample = those[:: 1 + len(those) // 300]
    return np.asarray(distances(these, sample).min(axis=-1, initial=np.inf))
