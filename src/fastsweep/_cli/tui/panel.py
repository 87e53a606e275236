"""All that is on the screen but the keys: the counters, the board and the notes."""

from textual.app import ComposeResult
from textual.containers import Center, Container, Horizontal, Vertical
from textual.content import Content
from textual.theme import Theme
from textual.widgets import Label

from fastsweep._cli.tui import layout, tiles
from fastsweep._cli.tui.board import Board
from fastsweep._cli.tui.notes import Notes
from fastsweep._cli.tui.remarks import Remark
from fastsweep._game.game import Game
from fastsweep._model.types import View
from fastsweep._model.view import FLAG, HIDDEN

THEME = Theme(
    "fastsweep",
    primary=tiles.COVERED,
    accent="#7dd3fc",
    success="#4ade80",
    error="#f87171",
    foreground="#cbd5e1",
    background=tiles.BACKGROUND,
    panel=tiles.OPEN,
)
HEADLINES = {"playing": "", "won": "bold $success", "lost": "bold $error"}


class Panel(Container):
    DEFAULT_CSS = """
    Panel {
        align: center middle;
        #counters { height: 1; padding: 0 1; text-style: bold; }
        Label { height: 1; }
        #mines { width: 8; color: #fde047; }
        #level { width: 1fr; text-align: center; }
        #clock { width: 8; text-align: right; color: $accent; }
        Board {
            box-sizing: content-box;
            padding: 0 1;
            border: round $primary;
            border-title-color: $accent;
            border-subtitle-color: $foreground 70%;
            background: $background;
            overflow: auto auto;
            scrollbar-size: 1 1;
        }
        Notes { text-align: center; }
        &.won Board { border: round $success; }
        &.lost Board { border: round $error; }
        &.beside { layout: horizontal; }
        &.beside Notes { text-align: left; padding: 2 0 0 1; }
    }
    """

    def __init__(self) -> None:
        super().__init__()
        self.middle, self.counters = Vertical(), Horizontal(id="counters")
        self.mines_left, self.title, self.time = (
            Label(id=it) for it in ("mines", "level", "clock")
        )
        self.board, self.notes = Board(), Notes()

    def compose(self) -> ComposeResult:
        with self.middle:
            with Center(), self.counters:
                yield from (self.mines_left, self.title, self.time)
            yield Center(self.board)
        yield self.notes

    def on_resize(self) -> None:
        self._lay_out()

    def show(self, game: Game, remark: Remark, title: str, caption: str) -> None:
        view, shape = _marked_view(game), self.board.view.shape
        self.board.show(view, remark.risks, remark.lit)
        if view.shape != shape:
            self._lay_out()
            self.board.go_to(0, 0)
        if remark.cell is not None:
            self.board.go_to(*remark.cell)
        self.board.border_subtitle = Content(caption)
        left = 0 if game.status == "won" else game.mines_left
        self.mines_left.update(f"{tiles.TILES[FLAG].text} {left}", layout=False)
        self.title.update(title, layout=False)
        self.notes.show(remark.paragraphs, HEADLINES[game.status])
        for status in HEADLINES:
            self.set_class(game.status == status, status)

    def _lay_out(self) -> None:
        rows, cols = self.board.view.shape
        plan = layout.plan(rows, cols, self.size)
        self.board.follow(plan)
        self.counters.styles.width = width = min(layout.framed_width(plan.board), self.size.width)
        self.middle.styles.width = width if plan.beside else max(width, plan.notes.width)
        self.middle.styles.height = layout.framed_height(plan.board)
        self.notes.styles.width, self.notes.styles.height = plan.notes
        self.set_class(plan.beside, "beside")


def _marked_view(game: Game) -> View:
    """The view, with every mine flagged after a win and the wrong flags marked after a loss."""
    view, layout = game.view, game.layout
    if game.status == "won":
        view[view == HIDDEN] = FLAG
    elif game.status == "lost" and layout is not None:
        view[(view == FLAG) & ~layout] = tiles.WRONG_FLAG
    return view
