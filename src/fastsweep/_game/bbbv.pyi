import numpy as np
from numpy.typing import NDArray

def count_clicks(layouts: NDArray[np.uint8], out: NDArray[np.int64]) -> None: ...
