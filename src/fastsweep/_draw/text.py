"""A view, a chance and a paragraph as text."""

import re
import textwrap

from fastsweep._model.types import View
from fastsweep._model.view import EXPLODED, FLAG, HIDDEN, MINE, VOID

SYMBOLS = {HIDDEN: "#", FLAG: "F", MINE: "*", EXPLODED: "X", VOID: "/", 0: "."} | {
    count: str(count) for count in range(1, 9)
}


def view_text(view: View) -> str:
    return "\n".join(" ".join(SYMBOLS[cell] for cell in row) for row in view.tolist())


def whole_percent(chance: float) -> int:
    """Round an uncertain chance to a percentage from 1 to 99."""
    return min(max(round(100 * chance), 1), 99)


def wrapped(text: str, width: int) -> list[str]:
    """Break a paragraph into lines, but not within the name of a cell."""
    glued = re.sub(r"(?<=\d,) (?=\d+\))", "\0", text)
    return [line.replace("\0", " ") for line in textwrap.wrap(glued, width)]
