import asyncio
import contextlib
import functools
import threading
from unittest import mock

import numpy as np
import pytest

import fastsweep as fs

pytest.importorskip("textual")

from textual import events

from fastsweep._cli.tui import app as game_app
from fastsweep._cli.tui import attempt as attempt_module
from fastsweep._cli.tui import remarks, settings, tiles
from fastsweep._cli.tui.attempt import Attempt

CORNER = ["....", "....", "...*", "*..."]
PAIR = ["..*", "..."]
MOST_HOPS = 8  # of a key: down to the focused widget, and up through its parents to the app


def asynchronous(test):
    @functools.wraps(test)
    def run(*args, **fixtures):
        asyncio.run(test(*args, **fixtures))

    return run


class Player:
    """A pilot that speaks of cells."""

    def __init__(self, pilot):
        self.pilot, self.app, self.table = pilot, pilot.app, pilot.app.panel
        self.board = self.table.board

    async def pass_messages(self):
        """Each turn takes every message a widget further. The pilot would sleep instead."""
        for _ in range(MOST_HOPS):
            await self.pilot.pause(0)

    async def settle(self):
        await self.pass_messages()
        while any(not worker.is_finished for worker in self.app.workers):
            await self.pass_messages()

    async def press(self, keys):
        for key in keys.split():
            self.app.simulate_key(key)
            await self.settle()

    async def resize(self, width, height):
        """Textual passes a new size on only after a while."""
        await self.pilot.resize_terminal(width, height)
        while self.table.size.width != width:
            await self.pilot.pause(0.01)
        await self.settle()

    async def answer(self, key, text):
        """Open a prompt, unless `key` is None, and accept this text. Return any refusal."""
        if key:
            await self.press(key)
        prompt = self.app.screen
        prompt.answer.value = text
        await self.press("enter")
        return str(prompt.refusal.render()) if self.app.screen is prompt else None

    async def click(self, row, col, button=1, **how):
        """Click the last character of a cell, which is the first that a slip would miss."""
        width, height = self.board.tile_size
        left, top = self.board.content_region.offset - self.board.scroll_offset + self.board.rulers
        spot = left + (col + 1) * width - 1, top + (row + 1) * height - 1
        with mock.patch.object(self.pilot, "pause", mock.AsyncMock()):  # it would sleep four times
            # `pilot.click` has no `button` in textual 8.0.0.
            kinds = [events.MouseDown, events.MouseUp, events.Click]
            await self.pilot._post_mouse_events(kinds, offset=spot, button=button, **how)
        await self.settle()

    @property
    def lines(self):
        return [self.board.render_line(y).text for y in range(self.board.size.height)]

    @property
    def caption(self):
        return self.board._border_subtitle.plain

    @property
    def screen(self):
        """The text of each tile, as it is drawn; _ for none."""
        width, height = self.board.tile_size
        left, top = self.board.rulers
        texts = [line[left:] for line in self.lines[top + max(height - 2, 0) :: height]]
        return [
            " ".join(text[x : x + width].strip() or "_" for x in range(0, len(text), width))
            for text in texts
        ]

    @property
    def message(self):
        return str(self.table.notes.render())


@contextlib.asynccontextmanager
async def playing(level, size=(80, 24), **dealing):
    """Start a game on a level, or on a picture of the layout."""
    game = None
    if isinstance(level, list):
        game = fs.Game.from_layout([[cell == "*" for cell in row] for row in level])
    chosen = settings.Settings(game.level if game else fs.Level(*level), **{"seed": 1} | dealing)
    app = game_app.Minesweeper(chosen, Attempt(game or chosen.new_game()))
    async with app.run_test(size=size) as pilot:
        player = Player(pilot)
        await player.settle()
        yield player


@asynchronous
async def test_a_win_by_mouse():
    async with playing(CORNER) as player:
        await player.click(0, 0)
        assert player.screen == ["_ _ _ _", "_ _ 1 1", "1 1 1 _", "_ _ _ _"]
        await player.click(2, 3, control=True)
        assert (player.screen[2], str(player.table.mines_left.render())) == ("1 1 1 ⚑", "⚑ 1")
        await player.click(2, 2)  # a chord
        assert player.screen[2:] == ["1 1 1 ⚑", "⚑ 1 1 1"]
        outcome, figures, risks = player.message.splitlines()
        assert (outcome, risks[:7]) == ("Cleared.", "1 guess")
        assert figures.endswith("3BV/s, 3 clicks, IOE 1.33, ZiNi 3")
        await player.click(3, 0, button=3)
        await player.press("space h p")
        assert player.app.game.status == "won"


