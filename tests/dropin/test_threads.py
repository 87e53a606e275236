"""Threads and Ctrl-C."""

import _thread
import contextlib
import functools
import os
import signal
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import fastsweep as fs


def empty(*shape):
    return np.full(shape, ord("E"), np.uint8)


@pytest.fixture
def meanwhile():
    """Repeat `work` until another thread has run `other` in the middle of it."""

    def meanwhile(prepare, work, other):
        working, results, finished = [], [], threading.Event()

        def watch():
            while not (working or finished.is_set()):
                time.sleep(1e-4)
            if working:
                results.append(other())

        thread = threading.Thread(target=watch)
        thread.start()
        for _ in range(2000):
            prepare()
            working.append(True)
            work()
            working.clear()
            if results or not thread.is_alive():
                break
        finished.set()
        thread.join()
        assert results, "no other thread could run"
        return results[0]

    interval = sys.getswitchinterval()
    sys.setswitchinterval(1000)  # so that a thread gets the GIL only when it is given up
    yield meanwhile
    sys.setswitchinterval(interval)


def test_a_large_flood_lets_other_threads_click_their_boards(meanwhile):
    board = empty(2048, 2048)
    found = meanwhile(
        lambda: board.fill(ord("E")),
        lambda: fs.reveal(board, (0, 0)),
        lambda: fs.updateBoard(["EEEM"], (0, 0)),
    )
    assert found == ["BB1M"]
    assert (board == ord("B")).all()


def reveal_with_signal_waiting(board):
    """No Python code runs between these two calls, so the signal is waiting as `reveal` begins."""
    calls = [functools.partial(_thread.interrupt_main), functools.partial(fs.reveal, board, (0, 0))]
    return list(map(functools.partial.__call__, calls))[1]


def in_mid_flood(act):
    """What `act(board)` returns in a signal handler, which holds up a flood of the board."""
    whole, results = empty(2, 2**23), []
    board = whole[:1]

    def handler(*_):
        assert board[0, 0] == ord("E")
        results.append(act(whole))

    before = signal.signal(signal.SIGINT, handler)
    try:
        assert reveal_with_signal_waiting(board) == board.size
    finally:
        signal.signal(signal.SIGINT, before)
    assert (board == ord("B")).all()
    assert fs.reveal(board, (0, 0)) == 0
    return results[0]


def outcome(board):
    try:
        return fs.reveal(board, (0, 0))
    except RuntimeError as error:
        return str(error)


def on_another_thread(function, *arguments):
    with ThreadPoolExecutor(1) as pool:
        return pool.submit(function, *arguments).result()


@pytest.mark.parametrize("part", [np.s_[:1], np.s_[::-1, 1000:900:-2]])
def test_a_board_that_another_thread_is_flooding_is_refused(part):
    found = in_mid_flood(lambda whole: on_another_thread(outcome, whole[part]))
    assert found.startswith("this board is in the middle of a click, on another thread")


def test_a_signal_handler_is_told_that_it_interrupted_a_click():
    assert in_mid_flood(outcome).startswith(
        "this board is in the middle of a click, which a signal"
    )


def test_a_signal_handler_may_click_the_cells_next_door():
    assert in_mid_flood(lambda whole: outcome(whole[1:, :20_000])) == 20_000


@pytest.mark.skipif(not hasattr(os, "fork"), reason="there is no fork")
@pytest.mark.filterwarnings("ignore:.*fork")
def test_a_child_forked_during_another_threads_flood_can_click_the_board():
    def fork(whole):
        if child := os.fork():
            return os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
        try:
            os._exit(0 if outcome(whole[:1, :100]) == 100 else 1)
        finally:
            os._exit(2)

    assert in_mid_flood(lambda whole: on_another_thread(fork, whole)) == 0


@pytest.mark.parametrize("convert", [np.copy, fs.to_lists])
def test_threads_on_different_boards(rng, convert):
    boards = [fs.to_board(rng.random((150 + 7 * i, 200)) < 0.03) for i in range(8)]
    for board in boards:
        board[:2, :2] = ord("E")

    def clicked(board):
        return fs.to_array(fs.updateBoard(convert(board), (0, 0))).tobytes()

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(clicked, boards * 8)) == list(map(clicked, boards)) * 8


