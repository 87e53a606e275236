"""Operations on a mask of cells."""

from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

Mask: TypeAlias = NDArray[np.bool_]
Box: TypeAlias = tuple[slice, slice]


def count_round(values: NDArray[np.generic]) -> NDArray[np.float32]:
    """The sum over each cell and its eight neighbours."""
    padded = np.zeros((values.shape[0] + 2, values.shape[1] + 2), np.float32)
    padded[1:-1, 1:-1] = values
    rows = padded[:-2] + padded[1:-1] + padded[2:]
    return np.asarray(rows[:, :-2] + rows[:, 1:-1] + rows[:, 2:])


def count_beyond(shape: tuple[int, ...], cut: tuple[bool, ...]) -> NDArray[np.float32]:
    """How many neighbours of each cell lie past a cut edge. `cut` has a value for each of EDGES."""
    beyond = np.pad(np.zeros(shape), 1, constant_values=(cut[:2], cut[2:]))
    return count_round(beyond)[1:-1, 1:-1]


def near(mask: Mask) -> Mask:
    """The cells of a mask and their neighbours."""
    return count_round(mask) > 0


def joined_to(seeds: Mask, allowed: Mask) -> Mask:
    """The allowed cells that a path of allowed cells joins to a seed."""
    width = allowed.shape[1] + 2
    steps = [down * width + across for down in (-1, 0, 1) for across in (-1, 0, 1)]
    queue = np.flatnonzero(np.pad(seeds & allowed, 1)).tolist()
    unreached = np.pad(allowed & ~seeds, 1).ravel().tolist()
    for cell in queue:
        for step in steps:
            if unreached[cell + step]:
                unreached[cell + step] = False
                queue.append(cell + step)
    return np.asarray(allowed & ~np.reshape(unreached, (-1, width))[1:-1, 1:-1])


def joined_to_peak(scores: NDArray[np.float32], allowed: Mask) -> Mask:
    seed = np.zeros_like(allowed)
    seed.flat[np.where(allowed, scores, -np.inf).argmax()] = True
    return joined_to(seed, allowed)


def box_of(mask: Mask) -> Box:
    """The smallest rectangle that holds a mask, which must not be empty."""
    rows, cols = np.nonzero(mask)
    return slice(int(rows.min()), int(rows.max()) + 1), slice(int(cols.min()), int(cols.max()) + 1)
