from typing import Any, final

import numpy as np
from numpy.typing import NDArray

from fastsweep._rules.dealer import Dealer

RESTART: int
STATUS_WON: int
STATUS_LOST: int

@final
class Worker:
    stop: bool
    def __new__(cls, dealer: Dealer, arrays: Any) -> Worker: ...
    def deal(self, first: int, last: int) -> None: ...
    def play(self, first: int, last: int, dealt: bool) -> None: ...
    def restart(self, mask: NDArray[np.uint8]) -> None: ...
