from fastsweep._solver.tuning import Tuning
from fastsweep._types import Cell, View

REASONS: tuple[str, ...]

def choose(
    view: View, mines: int, trust_flags: bool, tuning: Tuning
) -> tuple[Cell, float, float | None, str] | None: ...
