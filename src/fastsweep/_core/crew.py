"""Runs jobs on threads of their own, and lets no error out while one of them is still at work."""

from __future__ import annotations

import signal
import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import contextmanager, suppress
from types import FrameType


def run_together(jobs: Sequence[Callable[[], object]], on_error: Callable[[], object]) -> None:
    """Run every job, on this thread and one more for each job after the first.

    An error or Ctrl-C calls `on_error`, which may ask the jobs to end early. It is raised once all
    have ended. No thread outlives the call, so there is nothing to close and a fork is safe.
    """
    waiting = iter(jobs)
    errors: list[BaseException] = []

    def fail(error: BaseException) -> None:
        errors.append(error)
        on_error()

    def work() -> None:
        for job in waiting:
            with _caught(fail):
                job()

    with _ctrl_c_caught(fail), ThreadPoolExecutor(len(jobs)) as pool, _caught(fail):
        others = []
        with suppress(RuntimeError):  # If the system has no thread to give, fewer do the work.
            for _ in jobs[1:]:
                others.append(pool.submit(work))
        work()
        wait(others)
    if errors:
        raise errors[0]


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
