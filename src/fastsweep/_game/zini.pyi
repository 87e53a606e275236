import numpy as np
from numpy.typing import NDArray

def fill_measures(layouts: NDArray[np.uint8], out: NDArray[np.int64]) -> None: ...