@asynchronous
async def test_a_loss_by_keyboard_and_its_undoing():
    async with playing(CORNER) as player:
        await player.press("up left space down s down down right f d enter")
        assert player.board.cursor == (3, 2)
        await player.press("a left space")
        assert player.screen[2:] == ["1 1 1 ✱", "✱ ✗ 1 _"]
        assert player.message.startswith("Move 4 lost at (3, 0): avoidable")
        assert "Why (3, 0) was a mine: The 1 at" in player.message and player.board.lit
        await player.press("u")
        assert (player.screen[3], player.message) == ("_ ⚑ 1 _", "")
        await player.click(3, 1, button=3)
        await player.press("space")
        await player.click(3, 3)
        assert player.message.startswith("Cleared, with undo.") and player.caption == "with undo"


@asynchronous
async def test_a_new_game_is_the_next_of_the_seed():
    async with playing((9, 9, 10), seed=7, game_index=4, no_guess=True) as player:
        await player.press("space n")
        assert (player.app.game.view == fs.HIDDEN).all()
        await player.click(4, 5)
        expected = fs.deal("beginner", (4, 5), no_guess=True, seed=7, index=5)
        assert np.array_equal(player.app.game.layout, expected)
        assert player.caption == "seed 7, game 5"


@asynchronous
async def test_the_overlay_follows_the_game():
    async with playing(CORNER) as player:
        await player.press("p")
        assert player.screen[0] == "_ _ _ _"
        assert player.message == "Each cell that touches no number has a 12.5% risk."
        await player.press("space")
        assert player.screen[2:] == ["1 1 1 ✱", "✱ ✓ ✓ ✓"]
        assert (player.message, player.caption) == ("", "with hints")
        await player.press("p")
        assert player.screen[3] == "_ _ _ _"


@asynchronous
async def test_a_hint_moves_the_cursor_and_says_why():
    async with playing(PAIR) as player:
        await player.press("space h")
        assert player.board.cursor == fs.best_move(player.app.game.view, 1)
        assert "50.0% safe; 50.0% to win" in player.message
        await player.press("f h")
        assert player.message.endswith("Take its flag off first.")


@asynchronous
async def test_a_hint_lights_up_its_proof_and_says_all_of_it_in_pages():
    async with playing((16, 30, 99), seed=7, no_guess=True) as player:
        await player.click(2, 2)
        game = player.app.game
        while len(str(proof := fs.explain(game.view, 99))) < 300:
            game.reveal(proof.cell)
        await player.press("h")
        assert player.board.cursor == proof.cell
        assert player.board.lit == {cell for step in proof.steps for cell in step.numbers}
        pages = [player.message]
        while pages[-1].endswith("[m: more]"):
            await player.press("m")
            pages.append(player.message)
        assert len(pages) > 1 and all(len(page.splitlines()) <= 3 for page in pages)
        said = " ".join(pages).replace("[m: more]", "").split()
        assert said == f"{proof.cell} is safe ({proof.difficulty}). {proof}".split()
        await player.press("space")
        assert not player.board.lit


@asynchronous
async def test_a_retry_and_another_level():
    async with playing((9, 9, 10), difficulty="hard") as player:
        await player.click(4, 5)
        layout = player.app.game.layout
        await player.press("left h r")
        assert (player.app.game.view == fs.HIDDEN).all() and player.board.cursor == (4, 5)
        assert np.array_equal(player.app.game.layout, layout)
        assert player.caption == "with a retry; seed 1, game 0"
        assert "must be from 0 to 3" in await player.answer("l", "2x2/4")
        await player.press("down down enter")
        assert str(player.table.title.render()) == "Expert, hard"
        await player.click(15, 29)
        expected = fs.deal("expert", (15, 29), difficulty="hard", seed=1, index=1)
        assert np.array_equal(player.app.game.layout, expected)


