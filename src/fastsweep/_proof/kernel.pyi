from typing import SupportsIndex, TypeAlias

from numpy.typing import ArrayLike

from fastsweep._model.types import Cell, CellLike

_Cells: TypeAlias = tuple[Cell, ...]

def prove(
    view: ArrayLike, mines: object, cell: CellLike | None, budget: SupportsIndex | None
) -> tuple[Cell, bool, list[tuple[_Cells, _Cells, _Cells, bool]]] | None: ...
