"""The lattices on which the cells of a board may lie.

Whatever the skin, a board's edges repeat from cell to cell, both across and down. So the distance
at which they match themselves gives the pitch, and the place where they do so gives the board.
Glyphs are curved and the sides of cells are straight, which tells where a cell begins.
"""

from collections.abc import Iterator
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from fastsweep.formats._pictures.masks import Box, box_of, count_round, joined_to_peak

Edges: TypeAlias = NDArray[np.uint8]
Curve: TypeAlias = NDArray[np.float64]

PITCHES = np.geomspace(11, 50, 200)
REDUCTIONS = (1, 3, 9)
"""PITCHES are tried on the picture at each of these reductions."""
MOST_PITCHES = 5
FEWEST_CELLS = 3


class Axis(NamedTuple):
    """Cell k begins at pixel `start + k * pitch`. There are `cells` of them, from 0."""

    start: float
    pitch: float
    cells: int

    def at(self, cell: float) -> float:
        return self.start + cell * self.pitch

    def part(self, first: int, end: int) -> "Axis":
        return Axis(self.at(first), self.pitch, min(end, self.cells) - first)


class Lattice(NamedTuple):
    rows: Axis
    cols: Axis


def lattices(grey: Image.Image) -> Iterator[list[Lattice]]:
    """For each likely pitch, the best first, yield one or two guesses at where the cells begin."""
    for pitch in _pitches(grey):
        by = max(1, int(pitch / 20))
        pixels = np.asarray(grey.reduce(by))
        across, down = _edges(pixels), _edges(pixels.T).T
        if box := _where_repeated(across, down, round(pitch / by)):
            guesses = _fitted(across[box], down[box], pitch / by)
            yield [_placed(it, box[0].start * by, box[1].start * by, by) for it in guesses]


def refitted(grey: Image.Image, board: Lattice) -> Lattice:
    """Fit a lattice again, to the inside of its own cells: a frame draws the first fit aside."""
    by = max(1, int(board.cols.pitch / 20))
    (top, bottom), (left, right) = (
        (round(it.at(0.4)), round(it.at(it.cells - 0.4))) for it in board
    )
    pixels = np.asarray(grey.reduce(by, (left, top, right, bottom)))
    guesses = _fitted(_edges(pixels), _edges(pixels.T).T, board.cols.pitch / by)
    axes = []
    for old, new in zip(board, _placed(guesses[0], top, left, by), strict=True):
        start = new.at(round((old.start - new.start) / new.pitch))
        axes.append(Axis(start, new.pitch, old.cells))
    return Lattice(*axes)


def _placed(lattice: Lattice, top: int, left: int, by: int) -> Lattice:
    """From a part of the picture, reduced, to the picture itself."""
    rows, cols = (
        Axis(corner + it.start * by, it.pitch * by, it.cells)
        for it, corner in zip(lattice, (top, left), strict=True)
    )
    return Lattice(rows, cols)


def _edges(grey: NDArray[np.uint8]) -> Edges:
    """How much each pixel differs from the next in its row. A faint line counts nearly in full."""
    left, right = grey[:, :-1], grey[:, 1:]
    edges = np.zeros_like(grey)
    np.subtract(np.maximum(left, right), np.minimum(left, right), out=edges[:, :-1])
    edges.clip(np.uint8(2), np.uint8(22), out=edges)
    edges -= 2
    return edges


def _pitches(grey: Image.Image) -> list[float]:
    peaks, best_of_each = [], []
    for by in REDUCTIONS:
        if min(grey.size) < FEWEST_CELLS * PITCHES[0] * by:
            break
        pixels = np.asarray(grey.reduce(by))
        scores = np.sqrt(_repetition(pixels) * _repetition(pixels.T))
        scores[min(pixels.shape) < FEWEST_CELLS * PITCHES] = 0
        middle = scores[1:-1]
        tops = np.flatnonzero((middle > np.maximum(scores[:-2], 0.01)) & (middle >= scores[2:])) + 1
        found = [(float(scores[top]), float(PITCHES[top] * by)) for top in tops]
        peaks += found
        best_of_each += sorted(found)[-1:]

    def merit(peak: tuple[float, float]) -> float:
        """What repeats at one pitch does so at each multiple, so those come second."""
        score, pitch = peak
        for other_score, other in peaks:
            times = round(pitch / other)
            if (
                1 < times < 8
                and abs(pitch / other / times - 1) < 0.02
                and other_score > 0.65 * score
            ):
                return score / 3
        return score

    # The pixels of an enlarged picture may repeat more than its cells, and a chequered board with
    # few glyphs repeats only at every other cell.
    ranked = [pitch for _, pitch in sorted(peaks, key=merit, reverse=True)]
    others = [pitch for _, pitch in best_of_each] + [pitch / 2 for pitch in ranked[:3]]
    chosen: list[float] = []
    for pitch in ranked[:MOST_PITCHES] + others:
        if pitch >= PITCHES[0] and all(abs(pitch / other - 1) > 0.04 for other in chosen):
            chosen.append(pitch)
    return chosen


