"""How the screen is shared between the board, its row and column numbers, and the notes."""

from typing import NamedTuple

from textual.geometry import Size

from fastsweep._cli.tui import tiles

FRAME = Size(4, 2)  # the border and padding round the board
COUNTERS = 1  # line
LEAST_WIDTH = 36  # of the counters
# The notes go under the board, or else beside it.
LEAST_LINES, LINES, MOST_LINES = 2, 3, 8
LEAST_COLUMNS, MOST_COLUMNS = 32, 100
NO_RULERS = Size(0, 0)


class Plan(NamedTuple):
    tile: tiles.Size
    rulers: Size  # the columns that the row numbers take, and the lines of the column numbers
    board: Size  # what is in sight of it, with the rulers and any scroll bars
    notes: Size
    beside: bool


def plan(rows: int, cols: int, screen: Size) -> Plan:
    """Choose the largest tiles that fit. The rulers give way only if that saves scrolling."""
    room, numbered = screen - FRAME - (0, COUNTERS), Size(len(f"{rows - 1} "), 1)
    choices = [(tile, numbered, LINES) for tile in tiles.SIZES]
    width = min(screen.width, MOST_COLUMNS)
    for tile, rulers, least_lines in [*choices, (tiles.SIZES[-1], NO_RULERS, LEAST_LINES)]:
        board = whole_board(rows, cols, tile, rulers)
        if board.width > room.width or board.height > room.height:
            continue
        if (lines := room.height - board.height) >= least_lines:
            notes = Size(max(width, board.width + FRAME.width), min(lines, MOST_LINES))
            return Plan(tile, rulers, board, notes, False)
        if (columns := screen.width - framed_width(board)) >= LEAST_COLUMNS:
            notes = Size(min(columns, MOST_COLUMNS // 2), framed_height(board))
            return Plan(tile, rulers, board, notes, True)
    rulers, lines = (numbered, LINES) if room.height >= 3 * LINES else (NO_RULERS, LEAST_LINES)
    room, whole = room - (0, lines), whole_board(rows, cols, tiles.SIZES[-1], rulers)
    board = Size(  # A scroll bar takes one line or column.
        max(min(whole.width + (whole.height > room.height), room.width), 1),
        max(min(whole.height + (whole.width > room.width), room.height), 1),
    )
    return Plan(tiles.SIZES[-1], rulers, board, Size(screen.width, lines), False)


def whole_board(rows: int, cols: int, tile: tiles.Size, rulers: Size) -> Size:
    return Size(cols * tile.width, rows * tile.height) + rulers


def framed_width(board: Size) -> int:
    """The width of the board with its frame and the counters."""
    return max(board.width + FRAME.width, LEAST_WIDTH)


def framed_height(board: Size) -> int:
    return board.height + FRAME.height + COUNTERS
