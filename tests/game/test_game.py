"""Setting a game up, and keeping it whole: copies, bad calls, threads and Ctrl-C."""

import _thread
import contextlib
import copy
import functools
import pickle
import signal
import sys
import time
import weakref
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from reference import counts, layout_of, view_of

import fastsweep as fs


class Scored(fs.Game):
    pass


def test_a_new_game():
    game = fs.Game("beginner", seed=0)
    assert (game.level, game.seed, game.status) == (fs.Level(9, 9, 10), 0, "playing")
    assert game.layout is None
    assert game.view.dtype == np.int8 and game.view.tolist() == [[fs.HIDDEN] * 9] * 9
    assert repr(game) == "<Game 9x9, 10 mines, playing>"
    assert weakref.ref(game)() is game


@pytest.mark.parametrize("no_guess", [False, True])
def test_a_game_without_a_seed_tells_the_one_it_drew(no_guess):
    game = fs.Game("expert", no_guess=no_guess, index=3)
    twins = [game.copy(), pickle.loads(pickle.dumps(game))]
    layout = fs.deal("expert", (2, 5), no_guess=no_guess, seed=game.seed, index=3)
    for each in [game, *twins]:
        each.reveal((2, 5))
        assert np.array_equal(each.layout, layout)


def test_an_opening_that_does_not_fit_is_refused_and_the_game_goes_on():
    game = fs.Game((4, 4, 8), first_click="opening")
    with pytest.raises(ValueError, match=r"opening at \(1, 1\) .* room for 7 mines, not 8"):
        game.reveal((1, 1))
    assert game.layout is None and len(game.undo()) == 0
    game.reveal((0, 0))
    assert game[0, 0] == 0


def test_an_opening_that_fits_nowhere_is_refused_before_any_click():
    with pytest.raises(ValueError, match="room for 5 mines, not 6"):
        fs.Game((3, 3, 6), first_click="opening")


def test_no_array_that_goes_in_or_out_can_change_the_game():
    layout, view = layout_of("*..."), view_of("#1##")
    game = fs.Game.from_layout(layout, view)
    for array in (layout, view, game.layout, game.view, game.flag((0, 0))):
        array[...] = 1
    before = game.view
    game.undo()
    game.reveal((0, 3))
    assert before.tolist() == view_of("F1##").tolist()
    assert game.view.tolist() == view_of("#1..").tolist()
    assert game.layout.tolist() == layout_of("*...").tolist()
    for name in ("view", "layout", "status", "level", "seed", "moves", "flags", "index"):
        with pytest.raises(AttributeError):
            setattr(game, name, None)


def test_a_copy_goes_its_own_way():
    game = fs.Game.from_layout(layout_of("*..*"))
    game.reveal((0, 1))
    twin = game.copy()
    twin.undo()
    twin.reveal((0, 0))
    game.reveal((0, 2))
    assert (str(game), game.status) == ("# 1 1 #", "won")
    assert (str(twin), twin.status) == ("X # # *", "lost")


def test_a_subclass_keeps_its_type_and_attributes():
    game = Scored.from_layout(layout_of("*."))
    game.scores, game.owner = [1], game
    shallow, deep = game.copy(), copy.deepcopy(game)
    make, arguments, state = game.__reduce__()
    restored = make(*arguments)
    restored.__setstate__(state)
    assert type(shallow) is type(deep) is type(restored) is Scored
    assert shallow.scores is game.scores and restored.scores == [1]
    assert deep.scores == [1] and deep.scores is not game.scores and deep.owner is deep


def test_a_subclass_may_keep_its_own_attributes_under_the_names_of_ours():
    class Counted(fs.Game):
        def __init__(self, level):
            super().__init__(level, first_click="any")
            self.moves = 0

        def flags(self):
            return "its own"

    game = Counted.from_layout(layout_of("*."))
    game.flag((0, 0))
    assert (game.moves, game.flags(), game.mines_left, game.first_click) == (0, "its own", 0, "any")
    assert game.__getstate__()[0]["moves"] == [["flag", 0, 0]]


