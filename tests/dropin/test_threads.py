"""Threads and Ctrl-C."""

import _thread
import functools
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


@pytest.mark.parametrize("part", [np.s_[:], np.s_[1000:1002, ::2]])
def test_a_board_that_another_thread_is_flooding_is_refused(meanwhile, part):
    board = empty(2048, 2048)

    def click():
        try:
            return fs.reveal(board[part], (0, 0))
        except RuntimeError as error:
            return str(error)

    found = meanwhile(lambda: board.fill(ord("E")), lambda: fs.reveal(board, (0, 0)), click)
    assert found == 0 or "another thread" in found
    assert (board == ord("B")).all()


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
    boards = [empty(512, 512) for _ in range(count)]

    def click(i):
        try:
            return fs.reveal(boards[i % count], (40 * i, 40 * i))
        except RuntimeError:
            return 0

    with ThreadPoolExecutor(12) as pool:
        for _ in range(300 * count):
            for board in boards:
                board.fill(ord("E"))
            assert sum(pool.map(click, range(12))) == count * 512 * 512
    assert (np.array(boards) == ord("B")).all()


def reveal_after_ctrl_c(board):
    """No Python code runs between these two calls, so the signal is waiting as `reveal` begins."""
    calls = [functools.partial(_thread.interrupt_main), functools.partial(fs.reveal, board, (0, 0))]
    with pytest.raises(KeyboardInterrupt):
        list(map(functools.partial.__call__, calls))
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
