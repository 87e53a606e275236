"""The keys, and what they do to the game."""

import asyncio
import os
from collections.abc import Callable
from functools import partial
from typing import ClassVar, TypeVar

from textual import work
from textual.app import App, ComposeResult
from textual.binding import Binding, BindingType
from textual.widgets import Footer

from fastsweep._cli.terminal import describe_error
from fastsweep._cli.tui import remarks
from fastsweep._cli.tui.attempt import Attempt
from fastsweep._cli.tui.background import in_background
from fastsweep._cli.tui.board import Board
from fastsweep._cli.tui.panel import THEME, Panel
from fastsweep._cli.tui.prompt import Prompt
from fastsweep._cli.tui.remarks import Remark, saying
from fastsweep._cli.tui.settings import Settings
from fastsweep._files.names import printable
from fastsweep._game.game import Game
from fastsweep._model.errors import BudgetExceeded
from fastsweep._model.first_click import RULES
from fastsweep._model.level import LEVELS
from fastsweep._model.types import Cell
from fastsweep._review.saved_play import HINTS, UNDO

T = TypeVar("T")

PATIENCE = 0.1  # seconds; work that ends sooner is not announced, which would flicker
WELCOME = "Click or press space to open, right-click to flag. The arrow keys move."
LEVEL_QUESTION = (
    "Choose a level with \N{UPWARDS ARROW} and \N{DOWNWARDS ARROW}, or type one, such as 12x20/45. "
    "Add no-guess, easy, medium or hard for boards that logic clears, and forgiven or strict "
    "for a game without luck."
)


