from typing import final

import numpy as np
from numpy.typing import NDArray

@final
class Scorer:
    def __new__(
        cls, size: int, pay: tuple[float, float, float, float], most_wasted: int, most_steps: int
    ) -> Scorer: ...
    @property
    def over(self) -> NDArray[np.bool_]: ...
    def restart(self, mask: NDArray[np.bool_]) -> None: ...
    def score(
        self, opened: NDArray[np.int64], won: NDArray[np.bool_], lost: NDArray[np.bool_]
    ) -> tuple[NDArray[np.float64], NDArray[np.bool_], NDArray[np.bool_]]: ...
