from typing import SupportsIndex, final

from fastsweep._model.types import Layout, View

def sample(
    view: View, mines: int, count: int, seed: int, budget: SupportsIndex | None, first: int = 0
) -> Layout: ...

@final
class Sampler: ...