class Minesweeper(App[None]):
    """Plays `attempt`, and then the games that follow `settings` in their seed."""

    TITLE = "fastsweep"
    ENABLE_COMMAND_PALETTE = False
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("up,w", "step(-1, 0)", show=False),
        Binding("down,s", "step(1, 0)", show=False),
        Binding("left,a", "step(0, -1)", show=False),
        Binding("right,d", "step(0, 1)", show=False),
        Binding("space,enter", "open", show=False),
        Binding("m", "more", show=False),
        Binding("f", "flag", "Flag"),
        Binding("p", "probabilities", "Odds"),
        Binding("h", "hint", "Hint"),
        Binding("u", "undo", "Undo"),
        Binding("r", "retry", "Retry"),
        Binding("n", "new", "New"),
        Binding("l", "level", "Level"),
        Binding("ctrl+s", "save", "Save"),
        Binding("ctrl+o", "load", "Load"),
        Binding("q,ctrl+c", "quit", "Quit"),
    ]

    def __init__(self, settings: Settings, attempt: Attempt) -> None:
        super().__init__()
        self.settings, self.attempt = settings, attempt
        self.dealing = self.overlay = False
        self.panel = Panel()
        self.register_theme(THEME)
        self.theme = THEME.name

    @property
    def game(self) -> Game:
        return self.attempt.game

    def compose(self) -> ComposeResult:
        yield self.panel
        yield Footer(compact=True)

    def on_mount(self) -> None:
        self.set_interval(0.25, self._draw_time)
        self._start(self.settings, self.attempt)

    def on_board_clicked(self, click: Board.Clicked) -> None:
        self.panel.board.point_at(click.cell)
        if click.to_flag:
            self.action_flag()
        else:
            self.action_open()

    def action_step(self, down: int, right: int) -> None:
        row, col = self.panel.board.cursor
        self.panel.board.go_to(row + down, col + right)

    def action_open(self) -> None:
        if not self._can_move():
            return
        cell = self.panel.board.cursor
        if self.game.no_guess and self.game.layout is None:
            self.dealing = True
            self._deal(cell)
            return
        try:
            (self.game.chord if self.game[cell] >= 0 else self.game.reveal)(cell)
        except ValueError as error:  # The mines leave no room for an opening here.
            self._refuse_start(error)
        except (BudgetExceeded, MemoryError):
            self._draw(saying("This position is too hard to count, so that move is refused."))
        else:
            self._count_click()

    def action_flag(self) -> None:
        if self._can_move():
            self.game.flag(self.panel.board.cursor)
            self._count_click()

    def action_undo(self) -> None:
        if not self.dealing and len(self.game.undo()):
            self.attempt.aids.add(UNDO)
            self._update()

    def action_probabilities(self) -> None:
        self.overlay = not self.overlay
        if self._can_move():
            self._update()

    def action_hint(self) -> None:
        if self._can_move():
            self._update(hint=True)

    def action_more(self) -> None:
        self.panel.notes.turn()

    def action_new(self) -> None:
        self._start(self.settings.next())

    def action_retry(self) -> None:
        first, self.overlay = self.attempt.first_click, False
        self._start(self.settings, self.attempt.retried())
        if first is not None:
            message = f"The same mines again. The first click was {first}."
            self._draw(Remark((message,), frozenset([first]), cell=first))

    def action_level(self) -> None:
        now = self.settings
        others = [now._replace(level=level).words for level in LEVELS.values()]
        at = others.index(now.words) if now.words in others else 0
        choices = list(dict.fromkeys([now.words, *others[at:], *others[:at]]))
        self.push_screen(
            Prompt(LEVEL_QUESTION, choices, lambda text: self._start(now.changed_to(text).next()))
        )

    def action_save(self) -> None:
        replaceable = {self.attempt.saved_at}

        def save(name: str) -> None:
            path = _path(name)
            if os.path.exists(path) and path not in replaceable:
                replaceable.add(path)
                raise ValueError(f"{name} exists; press Enter again to replace it")
            self.attempt.save(path)
            self.notify(printable(f"Saved as {name}"), timeout=3, markup=False)

        self.push_screen(Prompt("Save the game as", [self.attempt.saved_at or "game.json"], save))

    def action_load(self) -> None:
        def load(name: str) -> None:
            attempt = Attempt.load(_path(name))
            self._start(self.settings.after(attempt.game), attempt)

        question = "Go on from a saved game or a replay"
        self.push_screen(Prompt(question, [self.attempt.saved_at or "game.json"], load))

    def _start(self, settings: Settings, attempt: Attempt | None = None) -> None:
        self.attempt = attempt or Attempt(settings.new_game())
        self.settings, self.dealing = settings, False
        self._draw(Remark())  # at once, since the cursor may lie outside the new board
        self._update()

    def _can_move(self) -> bool:
        return self.game.status == "playing" and not self.dealing

    def _count_click(self) -> None:
        self.attempt.clicks += 1
        self._update()

    @work(exclusive=True)
    async def _deal(self, cell: Cell) -> None:
        """Make a first click that may take long. It is made in a copy, which can be dropped."""
        game = self.game.copy()
        try:
            await self._wait_for(partial(game.reveal, cell), "Dealing a board for logic alone…")
        except (BudgetExceeded, ValueError, MemoryError) as error:
            self.dealing = False
            self._refuse_start(error)
        else:
            self.attempt.game, self.dealing = game, False
            self._count_click()

    def _refuse_start(self, error: Exception) -> None:
        self._draw(saying(f"Cannot start here: {describe_error(error)}."))

    def _update(self, *, hint: bool = False) -> None:
        """Show the game as it now is. Work on an earlier position is dropped."""
        self.workers.cancel_node(self)
        attempt, game = self.attempt, self.game
        attempt.run_clock()
        if game.status != "playing":
            ending = partial(remarks.on_ending, attempt.snapshot())
            self._consult(ending, remarks.outcome(game, attempt.mark))
        elif not (self.overlay or hint):
            self._draw(saying(WELCOME) if game.layout is None else Remark())
        elif game.layout is None and RULES[game.first_click].is_safe:
            self._draw(saying("The first click is never a mine."))
        else:
            attempt.aids.add(HINTS)
            job = partial(remarks.on_position, game.view, game.level.mines, game.guesses)
            self._consult(partial(job, hint=hint, overlay=self.overlay), "Thinking…")

    @work(exclusive=True)
    async def _consult(self, job: Callable[[], Remark], meanwhile: str) -> None:
        self._draw(await self._wait_for(job, meanwhile))

    async def _wait_for(self, job: Callable[[], T], message: str) -> T:
        future = in_background(job)
        try:
            await asyncio.wait([future], timeout=PATIENCE)
            if not future.done():
                self._draw(saying(message))
            return await future
        finally:
            future.cancel()

    def _draw(self, remark: Remark) -> None:
        game = self.game
        source = f"seed {game.seed}, game {game.index}"
        if game.seed is None:
            source = printable(self.attempt.source)
        caption = "; ".join(filter(None, [self.attempt.mark, source]))
        self.panel.show(game, remark, self.settings.title, caption)
        self._draw_time()

    def _draw_time(self) -> None:
        self.panel.time.update(str(self.attempt.clock), layout=False)


def _path(name: str) -> str:
    if not name:
        raise ValueError("type the name of a file")
    path = os.path.expanduser(name)
    if os.path.exists(path) and not os.path.isfile(path):  # a pipe would stop the whole screen
        raise ValueError(f"{name} is not a file")
    return path
