from typing import Any, SupportsIndex, final

import numpy as np
from numpy.typing import ArrayLike, NDArray

from fastsweep._model.limits import Limit
from fastsweep._model.types import Cell, Layout, View
from fastsweep._model.uncounted import Uncounted

default_budget: int

def probabilities(
    view: ArrayLike,
    mines: object,
    trust_flags: bool,
    budget: SupportsIndex | None,
    out: NDArray[Any] | None,
) -> NDArray[np.float64]: ...
def fill_probabilities(
    views: View,
    mines: NDArray[np.int64] | Uncounted,
    trust_flags: bool,
    budget: SupportsIndex | None,
    out: NDArray[np.float64],
    first: int,
) -> None: ...
def fit_for_float32(risks: NDArray[np.float64]) -> None: ...
def probabilities_and_forced(
    view: View, mines: int | Uncounted, trust_flags: bool, budget: SupportsIndex | None
) -> tuple[NDArray[np.float64], tuple[tuple[Cell, ...], ...]]: ...
def sample(
    view: View,
    mines: int | Uncounted,
    count: int,
    seed: int,
    budget: SupportsIndex | None,
    first: int = 0,
) -> Layout: ...
def total_range(
    view: View, trust_flags: bool, budget: SupportsIndex | None
) -> tuple[int, int, int]: ...

SOLVER_LIMIT: Limit

# For other compiled modules alone.
@final
class Counter: ...

@final
class Forced: ...

@final
class Frontier: ...

@final
class Graph: ...

@final
class Loader: ...

@final
class Position: ...

@final
class Workspace: ...
