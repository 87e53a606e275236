import numpy as np
from numpy.typing import NDArray

from fastsweep._model.types import Layout

def count_clicks(layouts: Layout) -> NDArray[np.int64]: ...
def measure_layouts(layouts: Layout) -> NDArray[np.int64]: ...
