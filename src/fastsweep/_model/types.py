"""Type aliases for boards, layouts, views and cells."""

from collections.abc import Sequence
from typing import Any, NoReturn, SupportsIndex, TypeAlias

import numpy as np
from numpy.typing import NDArray

Board: TypeAlias = NDArray[np.uint8]
Layout: TypeAlias = NDArray[np.bool_]
View: TypeAlias = NDArray[np.int8]
Cell: TypeAlias = tuple[int, int]

BoardLike: TypeAlias = Sequence[Sequence[str]] | NDArray[Any]
CellLike: TypeAlias = Sequence[SupportsIndex] | NDArray[np.integer[Any]]

# With the number of axes in the type, a type checker knows that `bbbv(deal(...))` is an int.
OneLayout: TypeAlias = np.ndarray[tuple[int, int], np.dtype[np.bool_]]
LayoutStack: TypeAlias = np.ndarray[tuple[int, int, int], np.dtype[np.bool_]]
OneView: TypeAlias = np.ndarray[tuple[int, int], np.dtype[np.int8]]
ViewStack: TypeAlias = np.ndarray[tuple[int, int, int], np.dtype[np.int8]]
# Only an array whose type does not give its axes matches these.
ViewOrStack: TypeAlias = np.ndarray[tuple[NoReturn], np.dtype[np.int8]]
LayoutOrStack: TypeAlias = np.ndarray[tuple[NoReturn], np.dtype[np.bool_]]
