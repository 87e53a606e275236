from typing import Any

from fastsweep._game.slots import Slots

VERSION: int
STORED: tuple[str, ...]

def state_of(slots: Slots) -> dict[str, Any]: ...
def restored(thing: str, state: dict[str, Any]) -> Slots: ...
