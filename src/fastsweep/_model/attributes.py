"""The attributes that a user's subclass adds to one of ours, which copies and pickles must keep."""

import copyreg
from typing import Any


def attributes_of(it: object) -> dict[str, Any]:
    """Return those in its `__dict__` and in its `__slots__`."""
    names: list[str] = copyreg._slotnames(type(it))  # type: ignore[attr-defined]
    in_slots = {name: getattr(it, name) for name in names if hasattr(it, name)}
    return getattr(it, "__dict__", {}) | in_slots


def set_attributes(it: object, attributes: dict[str, Any]) -> None:
    """Put them back without calling a property or a `__setattr__` of the subclass."""
    slots = copyreg._slotnames(type(it))  # type: ignore[attr-defined]
    for name, value in attributes.items():
        if name in slots:
            object.__setattr__(it, name, value)
        elif hasattr(it, "__dict__"):
            vars(it)[name] = value
