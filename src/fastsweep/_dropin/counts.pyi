import numpy as np
from numpy.typing import ArrayLike, NDArray

def neighbour_counts(
    layout: ArrayLike, *, out: NDArray[np.uint8] | None = None
) -> NDArray[np.uint8]: ...
