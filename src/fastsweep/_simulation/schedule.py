"""Cuts a simulation into pieces, and schedules them on threads or on an executor."""

from __future__ import annotations

import os
import threading
from collections import deque
from collections.abc import Callable
from concurrent.futures import FIRST_COMPLETED, Executor, Future, wait
from contextlib import suppress
from typing import NamedTuple

from fastsweep._core.threads import share_out
from fastsweep._simulation.pieces import Job, Tally, play_piece, where_in_play

PIECE_SECONDS = 0.2  # long enough to hide a scheduler's overhead, short enough for Ctrl-C
MOST_IN_A_PIECE = 50_000
PIECES_IN_FLIGHT = 256  # on an executor of unknown size
MOST_ATTEMPTS = 4
# A batched player gets the games of a piece as one stack. It may take as long for one view as for
# many, so the size of its pieces does not follow the clock.
STACK_GAMES = 256
STACK_CELLS = 1 << 20


class Piece(NamedTuple):
    start: int
    games: int
    attempt: int = 1


def on_threads(job: Job, games: int, threads: int, report: Callable[[Tally], object]) -> None:
    """Play on this thread and others. Only this one reports, between its own pieces."""
    caller, ended, size = threading.get_ident(), deque[Tally](), _next_size(job)

    def report_ended() -> None:
        while ended and threading.get_ident() == caller:
            report(ended.popleft())

    def play(piece: slice) -> None:
        nonlocal size
        ended.append(tally := play_piece(job, piece.start, piece.stop - piece.start))
        size = _next_size(job, tally)
        report_ended()

    share_out(play, games, lambda: size, threads)
    report_ended()


def usable_cores() -> int:
    affinity = getattr(os, "sched_getaffinity", None)
    return len(affinity(0)) if affinity else os.cpu_count() or 1


def _play_once(job: Job, start: int, games: int, ticket: bytes) -> Tally:
    """`play_piece`, with a random `ticket` that makes each call's arguments unique.

    Dask merges equal calls into one task, so one run could cancel another's piece, and a retry
    would get the old failure.
    """
    return play_piece(job, start, games)


def _next_size(job: Job, last: Tally | None = None) -> int:
    if job.batched:
        return max(min(STACK_CELLS // (job.level.rows * job.level.cols), STACK_GAMES), 1)
    if last is None:
        return 1
    fitting = PIECE_SECONDS * last.games / max(last.seconds, 1e-6)
    return max(min(int(fitting), 16 * last.games, MOST_IN_A_PIECE), 1)


def on_executor(
    job: Job, games: int, executor: Executor, report: Callable[[Tally], object]
) -> None:
    """Keep a bounded number of pieces going. Few go at first, until their speed is known."""

    def submit(start: int, count: int) -> Future[Tally]:
        return executor.submit(_play_once, job, start, count, os.urandom(16))

    start, size, in_flight = 0, _next_size(job), 2
    pending: dict[Future[Tally], Piece] = {}
    try:
        while start < games or pending:
            while start < games and len(pending) < in_flight:
                # Pieces shrink near the end, to keep all workers busy, unless they are batched.
                count = min(size, games - start if job.batched else -((start - games) // 4))
                pending[submit(start, count)] = Piece(start, count)
                start += count
            # With a time-out, since on some systems Ctrl-C cannot break a wait without one.
            # And `wait` never hears of a future that was cancelled before it ran.
            wait(pending, 1, FIRST_COMPLETED)
            for future in [future for future in pending if future.done()]:
                piece = pending.pop(future)
                try:
                    tally = future.result()
                except Exception as error:
                    pending[_resubmit(submit, piece, error)] = piece._replace(
                        attempt=piece.attempt + 1
                    )
                else:
                    report(tally)
                    size, in_flight = _next_size(job, tally), min(2 * in_flight, PIECES_IN_FLIGHT)
    finally:
        for future in pending:
            future.cancel()


def _resubmit(
    submit: Callable[[int, int], Future[Tally]], piece: Piece, error: Exception
) -> Future[Tally]:
    """Submit a piece that the executor lost, or raise the error if that is no use."""
    if piece.attempt < MOST_ATTEMPTS and where_in_play(error) is None:
        with suppress(Exception):  # The executor is broken or shut down, and `error` says why.
            return submit(piece.start, piece.games)
    raise error
