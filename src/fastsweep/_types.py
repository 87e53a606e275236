"""Type aliases for the project's words: board, layout, view and cell."""

from collections.abc import Sequence
from typing import Any, SupportsIndex, TypeAlias

import numpy as np
from numpy.typing import NDArray

Board: TypeAlias = NDArray[np.uint8]
Layout: TypeAlias = NDArray[np.bool_]
View: TypeAlias = NDArray[np.int8]
Cell: TypeAlias = tuple[int, int]

BoardLike: TypeAlias = Sequence[Sequence[str]] | NDArray[Any]
CellLike: TypeAlias = Sequence[SupportsIndex] | NDArray[np.integer[Any]]