def test_a_random_view_is_taken_exactly_if_it_fits(rng):
    for _ in range(200):
        layout = rng.random(rng.integers(1, (12, 60))) < rng.random()
        layout[0, 0] = False
        numbers = np.array(counts(layout))
        view = np.where(layout | (rng.random(layout.shape) < 0.1), fs.HIDDEN, numbers)
        cell = tuple(map(int, rng.integers(layout.shape)))
        seen = view[cell] = rng.integers(fs.EXPLODED, 5)
        if seen < 0 if layout[cell] else seen in (fs.HIDDEN, fs.FLAG, numbers[cell]):
            game = fs.Game.from_layout(layout, view)
            assert np.array_equal(game.view, view) and game.level.mines == layout.sum()
            for safe in np.argwhere((view < 0) & ~layout) if seen >= fs.HIDDEN else []:
                if game[safe] == fs.HIDDEN:
                    game.reveal(safe)
            assert seen == fs.FLAG or game.status == ("lost" if seen < fs.FLAG else "won")
        else:
            with pytest.raises(ValueError, match=rf"at \({cell[0]}, {cell[1]}\)"):
                fs.Game.from_layout(layout, view)


@pytest.mark.parametrize(
    ("picture", "status"),
    [("####", "playing"), ("F1F#", "playing"), ("#1..", "won"), ("X1##", "lost")],
)
def test_a_game_can_start_from_a_position(picture, status):
    start = fs.Game.from_layout(layout_of("*..."), view_of(picture))
    for game in (start, pickle.loads(pickle.dumps(start))):
        assert (game.status, game.seed, game.level) == (status, None, (1, 4, 1))
        assert len(game.undo()) == 0
        assert game.view.tolist() == view_of(picture).tolist()


@pytest.mark.parametrize(
    ("layout", "view", "message"),
    [
        ("*..", "#2#", r"shows 2 at \(0, 1\), where the layout has 1"),
        ("*..", ".##", r"shows 0 at \(0, 0\), where the layout has a mine"),
        ("*..", "##X", r"shows a mine at \(0, 2\), where the layout has 0"),
        ("*..", "##", r"shape \(1, 2\) and the layout \(1, 3\)"),
        ("**", "##", "from 0 to 1, not 2"),
    ],
)
def test_a_view_must_fit_its_layout(layout, view, message):
    with pytest.raises(ValueError, match=message):
        fs.Game.from_layout(layout_of(layout), view_of(view))


@pytest.mark.parametrize("call", ["reveal", "flag", "chord", "__getitem__"])
@pytest.mark.parametrize(
    ("cell", "error"),
    [((9, 0), IndexError), ((0, -1), IndexError), ((0.0, 1), TypeError), (3, TypeError)],
)
def test_a_bad_cell_changes_nothing(call, cell, error):
    game = fs.Game("beginner")
    with pytest.raises(error, match="cell"):
        getattr(game, call)(cell)
    assert game.layout is None and (game.view == fs.HIDDEN).all()


def test_a_game_is_set_up_exactly_once():
    game = fs.Game.__new__(fs.Game)
    for call in (game.undo, game.copy, game.__str__):
        with pytest.raises(RuntimeError, match="never set up"):
            call()

    class Index:
        def __index__(self):
            game.__init__((9, 9, 0))
            game.reveal((8, 8))
            return 0

    with pytest.raises(RuntimeError, match="set up twice"):
        game.__init__((1, 1, 0), index=Index())
    assert len(game.undo()) == 81


def test_threads_on_one_game_are_served_in_turn_or_refused():
    """The deal of a no-guess board releases the GIL, which is when the others come in."""

    def click(game, cell):
        try:
            return len(game.reveal(cell))
        except RuntimeError as error:
            assert "middle of a move" in str(error) or isinstance(error, fs.GameOver)
            return 0

    with ThreadPoolExecutor(4) as pool:
        for seed in range(10):
            game = fs.Game((100, 100, 2000), no_guess=True, seed=seed)
            changed = sum(pool.map(click, [game] * 4, [(n, n) for n in (0, 30, 60, 90)]))
            assert 0 < changed == (game.view != fs.HIDDEN).sum()
            assert np.array_equal(fs.Game.from_layout(game.layout, game.view).view, game.view)
            assert sum(len(game.undo()) for _ in range(4)) == changed


def after_a_signal(call, *arguments):
    """No Python code runs between these two calls, so the signal is waiting as the move begins."""
    calls = [functools.partial(_thread.interrupt_main), functools.partial(call, *arguments)]
    list(map(functools.partial.__call__, calls))
    time.sleep(0)


def all_of(game):
    return str(game), game.status, game.moves, game.flags.tolist(), pickle.dumps(game)


