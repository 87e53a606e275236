from typing import final

import numpy as np
from numpy.typing import NDArray

from fastsweep._model.first_click import Rule
from fastsweep._model.level import Level, LevelLike
from fastsweep._model.limits import Limit
from fastsweep._model.types import Cell, CellLike, Layout

@final
class Dealer:
    def __new__(
        cls,
        level: LevelLike,
        first_click: str,
        no_guess: bool,
        difficulty: str | None = None,
        guesses: str = "chance",
    ) -> Dealer: ...
    @property
    def level(self) -> Level: ...
    @property
    def first_click(self) -> str: ...
    @property
    def rule(self) -> Rule: ...
    @property
    def no_guess(self) -> bool: ...
    @property
    def difficulty(self) -> str | None: ...
    @property
    def guesses(self) -> str: ...
    def check(self, click: CellLike) -> Cell: ...
    def check_all(self) -> None: ...
    def stack(self, click: CellLike, seed: int, index: int, count: int) -> Layout: ...
    def fill(
        self, layouts: Layout, click: CellLike, seed: int, index: int, first: int | None
    ) -> None: ...

def fill_grades(
    layouts: Layout, row: int, col: int, grades: NDArray[np.int8], first: int | None
) -> None: ...

# For other compiled modules alone.
@final
class LogicPlayer: ...

@final
class Repair: ...

GRADES: tuple[str, ...]
GUESSES: dict[str, str]
RULES: dict[str, Rule]
SOLVER_LIMIT: Limit