@asynchronous
async def test_saving_asks_before_it_replaces_and_loading_goes_on(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (path := tmp_path / "[red]a.json").write_text("precious")
    async with playing(CORNER) as player:
        await player.press("space h")
        assert "is not a file" in await player.answer("ctrl+s", ".")
        assert "press Enter again" in await player.answer(None, path.name)
        assert path.read_text() == "precious"
        assert await player.answer(None, path.name) is None
        await player.press("n")
        assert "No such file" in await player.answer("ctrl+o", "b.json")
        assert await player.answer(None, path.name) is None
        assert player.screen[2] == "1 1 1 _" and player.caption == "with hints; [red]a.json"


@asynchronous
async def test_a_count_past_its_budget_leaves_the_game_playable(monkeypatch):
    meagre = functools.partial(fs.mine_probabilities, budget=1)
    monkeypatch.setattr(remarks, "mine_probabilities", meagre)
    async with playing(PAIR) as player:
        await player.press("space p")
        assert "too hard" in player.message
        await player.click(1, 2)
        await player.click(0, 0)
        assert player.app.game.status == "won"


@pytest.mark.parametrize(
    ("level", "dealing", "message"),
    [
        ((2, 2, 1), {"no_guess": True}, "found no 2x2 board"),
        ((4, 4, 8), {"first_click": "opening"}, "leaves room for 7 mines"),
    ],
)
@asynchronous
async def test_a_deal_that_fails_is_told(level, dealing, message):
    async with playing(level, **dealing) as player:
        await player.click(1, 1)
        assert message in player.message
        await player.press("h")
        assert player.message == "The first click is never a mine."


@asynchronous
async def test_keys_are_answered_during_a_long_deal_and_a_new_game_drops_it(monkeypatch):
    release = threading.Event()

    class SlowGame(fs.Game):
        def reveal(self, cell):
            release.wait(30)
            return super().reveal(cell)

    monkeypatch.setattr(settings, "Game", SlowGame)
    async with playing((9, 9, 10), no_guess=True) as player:
        await player.pilot.press("space", "right", "f", "u", "p")
        await player.pilot.pause(2 * game_app.PATIENCE)
        assert player.message.startswith("Dealing")
        assert (player.board.cursor, player.app.game[0, 1]) == ((0, 1), fs.HIDDEN)
        await player.pilot.press("n")
        release.set()
        await game_app.in_background(lambda: None)  # has its turn after the deal
        await player.settle()
        assert player.app.game.layout is None


@asynchronous
async def test_the_tiles_grow_with_the_terminal():
    async with playing((16, 30, 99)) as player:
        screens = [(190, 56), (130, 40), (100, 30), (80, 24)]
        for col, (screen, size) in enumerate(zip(screens, tiles.SIZES, strict=True), 26):
            await player.resize(*screen)
            await player.click(15, col, button=3)
            assert player.board.tile_size == size
            assert player.screen[15].split()[25 : col + 1] == ["_"] + ["⚑"] * (col - 25)
        assert player.lines[0].split() == [*map(str, range(0, 28, 2)), "29"]
        assert [line[:2] for line in player.lines[1:]] == [f"{row:2}" for row in range(16)]


@asynchronous
async def test_a_large_board_scrolls_with_the_cursor():
    async with playing((500, 500, 50_000)) as player:
        player.board.go_to(499, 498)
        await player.press("right f")
        assert player.lines[0].split()[-3:] == ["494", "496", "499"]
        await player.click(495, 490, button=3)
        assert np.argwhere(player.app.game.view == fs.FLAG).tolist() == [[495, 490], [499, 499]]
        assert player.lines[-2].startswith("499 ")  # above the scroll bar


@asynchronous
async def test_the_clock_runs_from_the_first_click_to_the_end(monkeypatch):
    now = [0]
    monkeypatch.setattr(attempt_module, "monotonic", lambda: now[0])
    async with playing((9, 9, 10), first_click="opening") as player:
        now[0] = 100
        await player.click(4, 4)
        now[0] = 165
        await player.click(*np.argwhere(player.app.game.layout)[0].tolist())
        now[0] = 900
        await player.press("u")
        assert str(player.table.time.render()) == "1:05"


@asynchronous
async def test_a_game_without_luck(monkeypatch):
    async with playing((1, 7, 2), seed=1) as player:
        assert await player.answer("l", "strict") is None
        assert str(player.table.title.render()) == "1x7, strict"
        game = player.app.attempt.game = fs.Game.from_layout([[1, 0, 0, 0]], guesses="strict")
        await player.press("h")
        assert player.message.endswith("No cell is certainly safe, so any guess is forgiven.")
        await player.click(0, 0)
        assert game[0, 0] >= 0
        await player.press("n")
        assert player.app.game.guesses == "strict"

        monkeypatch.setattr(fs.Game, "reveal", mock.Mock(side_effect=fs.BudgetExceeded))
        await player.press("space")
        assert "too hard to count, so that move is refused" in player.message