@pytest.mark.parametrize(
    ("before", "call"),
    [
        ([], ("reveal", (0, 5))),
        ([], ("reveal", (0, 2))),
        ([], ("flag", (0, 5))),
        ([], ("chord", (0, 3))),
        ([], ("undo",)),
        ([("chord", (0, 3))], ("undo",)),
        ([("reveal", (0, 0))], ("undo",)),
    ],
    ids=["flood", "no move", "flag", "chord", "undo", "undo a flood", "undo a loss"],
)
def test_ctrl_c_at_any_moment_of_a_move_takes_it_back(before, call):
    game = fs.Game.from_layout(layout_of("*.*...."))
    for kind, cell in [("reveal", (0, 3)), ("flag", (0, 2)), *before]:
        getattr(game, kind)(cell)
    twin = game.copy()
    with pytest.raises(KeyboardInterrupt):
        after_a_signal(getattr(game, call[0]), *call[1:])
    assert all_of(game) == all_of(twin)
    for each in (game, twin):
        getattr(each, call[0])(*call[1:])
    while twin.moves:
        assert all_of(game) == all_of(twin)
        assert np.array_equal(game.undo(), twin.undo())


def test_ctrl_c_leaves_moved_mines_where_they_were():
    game = fs.Game.from_layout(layout_of("*.*.."), guesses="forgiven", seed=0)
    for call in (functools.partial(game.reveal, (0, 0)), game.undo):
        before = all_of(game)
        with pytest.raises(KeyboardInterrupt):
            after_a_signal(call)
        assert all_of(game) == before and len(call())
    assert np.array_equal(game.layout, layout_of("*.*.."))


def test_ctrl_c_takes_back_a_loss():
    game = fs.Game.from_layout(layout_of("*.*"), view_of("##F"))
    with pytest.raises(KeyboardInterrupt):
        after_a_signal(game.reveal, (0, 0))
    assert (str(game), game.status, game.moves) == ("# # F", "playing", ())


@pytest.mark.skipif(sys.platform == "win32", reason="needs an interval timer")
def test_ctrl_c_late_in_a_long_move_changes_nothing():
    game, interrupted = fs.Game((1500, 1500, 1), seed=0), 0
    usual = signal.signal(signal.SIGALRM, signal.default_int_handler)
    try:
        for call in (functools.partial(game.reveal, (3, 3)), game.undo):
            before, delay, results = game.view, 0.001, []
            while not results:
                with contextlib.suppress(KeyboardInterrupt):
                    signal.setitimer(signal.ITIMER_REAL, delay)
                    results.append(call())
                    signal.setitimer(signal.ITIMER_REAL, 0)
                assert np.array_equal(game.view, before) == (not results)
                delay, interrupted = 1.5 * delay, interrupted + (not results)
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)
        signal.signal(signal.SIGALRM, usual)
    assert interrupted >= 2


def test_a_handler_sees_a_short_move_whole_and_keeps_the_moves_that_it_makes():
    def handler(*_):
        seen.append(str(game))
        game.flag((0, 0))
        raise KeyboardInterrupt

    game, seen = fs.Game.from_layout(layout_of("*.*.")), []
    usual = signal.signal(signal.SIGINT, handler)
    try:
        with pytest.raises(KeyboardInterrupt):
            after_a_signal(game.reveal, (0, 1))
    finally:
        signal.signal(signal.SIGINT, usual)
    assert seen == ["# 2 # #"] and game.moves == (("reveal", (0, 1)), ("flag", (0, 0)))


@pytest.mark.parametrize(
    "level", [(9, 9, 10), (1, 2**23, 0), (1500, 1500, 2**21)], ids=["short", "flood", "deal"]
)
def test_ctrl_c_in_the_first_click_leaves_the_game_undealt(level):
    game = fs.Game(level)
    with pytest.raises(KeyboardInterrupt):
        after_a_signal(game.reveal, (0, 0))
    assert game.layout is None and (game.view == fs.HIDDEN).all() and len(game.undo()) == 0
    game.flag((0, 2))
    assert len(game.reveal((0, 1))) and game[0, 1] >= 0


@pytest.mark.parametrize("call", [fs.Game.undo, fs.Game.copy, str, lambda game: game.flag((0, 1))])
def test_a_signal_handler_cannot_break_into_a_move(call):
    game = fs.Game((1500, 1500, 2**21))
    before = signal.signal(signal.SIGINT, lambda *_: call(game))
    try:
        with pytest.raises(RuntimeError, match="middle of a move, which a signal handler"):
            after_a_signal(game.reveal, (0, 0))
    finally:
        signal.signal(signal.SIGINT, before)
    assert (game.view == fs.HIDDEN).all()
