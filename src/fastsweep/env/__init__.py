"""Gymnasium environments. Importing this module registers "fastsweep/Minesweeper-v0"."""

try:
    import gymnasium
except ModuleNotFoundError as error:
    if error.name != "gymnasium":
        raise
    raise ModuleNotFoundError(
        'fastsweep.env needs Gymnasium: run `pip install ".[gym]"` in a clone of fastsweep',
        name=error.name,
    ) from None

from fastsweep.env._single import MinesweeperEnv
from fastsweep.env._vector import MinesweeperVectorEnv

__all__ = ["MinesweeperEnv", "MinesweeperVectorEnv"]

gymnasium.register(
    "fastsweep/Minesweeper-v0",
    entry_point="fastsweep.env:MinesweeperEnv",
    vector_entry_point="fastsweep.env:MinesweeperVectorEnv",
)