def test_threads_on_neighbouring_parts_of_one_array():
    whole = empty(1000, 4 * 37)
    with ThreadPoolExecutor(4) as pool:
        for _ in range(20):
            whole.fill(ord("E"))
            opened = pool.map(lambda part: fs.reveal(part, (0, 0)), np.hsplit(whole, 4))
            assert list(opened) == [37000] * 4
            assert (whole == ord("B")).all()


@pytest.mark.parametrize("count", [1, 3])
def test_threads_on_one_board_open_each_cell_once_or_are_refused(count):
    """With several boards, a thread may lose the GIL while it looks at another one's flood."""
    boards, refusals = [empty(512, 512) for _ in range(count)], 0

    def click(i):
        return outcome(boards[i % count][:: 1 if i % 2 else -1])

    with ThreadPoolExecutor(12) as pool:
        for rounds in range(10_000):
            for board in boards:
                board.fill(ord("E"))
            outcomes = list(pool.map(click, range(12)))
            assert sum(it for it in outcomes if isinstance(it, int)) == count * 512 * 512
            refusals += sum(isinstance(it, str) for it in outcomes)
            if refusals and rounds >= 300 * count:
                break
    assert refusals, "no two clicks ever met"
    assert (np.array(boards) == ord("B")).all()


def side_by_side(*works):
    """Start all the works at once, and return their results."""
    start = threading.Barrier(len(works))

    def run(work):
        start.wait()
        return work()

    with ThreadPoolExecutor(len(works)) as pool:
        return list(pool.map(run, works))


def test_threads_on_the_same_small_boards_open_each_cell_once():
    boards = list(empty(5000, 16, 30))

    def click_all():
        return sum(it for it in map(outcome, boards) if isinstance(it, int))

    assert sum(side_by_side(click_all, click_all)) == 5000 * 16 * 30


def test_threads_on_one_board_of_lists_take_turns():
    """The mine is counted by all of the flood or, once it is `X`, by none."""
    rows = ["E" * 130] * 15 + ["E" * 64 + "M" + "E" * 65] + ["E" * 130] * 15
    flood_first = fs.updateBoard(fs.updateBoard(fs.to_lists(rows), (0, 0)), (15, 64))
    mine_first = fs.updateBoard(fs.updateBoard(fs.to_lists(rows), (15, 64)), (0, 0))
    boards = [fs.to_lists(rows) for _ in range(100)]
    together = threading.Barrier(2)

    def click_all(cell):
        for board in boards:
            together.wait(60)
            fs.updateBoard(board, cell)

    side_by_side(lambda: click_all((0, 0)), lambda: click_all((15, 64)))
    assert all(board in (flood_first, mine_first) for board in boards)


@pytest.mark.parametrize("work", [lambda board: fs.updateBoard(board, (0, 0)), fs.to_array])
def test_rows_that_another_thread_resizes_crash_nothing(work):
    board, finished = [["E"] * 300 for _ in range(20)], threading.Event()

    def resize():
        while not finished.is_set():
            for r, row in enumerate(board):
                row.clear()
                row.extend("E" * 300)
                board[r] = row if r % 2 else row[:]

    def repeat():
        try:
            for _ in range(5000):
                with contextlib.suppress(IndexError, ValueError, RuntimeError):
                    work(board)
        finally:
            finished.set()

    side_by_side(resize, repeat)
    assert fs.to_array(board).shape == (20, 300)


def reveal_after_ctrl_c(board):
    with pytest.raises(KeyboardInterrupt):
        reveal_with_signal_waiting(board)
        time.sleep(0)


def test_ctrl_c_stops_a_long_flood_before_it_writes():
    board = empty(1, 2**23)
    reveal_after_ctrl_c(board)
    assert (board == ord("E")).all()
    assert fs.reveal(board, (0, 0)) == board.size


def test_ctrl_c_leaves_a_short_flood_complete():
    board = empty(300, 300)
    reveal_after_ctrl_c(board)
    assert (board == ord("B")).all()