def _repetition(grey: NDArray[np.uint8]) -> Curve:
    """For each of PITCHES, how much better rows match themselves at its multiples than nearby."""
    edges = _edges(np.ascontiguousarray(grey[:: 1 + len(grey) // 200])).astype(np.float32)
    edges -= edges.mean(axis=1, keepdims=True)
    length = (edges.shape[1] // 256 + 2) * 256
    spectrum = np.fft.rfft(edges, length)
    power = (spectrum.real**2 + spectrum.imag**2).sum(axis=0, dtype=np.float64)
    power *= np.cos(np.linspace(0, np.pi / 2, len(power))) ** 2  # a pitch is no whole number
    match = np.fft.irfft(power)[:256]
    lags, at = np.arange(256), PITCHES * np.arange(1, 4)[:, None]
    before, after = (np.interp(at + by * PITCHES - 0.5, lags, match.cumsum()) for by in (-0.5, 0.5))
    excess: Curve = (np.interp(at, lags, match) - (after - before) / PITCHES).mean(axis=0)
    return np.maximum(excess, 0) / float(match[0] + 1)


def _fitted(across: Edges, down: Edges, pitch: float) -> list[Lattice]:
    """Place the cells by their sides, and if that differs, by their glyphs."""
    tried = pitch * np.linspace(0.96, 1.04, 321)
    fits = _fit(down.T, tried), _fit(across, tried)
    square = (fits[0] + fits[1]).argmax()
    by_sides, by_glyphs = [], []
    for fit, own, other in zip(fits, (down.T, across), (across.T, down), strict=True):
        exact = float(tried[fit.argmax() if fit.max() > 1.15 * fit[square] else square])
        axis = Axis(_start_by_sides(own, other, exact), exact, round(own.shape[1] / exact) - 1)
        shift = (_start_by_glyphs(own, other, exact) - axis.start) / exact
        by_sides.append(axis)
        by_glyphs.append(
            axis if abs(shift - round(shift)) < 0.08 else axis._replace(start=axis.at(shift))
        )
    return [Lattice(*by_sides)] + [Lattice(*by_glyphs)] * (by_glyphs != by_sides)


def _where_repeated(across: Edges, down: Edges, pitch: int) -> Box | None:
    rows, cols = (length // pitch - 1 for length in across.shape)
    if min(rows, cols) < 1:
        return None

    def matches(edges: Edges, dy: int, dx: int) -> NDArray[np.int32]:
        here = edges[: rows * pitch, : cols * pitch]
        both = np.minimum(here, edges[dy:, dx:][: rows * pitch, : cols * pitch])
        lines = both.reshape(rows, pitch, -1).sum(axis=1, dtype=np.uint16)
        sums: NDArray[np.int32] = lines.reshape(rows, cols, pitch).sum(axis=2, dtype=np.int32)
        return sums

    off = pitch * 5 // 8
    scores = np.minimum(
        count_round(matches(across, 0, pitch) - matches(across, 0, off)),
        count_round(matches(down, pitch, 0) - matches(down, off, 0)),
    )
    if scores.max() <= 0:
        return None
    found = box_of(joined_to_peak(count_round(scores), scores > 0.1 * scores.max()))
    vertical, horizontal = (slice(it.start * pitch, (it.stop + 2) * pitch) for it in found)
    return vertical, horizontal


def _fit(edges: Edges, pitches: Curve) -> Curve:
    """For each pitch, the power of the upright edges at its harmonics."""
    profile = edges.sum(axis=0, dtype=np.uint32).astype(np.float64)
    length = 16 << len(profile).bit_length()
    power = np.abs(np.fft.rfft(profile - profile.mean(), length)) ** 2
    harmonics = np.arange(1, int(pitches[0] / 2.5) + 1)[:, None]
    fit: Curve = np.interp(harmonics * length / pitches, np.arange(len(power)), power).sum(axis=0)
    return fit


def _start_by_sides(upright: Edges, level: Edges, pitch: float) -> float:
    """Where the first cell of a row begins: amid the long upright edges, and away from others."""
    step = max(1, round(pitch / 9))
    short = np.minimum(np.minimum(upright[: -2 * step], upright[step:-step]), upright[2 * step :])
    long = np.minimum(short[: -4 * step], short[4 * step :])
    long = np.minimum(long, short[2 * step : -2 * step])
    short_sum, long_sum, *every = (
        it.sum(axis=0, dtype=np.uint32) for it in (short, long, upright, level)
    )
    straight = short_sum + 4.0 * long_sum
    places = np.arange(len(straight)) + 1.0  # an edge lies after its pixel
    starts = np.linspace(0, pitch, 32, endpoint=False)
    offsets = (places - starts[:, None] + pitch / 2) % pitch - pitch / 2
    close = np.clip(2.5 - 10 * np.abs(offsets) / pitch, 0, 1)
    edges = close @ (every[0] + every[1])
    best = (close @ straight / (edges + edges.mean() + 1)).argmax()
    start = float(starts[best])
    for _ in range(3):
        offset = (places - start + pitch / 2) % pitch - pitch / 2
        weights = straight * np.clip(2.5 - 10 * np.abs(offset) / pitch, 0, 1)
        start += weights @ offset / (weights.sum() + 1)
    return float(start)


def _start_by_glyphs(upright: Edges, level: Edges, pitch: float) -> float:
    """Where the first cell of a row begins: half a cell from where slanting edges are thickest."""
    slanting = np.minimum(upright, level).sum(axis=0, dtype=np.uint32)
    wave = np.exp(2j * np.pi * (np.arange(len(slanting)) + 0.75) / pitch)
    return float(np.angle((slanting - slanting.mean()) @ wave) / (2 * np.pi) + 0.5) * pitch
