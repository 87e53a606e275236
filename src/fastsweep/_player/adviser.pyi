from fastsweep._model.types import Cell, View
from fastsweep._player.tuning import Tuning

REASONS: tuple[str, ...]

def choose(
    view: View, mines: int, trust_flags: bool, tuning: Tuning
) -> tuple[Cell, float, float | None, str] | None: ...
