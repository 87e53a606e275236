from typing import Any, TypeAlias, final

import numpy as np
from numpy.typing import ArrayLike, NDArray

from fastsweep._batch.batch import Mask
from fastsweep._batch.kernel import BatchState
from fastsweep._model.level import Level
from fastsweep._model.types import View

_Ends: TypeAlias = tuple[Mask, Mask, NDArray[Any] | None]

@final
class Episodes:
    def __init__(
        self,
        batch: BatchState,
        pay: tuple[float, ...],
        most_wasted: int,
        most_steps: int,
        as_planes: bool,
    ) -> None: ...
    @property
    def started(self) -> bool: ...
    @property
    def level(self) -> Level: ...
    @property
    def planes(self) -> int: ...
    def hidden_in(self, observations: NDArray[Any]) -> Mask: ...
    def views(self) -> View: ...
    def masks(self) -> Mask: ...
    def checked_mask(self, mask: ArrayLike | None) -> Mask: ...
    def follow(self, seed: int) -> None: ...
    def reset(
        self,
        mask: Mask | None,
        first_seed: int | None,
        seed: int | None,
        own_seeds: dict[int, int],
        reuse: bool,
    ) -> NDArray[Any]: ...
    def step_one(self, action: int) -> tuple[NDArray[Any], float, bool, bool, dict[str, Any]]: ...
    def step(
        self, actions: ArrayLike, restart_before: bool, restart_after: bool, reuse: bool
    ) -> tuple[NDArray[Any], NDArray[np.float64], Mask, Mask, _Ends | None]: ...

@final
class Scorer: ...
