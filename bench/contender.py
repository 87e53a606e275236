"""A user's `updateBoard`, run in a process of its own, where it can hang or crash harmlessly."""

import collections
import gc
import itertools
import multiprocessing
import os
import runpy
import signal
import sys
import time
import typing

LOAD_SECONDS = 10
LEAST_SECONDS = 0.3  # of timing
USUAL_NAMES = ("updateBoard", "update_board", "Solution")
# LeetCode supplies such names, so code from there does not import them.
GIVEN = {it: getattr(module, it) for module in (typing, collections) for it in module.__all__} | {
    "collections": collections,
    "itertools": itertools,
    "product": itertools.product,
}


class Failure(Exception):
    """What the function did in place of answering, in words that can follow its name."""


def copied(board):
    return [row[:] for row in board]


def after(board, result):
    """A function may return the board, or only change it."""
    rows = board if result is None else result
    return rows.tolist() if hasattr(rows, "tolist") else rows


def best_time(function, clicks):
    """Return the seconds for one click in the best round, and the boards that result."""
    best, end = float("inf"), time.perf_counter() + LEAST_SECONDS
    while best == float("inf") or time.perf_counter() < end:
        moves = [(copied(board), click[:]) for board, click in clicks]
        gc.disable()
        start = time.perf_counter()
        results = [function(board, click) for board, click in moves]
        best = min(best, time.perf_counter() - start)
        gc.enable()
    return best / len(moves), [
        after(it[0], result) for it, result in zip(moves, results, strict=True)
    ]


def answer(function, board, click):
    return after(board, function(board, click))


def load(target):
    path, name = target.rsplit(":", 1) if ".py:" in target else (target, "")
    if not os.path.isfile(path):
        raise Failure(f"cannot be loaded: there is no file {path}")
    sys.path.insert(0, os.path.dirname(os.path.abspath(path)))
    names = runpy.run_path(path, GIVEN)
    wanted, _, method = name.partition(".")
    found = next((names[it] for it in ([wanted] if name else USUAL_NAMES) if it in names), None)
    if found is None and hasattr(names.get("Solution"), wanted):
        found, method = names["Solution"], wanted
    if isinstance(found, type):
        cls, method = found, method or "updateBoard"
        if hasattr(cls, method):
            # As on LeetCode, each board has a new instance, which may keep what it has visited.
            return lambda board, click: getattr(cls(), method)(board, click)
    elif callable(found):
        return found
    raise Failure(f"has no {name or ' or '.join(USUAL_NAMES)} to call with (board, click)")


def serve(target, pipe):
    """Load the function, and then do each job that comes. A reply is a result or a Failure."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    sys.stdout = open(os.devnull, "w")  # noqa: SIM115
    function = None
    while True:
        job, *arguments = pipe.recv()
        try:
            function = function or load(target)
            pipe.send(job and job(function, *arguments))
        except Failure as failure:
            pipe.send(failure)
        except RecursionError:
            pipe.send(Failure(f"recurses past Python's limit of {sys.getrecursionlimit():,} calls"))
        except BaseException as error:
            pipe.send(Failure(f"raises {error!r:.200}"))


class Contender:
    """A process that has died or run out of time is replaced at the next call."""

    def __init__(self, target):
        self.target, self.process = target, None
        try:
            self.start()
        except Failure:
            self.stop()
            raise

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.stop()

    def answer(self, board, click, seconds):
        return self.run(seconds, answer, board, click)

    def best_time(self, clicks, seconds):
        return self.run(seconds, best_time, clicks)

    def start(self):
        context = multiprocessing.get_context("spawn")
        self.pipe, theirs = context.Pipe()
        self.process = context.Process(target=serve, args=(self.target, theirs), daemon=True)
        self.process.start()
        theirs.close()
        self.run(LOAD_SECONDS, None)

    def stop(self):
        if self.process:
            self.process.kill()
            self.process.join()
            self.pipe.close()
            self.process = None

    def run(self, seconds, *job):
        if not self.process:
            self.start()
        try:
            self.pipe.send(job)
            reply = self.pipe.recv() if self.pipe.poll(seconds) else TimeoutError
        except (EOFError, ConnectionError):
            self.stop()
            raise Failure("crashes Python, as very deep recursion can") from None
        if reply is TimeoutError:
            self.stop()
            raise Failure(f"is too slow: it was stopped after {seconds} s")
        if isinstance(reply, Failure):
            raise reply
        return reply
