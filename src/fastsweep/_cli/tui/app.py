"""The screen and the keys: a Game, played on a Board."""

import asyncio
from collections.abc import Callable
from functools import partial
from typing import ClassVar, TypeVar

import numpy as np
from numpy.typing import NDArray
from textual import events, geometry, work
from textual.app import App, ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Center, Horizontal, Vertical
from textual.theme import Theme
from textual.widgets import Footer, Label

from fastsweep._cli.tui import tiles
from fastsweep._cli.tui.background import in_background
from fastsweep._cli.tui.board import Board
from fastsweep._cli.tui.clock import Clock
from fastsweep._cli.wording import describe
from fastsweep._game.game import Game
from fastsweep._game.measures import bbbv
from fastsweep._model.errors import BudgetExceeded
from fastsweep._model.level import LEVELS, Level
from fastsweep._model.seeds import LAST
from fastsweep._model.types import Cell, View
from fastsweep._model.view import FLAG, HIDDEN
from fastsweep._player.advice import advise
from fastsweep._solver.analysis import mine_probabilities

T = TypeVar("T")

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
FRAME = geometry.Size(4, 2)  # the border and padding round the board
OTHER_LINES = 4  # the counters, two lines of message, and the keys
LEAST_WIDTH = 36  # of the counters
PATIENCE = 0.1  # seconds; work that ends sooner is not announced, which would flicker


