from typing import final

import numpy as np
from numpy.typing import NDArray

def clears(layout: NDArray[np.uint8], mines: int, row: int, col: int) -> bool: ...

@final
class Explorer: ...
