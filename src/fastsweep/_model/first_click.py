"""What each first-click rule promises."""

from typing import NamedTuple


class Rule(NamedTuple):
    promise: str
    radius: int
    """How far round the click the deal puts no mine. At -1, not even the click is kept free."""
    moves_mine: bool = False
    """A mine under the click then moves to the first free cell, in reading order."""

    @property
    def is_safe(self) -> bool:
        """Whether the first click never hits a mine. Only then does the layout depend on it."""
        return self.radius >= 0 or self.moves_mine

    @property
    def opens_an_area(self) -> bool:
        return self.radius > 0

    @property
    def is_symmetric(self) -> bool:
        """Whether first clicks that mirror each other have the same odds."""
        return not self.moves_mine

    @property
    def allows_no_guess(self) -> bool:
        return self.radius >= 0


DEFAULT_RULE = "safe"
RULES = {
    "safe": Rule("no mine", 0),
    "windows": Rule("a mine there is moved", -1, moves_mine=True),
    "opening": Rule("no mine on it or round it", 1),
    "any": Rule("nothing", -1),
}
