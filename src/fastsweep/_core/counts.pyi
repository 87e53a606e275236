import numpy as np
from numpy.typing import NDArray

def count_stack(mines: NDArray[np.uint8], out: NDArray[np.uint8], rows: int, cols: int) -> None: ...
