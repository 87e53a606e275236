"""Neighbour counts: the argument checks around the kernel."""

from __future__ import annotations

import numpy as np
from numpy.typing import ArrayLike, NDArray

from fastsweep._core.counts import count_stack
from fastsweep._model.checks import layout_array
from fastsweep._model.types import Layout

BAND_CELLS = 1 << 18


def neighbour_counts(
    layout: ArrayLike, *, out: NDArray[np.uint8] | None = None
) -> NDArray[np.uint8]:
    """Return, for each cell of a layout or a stack of them, the mines among its 8 neighbours.

    The cell itself is not counted. `out`, if given, is filled and returned.
    """
    mines = layout_array(layout)
    if out is None:
        out = np.empty(mines.shape, np.uint8)
    else:
        _check_out(out, mines.shape, layout)
    if mines.size and out.flags.c_contiguous:
        _count(mines, np.asarray(out))
    elif mines.size:
        _count_in_bands(mines, out)
    return out


def _count(mines: Layout, out: NDArray[np.uint8]) -> NDArray[np.uint8]:
    count_stack(mines.view(np.uint8).ravel(), out.ravel(), *mines.shape[-2:])
    return out


def _count_in_bands(mines: Layout, out: NDArray[np.uint8]) -> None:
    """Fill a strided `out` a band of rows at a time, so as not to need a whole copy of it."""
    rows = mines.shape[-2]
    height = max(BAND_CELLS * rows // mines.size, 8)
    for top in range(0, rows, height):
        above = min(top, 1)
        band = mines[..., top - above : top + height + 1, :]
        counts = _count(band, np.empty(band.shape, np.uint8))
        out[..., top : top + height, :] = counts[..., above : above + height, :]


def _check_out(out: object, shape: tuple[int, ...], layout: ArrayLike) -> None:
    if not isinstance(out, np.ndarray) or out.dtype != np.uint8:
        found = getattr(out, "dtype", type(out).__name__)
        raise TypeError(f"out must be a uint8 array, not {found}")
    if out.shape != shape:
        raise ValueError(f"out has shape {out.shape} and the layout has shape {shape}")
    if not out.flags.writeable:
        raise ValueError("out is read-only")
    if np.shares_memory(out, layout):
        raise ValueError("out overlaps the layout; pass a separate array")
