"""The board as a widget. It draws a view and reports clicks, and knows no rules."""

import math
from collections.abc import Collection, Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from rich.segment import Segment
from rich.style import Style
from textual import events, geometry
from textual.message import Message
from textual.scroll_view import ScrollView
from textual.strip import Strip

from fastsweep._cli.tui import layout, tiles
from fastsweep._model.types import Cell, View
from fastsweep._model.view import HIDDEN

RIGHT_BUTTON = 3
RULER = Style(color=tiles.FAINT, bgcolor=tiles.BACKGROUND)
RULER_AT_CURSOR = Style(color=tiles.CURSOR, bgcolor=tiles.BACKGROUND, bold=True)


class Board(ScrollView, can_focus=False):
    """Only the cells in sight are drawn, so a board of any size scrolls smoothly.

    The rulers, which number the rows and columns, stay in place while it does.
    """

    ALLOW_SELECT = False

    @dataclass
    class Clicked(Message):
        cell: Cell
        to_flag: bool

    def __init__(self) -> None:
        super().__init__()
        self.view: View = np.full((1, 1), HIDDEN, np.int8)
        self.risks: NDArray[np.float64] | None = None
        self.lit: Collection[Cell] = ()
        self.cursor: Cell = 0, 0
        self.tile_size, self.rulers = tiles.SIZES[-1], layout.NO_RULERS

    def show(self, view: View, risks: NDArray[np.float64] | None, lit: Collection[Cell]) -> None:
        self.view, self.risks, self.lit = view, risks, lit
        self.refresh()

    def follow(self, plan: layout.Plan) -> None:
        rows, cols = self.view.shape
        self.tile_size, self.rulers = plan.tile, plan.rulers
        self.virtual_size = layout.whole_board(rows, cols, plan.tile, plan.rulers)
        self.styles.width, self.styles.height = plan.board

    def go_to(self, row: int, col: int) -> None:
        """Move the cursor, no further than the edge, and bring it into sight."""
        (rows, cols), (width, height) = self.view.shape, self.tile_size
        row, col = min(max(row, 0), rows - 1), min(max(col, 0), cols - 1)
        region = geometry.Region(col * width, row * height, *(self.rulers + self.tile_size))
        self.scroll_to_region(region, animate=False, immediate=True)
        self.point_at((row, col))

    def render_line(self, y: int) -> Strip:
        (left, top), (width, height) = self.scroll_offset, self.tile_size
        first, hidden = divmod(left, width)
        room = max(self.scrollable_content_region.width - self.rulers.width, 0)
        cols = range(first, min(-(-(left + room) // width), self.view.shape[1]))
        row, line = divmod(top + y - self.rulers.height, height)
        number, strip = "", Strip([])
        if y < self.rulers.height:
            strip, hidden = Strip(self._column_numbers(cols, room)), 0
        elif row < len(self.view):
            number = f"{row} " if line == tiles.text_line(self.tile_size) else ""
            strip = Strip(segment for col in cols for segment in self._tile((row, col), line))
        style = RULER_AT_CURSOR if row == self.cursor[0] else RULER
        margin = Strip([Segment(number.rjust(self.rulers.width), style)]).crop(0, self.rulers.width)
        return margin + strip.crop_extend(hidden, hidden + room, self.rich_style)

    def _tile(self, cell: Cell, line: int) -> tuple[Segment, ...]:
        risk = math.nan if self.risks is None else self.risks.item(cell)
        lit, cursor = cell in self.lit, cell == self.cursor
        tile = tiles.tile_for(self.view.item(cell), risk, lit=lit, cursor=cursor)
        return tiles.draw(tile, self.tile_size, line, sum(cell) % 2 == 1)

    def _column_numbers(self, cols: range, room: int) -> Iterator[Segment]:
        """Where not all fit, every second or fifth is given, and the cursor's. None is cut."""
        width, digits = self.tile_size.width, len(str(self.view.shape[1] - 1))
        every = next(n for n in (1, 2, 5) if n * width > digits)
        starts = {col: col * width - self.scroll_offset.x for col in cols}
        texts = {col: f"{col:^{tiles.face_width(self.tile_size)}}" for col in cols}
        if (at := self.cursor[1]) in cols:
            starts[at] = max(min(starts[at], room - len(texts[at])), 0)
        end = 0
        for col, start in starts.items():
            is_clear = at not in cols or abs(start - starts[at]) > digits
            if col == at or (
                col % every == 0 and is_clear and 0 <= start <= room - len(texts[col])
            ):
                style = RULER_AT_CURSOR if col == at else RULER
                yield Segment(" " * (start - end) + texts[col], style)
                end = start + len(texts[col])

    def on_mouse_move(self, event: events.MouseMove) -> None:
        cell = self._cell_under(event)
        if cell is not None and cell != self.cursor:
            self.point_at(cell)

    def on_click(self, event: events.Click) -> None:
        if (cell := self._cell_under(event)) is not None:
            self.post_message(self.Clicked(cell, event.button == RIGHT_BUTTON or event.ctrl))

    def point_at(self, cell: Cell) -> None:
        self.cursor, self.border_title = cell, str(cell)
        self.refresh()

    def _cell_under(self, event: events.MouseEvent) -> Cell | None:
        area = self.scrollable_content_region.shrink((self.rulers.height, 0, 0, self.rulers.width))
        if not area.contains_point(event.screen_offset):
            return None
        x, y = event.screen_offset - area.offset + self.scroll_offset
        row, col = y // self.tile_size.height, x // self.tile_size.width
        return (row, col) if row < self.view.shape[0] and col < self.view.shape[1] else None
