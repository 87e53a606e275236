"""Seeds and game indices: integers from 0 to 2^64 - 1."""

from __future__ import annotations

import os
from typing import SupportsIndex

from fastsweep._model.level import checked_integer

LAST = 2**64 - 1


def checked_seed(seed: SupportsIndex | None) -> int:
    """Return the seed as an int, or a new one from the system for None."""
    if seed is None:
        return int.from_bytes(os.urandom(8), "little")
    return checked_integer("seed", seed, 0, LAST)


def checked_index(index: SupportsIndex) -> int:
    return checked_integer("index", index, 0, LAST)
