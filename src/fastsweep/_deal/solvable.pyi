import numpy as np
from numpy.typing import NDArray

from fastsweep._model.types import Layout

GRADES: tuple[str, ...]

def fill_solvable(
    layouts: Layout, row: int, col: int, out: NDArray[np.bool_], first: int | None
) -> None: ...
def grade_of(layout: Layout, row: int, col: int) -> str | None: ...
