"""What one cell looks like, at each size."""

import math
from functools import lru_cache
from typing import NamedTuple

from rich.segment import Segment
from rich.style import Style
from textual.color import Color, Gradient

from fastsweep._draw.text import whole_percent
from fastsweep._model.view import EXPLODED, FLAG, HIDDEN, MINE

WRONG_FLAG = -5  # not a value of a view: shown after a loss, and in the overlay

BACKGROUND, LIGHT, FAINT, DARK = "#14161b", "#f8fafc", "#8b98b5", "#0b1120"
COVERED, OPEN = "#596b97", "#24272e"
SAFE, CERTAIN, DANGER = "#34d372", "#b42f2f", "#ef2626"
CURSOR, LIT = "#00d7ff", "#d787ff"  # both are among the 256 colours, and far from all the others
NUMBERS = ("#7cb8ff", "#5eea94", "#ff8585", "#c4a5ff", "#fdba74", "#5eead4", "#f9a8d4", "#e2e8f0")
RISKS = Gradient((0, "#d9f99d"), (0.25, "#fde68a"), (0.5, "#fdba74"), (1, "#f87171"))


class Tile(NamedTuple):
    text: str
    ink: str
    paper: str


class Size(NamedTuple):
    """The characters that a cell takes. Above one line, they include a gap on the right."""

    width: int
    height: int


SIZES = (Size(6, 3), Size(4, 2), Size(3, 1), Size(2, 1))

TILES = {
    HIDDEN: Tile("", LIGHT, COVERED),
    FLAG: Tile("\N{BLACK FLAG}", "#fde047", COVERED),
    WRONG_FLAG: Tile("\N{BALLOT X}", DARK, "#fb923c"),
    MINE: Tile("\N{HEAVY ASTERISK}", "#ffe4e6", "#7a2a2e"),
    EXPLODED: Tile("\N{HEAVY ASTERISK}", LIGHT, DANGER),
    0: Tile("", LIGHT, OPEN),
} | {count: Tile(str(count), ink, OPEN) for count, ink in enumerate(NUMBERS, 1)}


def tile_for(shown: int, risk: float, *, lit: bool, cursor: bool) -> Tile:
    """Return the tile for a value of a view. `risk` is NaN where none is to be shown."""
    tile = TILES[shown]
    if shown in (HIDDEN, FLAG) and not math.isnan(risk):
        tile = _overlaid(tile, risk)
    if cursor and shown != EXPLODED:
        return Tile(tile.text, DARK, CURSOR)
    return Tile(tile.text, DARK, LIT) if lit else tile


def _overlaid(tile: Tile, risk: float) -> Tile:
    flagged = tile == TILES[FLAG]
    if risk == 0:
        return TILES[WRONG_FLAG] if flagged else Tile("\N{CHECK MARK}", DARK, SAFE)
    if risk == 1:
        return tile if flagged else Tile(TILES[MINE].text, LIGHT, CERTAIN)
    text = tile.text or f"{whole_percent(risk):02}"
    return Tile(text, DARK, RISKS.get_color(round(risk, 2)).hex)


def text_line(size: Size) -> int:
    return max(size.height - 2, 0)


def face_width(size: Size) -> int:
    return size.width - (size.height > 1)


@lru_cache(maxsize=4096)
def draw(tile: Tile, size: Size, line: int, odd: bool) -> tuple[Segment, ...]:
    """Return one line of a tile. Tiles too small for gaps are told apart as on a chessboard."""
    if size.height == 1:
        paper = Color.parse(tile.paper).lighten(0.04 * odd).hex
        return (_face(tile._replace(paper=paper), size.width),)
    width = face_width(size)
    gap = Segment(" ", Style(bgcolor=BACKGROUND))
    if line == text_line(size):
        return _face(tile, width), gap
    if size.height == 2:  # Half a line of darker edge, as on a key.
        edge = Color.parse(tile.paper).blend(Color.parse(BACKGROUND), 0.3).hex
        block, style = "\N{UPPER HALF BLOCK}", Style(color=edge, bgcolor=BACKGROUND)
    elif line == 0:
        block, style = "\N{LOWER THREE QUARTERS BLOCK}", Style(color=tile.paper, bgcolor=BACKGROUND)
    else:
        block, style = "\N{LOWER ONE QUARTER BLOCK}", Style(color=BACKGROUND, bgcolor=tile.paper)
    return Segment(block * width, style), gap


def _face(tile: Tile, width: int) -> Segment:
    is_risk = len(tile.text) == 2
    text = tile.text.lstrip("0") + "%" if is_risk and width > 2 else tile.text
    return Segment(f"{text:^{width}}", Style(color=tile.ink, bgcolor=tile.paper, bold=not is_risk))
