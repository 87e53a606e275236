"""The board as a widget. It draws a view and reports clicks, and knows no rules."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from rich.segment import Segment
from textual import events, geometry
from textual.message import Message
from textual.scroll_view import ScrollView
from textual.strip import Strip

from fastsweep._cli.tui.tiles import SIZES, draw, tile_for
from fastsweep._dropin.counts import neighbour_counts
from fastsweep._model.types import Cell, View
from fastsweep._model.view import HIDDEN

RIGHT_BUTTON = 3


class Board(ScrollView, can_focus=False):
    """Only the cells in sight are drawn, so a board of any size scrolls smoothly."""

    ALLOW_SELECT = False

    @dataclass
    class Clicked(Message):
        cell: Cell
        to_flag: bool

    def __init__(self, rows: int, cols: int) -> None:
        super().__init__()
        self.rows, self.cols = rows, cols
        self.view: View = np.full((rows, cols), HIDDEN, np.int8)
        self.risks: NDArray[np.float64] | None = None
        self.remote = np.ones((rows, cols), np.bool_)
        self.cursor: Cell = 0, 0
        self.tile_size = SIZES[-1]

    def show(self, view: View, risks: NDArray[np.float64] | None) -> None:
        self.view, self.risks = view, risks
        self.remote = neighbour_counts(view >= 0) == 0
        self.refresh()

    def fit(self, room: geometry.Size) -> geometry.Size:
        """Choose the largest tiles that fit in `room`, or else scroll. Return the size to take."""
        for size in SIZES:
            whole = geometry.Size(self.cols * size.width, self.rows * size.height)
            if whole.width <= room.width and whole.height <= room.height:
                break
        self.tile_size, self.virtual_size = size, whole
        # A scroll bar takes one line or column.
        width = min(whole.width + (whole.height > room.height), room.width)
        height = min(whole.height + (whole.width > room.width), room.height)
        return geometry.Size(max(width, 1), max(height, 1))

    def go_to(self, row: int, col: int) -> None:
        """Move the cursor, no further than the edge, and bring it into sight."""
        self.cursor = row, col = min(max(row, 0), self.rows - 1), min(max(col, 0), self.cols - 1)
        width, height = self.tile_size
        region = geometry.Region(col * width, row * height, width, height)
        self.scroll_to_region(region, animate=False, immediate=True)
        self.refresh()

    def render_line(self, y: int) -> Strip:
        left, top = self.scroll_offset
        row, line = divmod(top + y, self.tile_size.height)
        first, hidden = divmod(left, self.tile_size.width)
        last = min(first + self.size.width // self.tile_size.width + 2, self.cols)
        segments: list[Segment] = []
        for col in range(first, last) if row < self.rows else ():
            risk = math.nan if self.risks is None else self.risks.item(row, col)
            remote, cursor = self.remote.item(row, col), (row, col) == self.cursor
            tile = tile_for(self.view.item(row, col), risk, remote=remote, cursor=cursor)
            segments += draw(tile, self.tile_size, line, (row + col) % 2 == 1)
        return Strip(segments).crop_extend(hidden, hidden + self.size.width, self.rich_style)

    def on_mouse_move(self, event: events.MouseMove) -> None:
        cell = self._cell_under(event)
        if cell is not None and cell != self.cursor:
            self.cursor = cell
            self.refresh()

    def on_click(self, event: events.Click) -> None:
        if (cell := self._cell_under(event)) is not None:
            self.cursor = cell
            self.post_message(self.Clicked(cell, event.button == RIGHT_BUTTON or event.ctrl))

    def _cell_under(self, event: events.MouseEvent) -> Cell | None:
        area = self.scrollable_content_region
        if not area.contains_point(event.screen_offset):
            return None
        x, y = event.screen_offset - area.offset + self.scroll_offset
        row, col = y // self.tile_size.height, x // self.tile_size.width
        return (row, col) if row < self.rows and col < self.cols else None
