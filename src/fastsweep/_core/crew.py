"""Runs jobs on threads of their own, and lets no error out while one of them is still at work."""

from __future__ import annotations

import itertools
import os
import signal
import threading
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import contextmanager, suppress
from functools import partial
from types import FrameType

from fastsweep._core.interrupts import Stop

PIECES_A_THREAD = 8  # so that the threads end at about the same time, however uneven the work
FORK_CHECK_SECONDS = 0.1  # a signal handler may fork, and the child has none of the other threads


def share_out(work: Callable[[slice], object], count: int, most: int, threads: int) -> None:
    """Call `work` with slices of at most `most` items that cover range(count), on some threads.

    The slices are begun in order, and an error lets those under way end. So the error raised is
    that of the first slice that has one, as it would be on one thread. Ctrl-C stops them all.
    """
    size = most if threads == 1 else max(min(most, count // (PIECES_A_THREAD * threads)), 1)
    if min(threads, count) <= 1:
        for start in range(0, count, size):
            work(slice(start, min(start + size, count)))
        return
    starts, stop = itertools.count(0, size), Stop()  # a count gives no number twice, on any thread
    errors: dict[int, Exception] = {}

    def take_pieces() -> None:
        while not errors and not stop.is_set and (start := next(starts)) < count:
            try:
                work(slice(start, min(start + size, count)))
            except Exception as error:
                errors[start] = error

    run_together([partial(stop.run, take_pieces)] * min(threads, count), stop.set)
    if errors:
        raise errors[min(errors)]


def run_together(jobs: Sequence[Callable[[], object]], on_error: Callable[[], object]) -> None:
    """Run every job, on this thread and one more for each job after the first.

    An error or Ctrl-C calls `on_error`, which may ask the jobs to end early. It is raised once all
    have ended. No thread outlives the call, so there is nothing to close and a fork is safe.
    """
    waiting, process = deque(jobs), os.getpid()
    errors: list[BaseException] = []

    def fail(error: BaseException) -> None:
        errors.append(error)
        on_error()

    def work() -> None:
        for job in _taken_from(waiting):
            with _caught(fail):
                job()

    with _ctrl_c_caught(fail), ThreadPoolExecutor(len(jobs)) as pool, _caught(fail):
        others = []
        with suppress(RuntimeError):  # If the system has no thread to give, fewer do the work.
            for _ in jobs[1:]:
                others.append(pool.submit(work))
        work()
        while wait(others, FORK_CHECK_SECONDS).not_done:
            if os.getpid() != process:
                raise RuntimeError("this process was forked during a call that has other threads")
    if errors:
        raise errors[0]


def _taken_from(jobs: deque[Callable[[], object]]) -> Iterator[Callable[[], object]]:
    """No two threads get the same job, with the GIL or without."""
    with suppress(IndexError):
        while True:
            yield jobs.popleft()


@contextmanager
def _caught(fail: Callable[[BaseException], None]) -> Iterator[None]:
    try:
        yield
    except BaseException as error:
        fail(error)


@contextmanager
def _ctrl_c_caught(fail: Callable[[BaseException], None]) -> Iterator[None]:
    """The program's handler of Ctrl-C still runs at once, but what it raises goes to `fail`."""
    theirs = signal.getsignal(signal.SIGINT)
    if not callable(theirs) or threading.current_thread() is not threading.main_thread():
        yield
        return

    def ours(number: int, frame: FrameType | None) -> None:
        with _caught(fail):
            theirs(number, frame)

    signal.signal(signal.SIGINT, ours)
    try:
        yield
    finally:
        if signal.getsignal(signal.SIGINT) is ours:  # unless theirs has named a successor
            signal.signal(signal.SIGINT, theirs)
