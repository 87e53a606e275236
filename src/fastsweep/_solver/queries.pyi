import numpy as np
from numpy.typing import NDArray

from fastsweep._model.types import Cell, View

def probabilities(
    view: View, mines: int, trust_flags: bool, budget: int | None
) -> NDArray[np.float64]: ...
def probabilities_and_forced(
    view: View, mines: int, trust_flags: bool, budget: int | None
) -> tuple[NDArray[np.float64], tuple[tuple[Cell, ...], ...]]: ...
