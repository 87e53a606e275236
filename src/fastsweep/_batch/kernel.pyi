from typing import Any, SupportsIndex, final

import numpy as np
from numpy.typing import ArrayLike, NDArray

from fastsweep._deal.kernel import Dealer
from fastsweep._model.level import Level
from fastsweep._model.types import LayoutStack, View

MOST_BATCH_CELLS: int
MOVE_WORK: int
QUICK_WORK: int
THREAD_WORK: int
LARGE_CELLS: int

@final
class BatchState:
    def __new__(
        cls,
        owner: str,
        dealer: Dealer,
        size: SupportsIndex,
        seed: SupportsIndex | None,
        threads: SupportsIndex,
    ) -> BatchState: ...
    @property
    def level(self) -> Level: ...
    @property
    def size(self) -> int: ...
    @property
    def seed(self) -> int: ...
    @property
    def views(self) -> View: ...
    @property
    def layouts(self) -> LayoutStack: ...
    @property
    def arrays(self) -> dict[str, NDArray[Any]]: ...
    @property
    def dealer(self) -> Dealer: ...
    @property
    def threads(self) -> int: ...
    def snapshot(self) -> tuple[int, dict[str, NDArray[Any]]]: ...
    def step(
        self, actions: ArrayLike
    ) -> tuple[NDArray[np.int64], NDArray[np.bool_], NDArray[np.bool_]]: ...
    def reset(self, mask: ArrayLike | None, seed: SupportsIndex | None) -> None: ...
    def checked_mask(self, name: str, mask: ArrayLike | None) -> NDArray[np.bool_]: ...

def keep_going() -> None: ...
def check_games(batch: BatchState) -> None: ...

# For other compiled modules alone.
@final
class Worker: ...
