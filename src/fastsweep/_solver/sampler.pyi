from typing import final

from fastsweep._model.types import Layout, View

def sample(view: View, mines: int, count: int, seed: int, budget: int | None) -> Layout: ...

@final
class Sampler: ...
