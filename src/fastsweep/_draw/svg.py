"""A view as an SVG picture, for notebooks."""

from __future__ import annotations

from fastsweep._draw.colours import COVERED, HIT, INK, NUMBER_COLOURS, OPEN
from fastsweep._model.types import View
from fastsweep._model.view import EXPLODED, FLAG, HIDDEN, MINE

MOST_DRAWN_CELLS = 40_000  # a browser chokes on much more
SIDE = 24

_FLAG = f'<path d="M9 19V5" stroke="{INK}" stroke-width="2"/><path d="M10 5l9 4-9 4z" fill="red"/>'
_MINE = (
    f'<circle cx="12" cy="12" r="5.5" fill="{INK}"/>'
    f'<path d="M12 4v16M4 12h16M6 6l12 12M18 6L6 18" stroke="{INK}" stroke-width="1.5"/>'
)


def _square(colour: str, picture: str = "") -> str:
    return f'<rect x=".5" y=".5" width="23" height="23" rx="2" fill="{colour}"/>{picture}'


_CELLS = {
    HIDDEN: _square(COVERED),
    FLAG: _square(COVERED, _FLAG),
    MINE: _square(OPEN, _MINE),
    EXPLODED: _square(HIT, _MINE),
    0: _square(OPEN),
} | {
    count: _square(OPEN, f'<text x="12" y="18" fill="{colour}">{count}</text>')
    for count, colour in enumerate(NUMBER_COLOURS, 1)
}


def view_svg(view: View) -> str | None:
    """Return the picture, or None for a board too large to draw."""
    if view.size > MOST_DRAWN_CELLS:
        return None
    height, width = (SIDE * side for side in view.shape)
    cells = "".join(
        f'<g transform="translate({SIDE * c} {SIDE * r})">{_CELLS[cell]}</g>'
        for r, row in enumerate(view.tolist())
        for c, cell in enumerate(row)
    )
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'viewBox="0 0 {width} {height}" font-family="sans-serif" font-size="16" '
        f'font-weight="bold" text-anchor="middle">{cells}</svg>'
    )
