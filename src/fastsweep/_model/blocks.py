"""The cells that a chord or a blank reaches."""

from fastsweep._model.types import Cell


def block_round(cell: Cell, shape: tuple[int, ...]) -> list[Cell]:
    """Return a cell and its neighbours, in reading order."""
    down, across = (
        range(max(middle - 1, 0), min(middle + 2, length))
        for middle, length in zip(cell, shape, strict=True)
    )
    return [(row, col) for row in down for col in across]
