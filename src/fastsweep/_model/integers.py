"""Checks on the integers that a caller gives: counts, seeds, game indices and threads."""

from __future__ import annotations

import operator
import os
from typing import Any, SupportsIndex

LAST = 2**64 - 1  # the greatest seed, and the greatest index of a game
MOST_THREADS = 1024


def checked_integer(name: str, value: Any, least: int, most: int | None = None) -> int:
    """Return `value` as an int, or raise an error that calls it `name`."""
    if isinstance(value, bool):
        raise TypeError(f"{name} must be an integer, not {value!r}")
    try:
        number = operator.index(value)
    except TypeError:
        raise TypeError(f"{name} must be an integer, not {value!r:.40}") from None
    if number < least or (most is not None and number > most):
        allowed = f"at least {least}" if most is None else f"from {least} to {most}"
        raise ValueError(f"{name} must be {allowed}, not {number}")
    return number


def checked_seed(seed: SupportsIndex | None) -> int:
    """Return the seed as an int, or a new one from the system for None."""
    if seed is None:
        return int.from_bytes(os.urandom(8), "little")
    return checked_integer("seed", seed, 0, LAST)


def checked_index(index: SupportsIndex) -> int:
    return checked_integer("index", index, 0, LAST)


def checked_threads(threads: SupportsIndex) -> int:
    if type(threads) is int and threads == 1:
        return threads
    return checked_integer("threads", threads, 1, MOST_THREADS)
