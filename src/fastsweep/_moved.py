"""Keeps 1.0's pickles loading. They name a function by the private module that then held it."""

import sys
from collections.abc import Mapping
from types import ModuleType

# Each old module, with the names that a pickle may ask it for.
OLD_MODULES = {
    "_board": "to_array to_board to_layout to_lists to_view",
    "_config": "show_config",
    "_core.arrays": "reveal",
    "_core.dropin": "updateBoard",
    "_counts": "neighbour_counts",
    "_rules": "",
    "_rules.batch": "Batch",
    "_rules.game": "Game",
    "_rules.layouts": "bbbv deal is_solvable",
    "_rules.moves": "Moves",
    "_rules.openings": "opening_map opening_probability",
    "_simulate": "simulate",
    "_solver.advice": "best_move",
}


def restore_old_modules(names: Mapping[str, object]) -> None:
    """Put a stand-in for each old module into `sys.modules`, where pickle looks first."""
    for old, held in OLD_MODULES.items():
        module = sys.modules[f"fastsweep.{old}"] = ModuleType(f"fastsweep.{old}")
        vars(module).update({name: names[name] for name in held.split()})
