"""The moves of a game, as pictures and against a game in plain Python."""

import copy
import pickle

import numpy as np
import pytest
from reference import around, layout_of, view_of

import fastsweep as fs


class PlainGame:
    def __init__(self, level, **rules):
        self.level, self.rules, self.mines, self.history = level, rules, None, []
        self.moves = []
        self.view = dict.fromkeys(np.ndindex(level[:2]), fs.HIDDEN)

    @property
    def status(self):
        if fs.EXPLODED in self.view.values():
            return "lost"
        closed = sum(seen < 0 for seen in self.view.values())
        return "won" if self.mines is not None and closed == len(self.mines) else "playing"

    def play(self, kind, cell):
        before = dict(self.view)
        if kind == "undo":
            self.view = self.history.pop() if self.history else self.view
            del self.moves[-1:]
        else:
            getattr(self, kind)(cell)
            self.history += [before] * (self.view != before)
            self.moves += [(kind, cell)] * (self.view != before)
        return [cell for cell in before if before[cell] != self.view[cell]]

    @property
    def flags(self):
        view = self.history[-1] if self.status == "lost" else self.view
        return [seen == fs.FLAG for seen in view.values()]

    def near(self, cell):
        return around(cell, *self.level[:2])

    def flag(self, cell):
        seen = self.view[cell]
        self.view[cell] = {fs.HIDDEN: fs.FLAG, fs.FLAG: fs.HIDDEN}.get(seen, seen)

    def reveal(self, cell):
        if self.mines is None and self.view[cell] == fs.HIDDEN:
            layout = fs.deal(self.level, cell, **self.rules)
            self.mines = {cell for cell in self.view if layout[cell]}
        self.open([cell])

    def chord(self, cell):
        if self.view[cell] == sum(self.view[other] == fs.FLAG for other in self.near(cell)):
            self.open(self.near(cell))

    def open(self, todo):
        todo = [cell for cell in todo if self.view[cell] == fs.HIDDEN]
        hit = [cell for cell in todo if cell in self.mines]
        while todo:
            cell = todo.pop()
            if self.view[cell] == fs.HIDDEN and cell not in self.mines:
                self.view[cell] = len(self.mines.intersection(self.near(cell)))
                todo += [] if self.view[cell] else self.near(cell)
        if hit:
            self.view |= dict.fromkeys(self.mines, fs.MINE) | {hit[0]: fs.EXPLODED}


def random_move(rng, plain):
    """Mostly sensible, so that games get far enough for chords and wins."""
    kind = str(rng.choice(["reveal", "flag", "chord", "undo"], p=[0.3, 0.3, 0.25, 0.15]))
    cells = list(plain.view)
    if plain.mines is not None and rng.random() < 0.8:
        hidden = {cell for cell in cells if plain.view[cell] == fs.HIDDEN}
        apt = {
            "reveal": hidden - plain.mines,
            "flag": hidden & plain.mines,
            "chord": {cell for cell in cells if plain.view[cell] >= 0},
        }
        cells = sorted(apt.get(kind, ())) or cells
    return kind, cells[rng.integers(len(cells))]


