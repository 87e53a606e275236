"""Long work off the event loop, so that the game still answers keys."""

import asyncio
import threading
from collections.abc import Callable
from concurrent.futures import Future
from typing import TypeVar

T = TypeVar("T")

_turn = threading.Lock()  # One job at a time, since each may use the solver's whole budget.


def in_background(work: Callable[[], T]) -> asyncio.Future[T]:
    """Start `work`, and return its future. A job cancelled before its turn never runs.

    The thread is a daemon, unlike an executor's, so quitting does not wait for it.
    """
    future: Future[T] = Future()

    def run() -> None:
        with _turn:
            if future.set_running_or_notify_cancel():
                try:
                    future.set_result(work())
                except Exception as error:
                    future.set_exception(error)

    threading.Thread(target=run, daemon=True).start()
    return asyncio.wrap_future(future)