class Minesweeper(App[None]):
    """Plays games `index`, `index + 1` and so on of one seed."""

    TITLE = "fastsweep"
    ENABLE_COMMAND_PALETTE = False
    CSS = """
    #table { height: 1fr; align-vertical: middle; }
    #counters { height: 1; padding: 0 1; text-style: bold; }
    #mines { width: 8; color: #fde047; }
    #level { width: 1fr; text-align: center; }
    #clock { width: 8; text-align: right; color: $accent; }
    #message { width: 100%; height: 2; text-align: center; }
    Board {
        box-sizing: content-box;
        padding: 0 1;
        border: round $primary;
        background: $background;
        overflow: auto auto;
        scrollbar-size: 1 1;
    }
    .won Board { border: round $success; }
    .lost Board { border: round $error; }
    .won #message { color: $success; text-style: bold; }
    .lost #message { color: $error; text-style: bold; }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("up,w", "step(-1, 0)", show=False),
        Binding("down,s", "step(1, 0)", show=False),
        Binding("left,a", "step(0, -1)", show=False),
        Binding("right,d", "step(0, 1)", show=False),
        Binding("space,enter", "open", "Open"),
        Binding("f", "flag", "Flag"),
        Binding("p", "probabilities", "Probabilities"),
        Binding("h", "hint", "Hint"),
        Binding("u", "undo", "Undo"),
        Binding("n", "new", "New"),
        Binding("q,ctrl+c", "quit", "Quit"),
    ]

    def __init__(
        self, level: Level, *, first_click: str, no_guess: bool, seed: int, index: int = 0
    ) -> None:
        super().__init__()
        self.level, self.first_click, self.no_guess = level, first_click, no_guess
        self.seed, self.index = seed, index
        self.game, self.clock = self._new_game(), Clock()
        self.dealing = self.overlay = False
        self.table, self.counters = Vertical(id="table"), Horizontal(id="counters")
        self.board = Board(level.rows, level.cols)
        self.mines_left, self.time = Label(id="mines"), Label(id="clock")
        self.message = Label(id="message", markup=False)
        self.register_theme(THEME)
        self.theme = THEME.name

    def compose(self) -> ComposeResult:
        names = {level: name.title() for name, level in LEVELS.items()}
        name = names.get(self.level, "{}x{}".format(*self.level))
        with self.table:
            with Center(), self.counters:
                yield self.mines_left
                yield Label(name + ", no guessing" * self.no_guess, id="level")
                yield self.time
            with Center():
                yield self.board
            yield self.message
        yield Footer()

    def on_mount(self) -> None:
        self.set_interval(0.25, self._draw_time)
        self._lay_out(self.size)
        self._draw()

    def on_resize(self, event: events.Resize) -> None:
        if self.board.is_mounted:
            self._lay_out(event.size)

    def on_board_clicked(self, click: Board.Clicked) -> None:
        self.board.cursor = click.cell
        if click.to_flag:
            self.action_flag()
        else:
            self.action_open()

    def action_step(self, down: int, right: int) -> None:
        row, col = self.board.cursor
        self.board.go_to(row + down, col + right)

    def action_open(self) -> None:
        if not self._can_move():
            return
        cell = self.board.cursor
        if self.no_guess and self.game.layout is None:
            self.dealing = True
            self._deal(cell)
            return
        try:
            (self.game.chord if self.game[cell] >= 0 else self.game.reveal)(cell)
        except ValueError as error:  # The mines leave no room for an opening here.
            self._draw(_refusal(error))
        else:
            self._update()

    def action_flag(self) -> None:
        if self._can_move():
            self.game.flag(self.board.cursor)
            self._update()

    def action_undo(self) -> None:
        if not self.dealing:
            self.game.undo()
            self._update()

    def action_new(self) -> None:
        self.index = (self.index + 1) % (LAST + 1)
        self.game, self.clock, self.dealing = self._new_game(), Clock(), False
        self._update()

    def action_probabilities(self) -> None:
        self.overlay = not self.overlay
        if not self.dealing:
            self._update()

    def action_hint(self) -> None:
        if self._can_move():
            self._update(hint=True)

    def _new_game(self) -> Game:
        return Game(
            self.level,
            first_click=self.first_click,
            no_guess=self.no_guess,
            seed=self.seed,
            index=self.index,
        )

    def _can_move(self) -> bool:
        return self.game.status == "playing" and not self.dealing

    @work(exclusive=True)
    async def _deal(self, cell: Cell) -> None:
        """Make a first click that may take long. It is made in a copy, which can be dropped."""
        game = self.game.copy()
        try:
            await self._wait_for(partial(game.reveal, cell), "Dealing a board for logic alone…")
        except (BudgetExceeded, ValueError, MemoryError) as error:
            self.dealing = False
            self._draw(_refusal(error))
        else:
            self.game, self.dealing = game, False
            self._update()

    def _update(self, *, hint: bool = False) -> None:
        """Show the game as it now is. Work on an earlier position is dropped."""
        self.workers.cancel_node(self)
        dealt, playing = self.game.layout is not None, self.game.status == "playing"
        self.clock.set_running(dealt and playing)
        if not (playing and (self.overlay or hint)):
            self._draw()
        elif not dealt and self.first_click != "any":
            self._draw("The first click is never a mine.")
        else:
            self._consult(hint)

    @work(exclusive=True)
    async def _consult(self, hint: bool) -> None:
        """Ask the solver for the overlay, the best move or both."""
        position = self.game.view, self.level.mines
        risks = message = None
        if self.overlay:
            try:
                risks = await self._wait_for(partial(mine_probabilities, *position), "Counting…")
            except (BudgetExceeded, MemoryError):
                message = "This position is too hard to count exactly."
        if hint:
            try:
                advice = await self._wait_for(partial(advise, *position), "Thinking…")
            except MemoryError:
                message = "There is not enough memory for a hint."
            else:
                self.board.go_to(*advice.cell)
                message = describe(advice)
                if self.game[advice.cell] == FLAG:
                    message += ". Take its flag off first."
        self._draw(message, risks)

    async def _wait_for(self, job: Callable[[], T], message: str) -> T:
        future = in_background(job)
        try:
            await asyncio.wait([future], timeout=PATIENCE)
            if not future.done():
                self._draw(message)
            return await future
        finally:
            future.cancel()

    def _lay_out(self, screen: geometry.Size) -> None:
        size = self.board.fit(screen - FRAME - (0, OTHER_LINES))
        self.board.styles.width, self.board.styles.height = size
        self.counters.styles.width = max(size.width + FRAME.width, LEAST_WIDTH)

    def _draw(self, message: str | None = None, risks: NDArray[np.float64] | None = None) -> None:
        view = _marked_view(self.game)
        self.board.show(view, risks)
        self.board.border_subtitle = f"seed {self.seed}, game {self.index}"
        left = self.level.mines - np.count_nonzero(view == FLAG)
        self.mines_left.update(f"{tiles.TILES[FLAG].text} {left}")
        self.message.update(message or self._standing_message())
        self.table.set_classes(self.game.status)
        self._draw_time()

    def _draw_time(self) -> None:
        self.time.update(str(self.clock))

    def _standing_message(self) -> str:
        layout = self.game.layout
        if layout is None:
            return "Click to open, right-click to flag; or move with the arrow keys."
        if self.game.status == "won":
            return f"Cleared in {self.clock.seconds:.1f} s. The board's 3BV is {bbbv(layout)}."
        if self.game.status == "lost":
            return "That was a mine. Press u to take it back, or n for a new game."
        return ""


def _marked_view(game: Game) -> View:
    """The view, with every mine flagged after a win and the wrong flags marked after a loss."""
    view, layout = game.view, game.layout
    if game.status == "won":
        view[view == HIDDEN] = FLAG
    elif game.status == "lost" and layout is not None:
        view[(view == FLAG) & ~layout] = tiles.WRONG_FLAG
    return view


def _refusal(error: Exception) -> str:
    return f"Cannot start here: {str(error) or 'there is not enough memory'}."