@pytest.mark.parametrize("first_click", ["safe", "windows", "opening", "any"])
def test_random_games_match_the_plain_game(rng, tmp_path, first_click):
    def reloaded(game):
        game.save(tmp_path / "game.json")
        return fs.Game.load(tmp_path / "game.json")

    twins = [fs.Game.copy, copy.copy, copy.deepcopy, lambda game: pickle.loads(pickle.dumps(game))]
    seen = set()
    for index in range(50):
        rows, cols = (18, 67) if index == 0 else rng.integers(1, 8, 2).tolist()
        most = max(min(rows * cols // 4, rows * cols - 9 * (first_click == "opening")), 0)
        level = (rows, cols, int(rng.integers(most + 1)))
        rules = {"first_click": first_click, "seed": 5, "index": index}
        game, plain = fs.Game(level, **rules), PlainGame(level, **rules)
        for step in range(50):
            kind, cell = random_move(rng, plain)
            if plain.status != "playing" and kind != "undo":
                with pytest.raises(fs.GameOver, match=plain.status):
                    getattr(game, kind)(cell)
                kind = "undo"
            changed = game.undo() if kind == "undo" else getattr(game, kind)(cell)
            assert sorted(map(tuple, changed.tolist())) == plain.play(kind, cell)
            if step == index:
                game = reloaded(game)
            elif rng.random() < 0.2:
                game = twins[rng.integers(len(twins))](game)
            assert game.view.ravel().tolist() == list(plain.view.values())
            assert (game.status, game[cell]) == (plain.status, plain.view[cell])
            assert (game.layout is None) == (plain.mines is None)
            assert (game.moves, game.flags.ravel().tolist()) == (tuple(plain.moves), plain.flags)
            assert game.mines_left == level[2] - sum(plain.flags)
            assert (game.first_click, game.no_guess, game.index) == (first_click, False, index)
            seen |= {(kind, game.status)} if len(changed) else set()
    assert seen >= {(kind, end) for kind in ("reveal", "chord") for end in ("won", "lost")}


def game_of(*rows):
    return fs.Game.from_layout(layout_of(*rows))


def shows(game, *rows):
    return game.view.tolist() == view_of(*rows).tolist()


def test_a_flag_stops_a_flood_and_a_chord_on_the_blank_goes_on():
    game = game_of("....*")
    game.flag((0, 1))
    game.reveal((0, 0))
    assert shows(game, ".F###")
    game.flag((0, 1))
    assert game.chord((0, 0)).tolist() == [[0, 1], [0, 2], [0, 3]]
    assert shows(game, "...1#") and game.status == "won"


def test_a_chord_needs_as_many_flags_as_its_number():
    game = game_of("*..")
    game.reveal((0, 1))
    assert game.chord((0, 1)).shape == (0, 2)
    game.flag((0, 0))
    game.flag((0, 2))
    assert game.chord((0, 1)).shape == (0, 2)
    assert shows(game, "F1F")


def test_a_chord_over_a_wrong_flag_loses():
    game = game_of("*..")
    game.reveal((0, 1))
    game.flag((0, 2))
    game.chord((0, 1))
    assert shows(game, "X1F") and game.status == "lost"


def test_a_chord_on_two_mines_marks_the_first_and_opens_the_safe_cells():
    game = game_of("*.*", "...")
    game.reveal((1, 1))
    game.flag((1, 0))
    game.flag((1, 2))
    game.chord((1, 1))
    assert shows(game, "X2*", "F2F")


def test_only_opening_wins():
    game = game_of("*.")
    game.flag((0, 0))
    assert game.status == "playing"
    game.reveal((0, 1))
    assert shows(game, "F1") and game.status == "won"


def test_a_mine_does_not_count_as_the_last_safe_cell():
    game = game_of(".*.")
    game.reveal((0, 0))
    game.reveal((0, 1))
    assert shows(game, "1X#") and game.status == "lost"


def test_a_loss_shows_every_mine_and_undo_puts_the_flags_back():
    game = game_of("*.*.*")
    game.flag((0, 0))
    game.flag((0, 1))
    assert game.reveal((0, 2)).tolist() == [[0, 0], [0, 2], [0, 4]]
    assert shows(game, "*FX#*")
    assert game.flags.tolist() == [[True, True, False, False, False]] and game.mines_left == 1
    game.undo()
    assert shows(game, "FF###") and game.status == "playing"


@pytest.mark.parametrize("first_click", ["safe", "windows"])
@pytest.mark.parametrize("level", [(1, 1, 0), (1, 2, 1), (3, 3, 8), (5, 5, 0)])
def test_a_first_click_that_clears_the_board_wins(level, first_click):
    for seed in range(20):
        game = fs.Game(level, first_click=first_click, seed=seed)
        game.reveal((0, 0))
        assert game.status == "won"


def test_flags_before_the_first_click_do_not_deal():
    game = fs.Game((1, 3, 0))
    game.flag((0, 1))
    assert game.reveal((0, 1)).shape == game.chord((0, 0)).shape == (0, 2)
    assert game.layout is None
    game.reveal((0, 0))
    assert shows(game, ".F#")


def test_undoing_the_first_click_keeps_the_layout():
    game = fs.Game("expert", seed=0)
    game.reveal((0, 0))
    layout = game.layout
    game.undo()
    assert game.undo().shape == (0, 2)
    game = pickle.loads(pickle.dumps(game))
    game.reveal(np.argwhere(layout)[0])
    assert game.status == "lost" and np.array_equal(game.layout, layout)


def test_undo_goes_to_any_depth():
    game = game_of("*.")
    for _ in range(10_001):
        game.flag((0, 0))
    assert sum(len(game.undo()) for _ in range(10_005)) == 10_001
    assert shows(game, "##")
