from typing import TypeVar

from fastsweep._model.types import BoardLike, CellLike

_Board = TypeVar("_Board", bound=BoardLike)

def updateBoard(board: _Board, click: CellLike) -> _Board: ...

update_board = updateBoard
