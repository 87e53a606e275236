"""Many games, played one move each in a single call."""

from __future__ import annotations

import threading
from collections.abc import Callable
from dataclasses import dataclass, fields
from itertools import product
from typing import Any, SupportsIndex

import numpy as np
from numpy.typing import ArrayLike, NDArray

from fastsweep._board import HIDDEN
from fastsweep._errors import BudgetExceeded
from fastsweep._level import Level, LevelLike, checked_integer
from fastsweep._rules.dealer import Dealer
from fastsweep._rules.slots import RESTART, STATUS_LOST, STATUS_WON, Worker
from fastsweep._seeds import checked_seed
from fastsweep._types import View

MOST_THREADS = 1024
CELLS_A_THREAD = 1 << 18  # with less to do than this, starting a thread costs more than it saves
LONG_DEAL_CELLS = 1 << 20

Outcome = tuple[NDArray[np.int64], NDArray[np.bool_], NDArray[np.bool_]]


@dataclass
class Arrays:
    """All that a batch knows, one row a game. Pickles hold these by name."""

    views: View
    layouts: NDArray[np.uint8]
    safe_left: NDArray[np.int64]
    status: NDArray[np.uint8]
    seeds: NDArray[np.uint64]
    indices: NDArray[np.uint64]
    actions: NDArray[np.int64]
    opened: NDArray[np.int64]


class Batch:
    """`size` games of one level. Slot j plays games j, j + size, j + 2 * size... of the seed.

    The rules are those of `Game`, without flags. The results do not depend on `threads`.
    """

    __module__ = "fastsweep"

    def __init__(
        self,
        level: LevelLike,
        size: SupportsIndex,
        *,
        first_click: str = "safe",
        no_guess: bool = False,
        seed: SupportsIndex | None = None,
        threads: SupportsIndex = 1,
    ) -> None:
        self._dealer = Dealer(level, first_click, no_guess)
        rows, cols, mines = self._dealer.level
        size = checked_integer("size", size, 1, 2**60 // (rows * cols))
        self._threads = checked_integer("threads", threads, 1, MOST_THREADS)
        self._seed = checked_seed(seed)
        _check_every_click(self._dealer)
        self._arrays = Arrays(
            views=np.full((size, rows * cols), HIDDEN, np.int8),
            layouts=np.zeros((size, rows * cols), np.uint8),
            safe_left=np.full(size, rows * cols - mines, np.int64),
            status=np.zeros(size, np.uint8),
            seeds=np.full(size, self._seed, np.uint64),
            indices=np.arange(size, dtype=np.uint64),
            actions=np.zeros(size, np.int64),
            opened=np.zeros(size, np.int64),
        )
        self._hire_workers()

    @property
    def level(self) -> Level:
        return self._dealer.level

    @property
    def size(self) -> int:
        return len(self._arrays.status)

    @property
    def seed(self) -> int:
        """The seed given last, or the one drawn if none was."""
        return self._seed

    @property
    def views(self) -> View:
        """What the players see, as (size, rows, cols). Read-only, and changed by every step."""
        return self._views.view()

    def step(self, actions: ArrayLike) -> Outcome:
        """Click one cell, `row * cols + col`, in each game. Return (opened, won, lost).

        `opened` counts the safe cells that the click opened. A finished game ignores its action,
        and stays won or lost until it is reset. One bad action is refused before any game moves.
        """
        return self._step(actions, None)

    def reset(self, mask: ArrayLike | None = None, *, seed: SupportsIndex | None = None) -> None:
        """Start the next game in the slots where `mask` is true, or in all.

        With `seed`, those slots start over with that seed's first games.
        """
        chosen = np.ones(self.size, np.bool_) if mask is None else self._per_game("mask", mask)
        if chosen.dtype != np.bool_:
            raise TypeError(f"mask holds one boolean for each game, not {chosen.dtype}")
        seed = None if seed is None else checked_seed(seed)
        with self._lock:
            self._workers[0].restart(np.ascontiguousarray(chosen).view(np.uint8))
            if seed is not None:
                self._seed = self._arrays.seeds[chosen] = seed
                self._arrays.indices[chosen] = np.flatnonzero(chosen)

    def __repr__(self) -> str:
        rows, cols, mines = self.level
        return f"<Batch of {self.size} games, {rows}x{cols}, {mines} mines>"

    def __getstate__(self) -> dict[str, Any]:
        with self._lock:
            arrays = {f.name: getattr(self._arrays, f.name).copy() for f in fields(Arrays)}
        return {
            "version": 1,
            "dealer": (tuple(self.level), self._dealer.first_click, self._dealer.no_guess),
            "seed": self._seed,
            "threads": self._threads,
            "arrays": arrays,
        }

    def __setstate__(self, state: dict[str, Any]) -> None:
        if state["version"] != 1:
            raise ValueError(f"a newer fastsweep pickled this batch, as version {state['version']}")
        self._dealer = Dealer(*state["dealer"])
        self._seed, self._threads = state["seed"], state["threads"]
        self._arrays = Arrays(**{name: np.array(it) for name, it in state["arrays"].items()})
        self._hire_workers()

    def _hire_workers(self) -> None:
        rows, cols, _ = self.level
        self._lock = threading.Lock()
        live = memoryview(self._arrays.views).toreadonly()  # so that no flag makes it writeable
        self._views: View = np.asarray(live).reshape(-1, rows, cols)
        worth = self.size if self._dealer.no_guess else self.size * rows * cols // CELLS_A_THREAD
        self._workers = [
            Worker(Dealer(self.level, self._dealer.first_click, self._dealer.no_guess), self._arrays)
            for _ in range(max(min(self._threads, worth, self.size), 1))
        ]
        # A deal that may fail or be interrupted is done for all games before any of them moves.
        self._deal_first = self._dealer.no_guess or rows * cols >= LONG_DEAL_CELLS

    def _step(self, actions: ArrayLike, restart: NDArray[np.bool_] | None) -> Outcome:
        """`step`, but the games in `restart` are reset in place of a move."""
        given = self._per_game("actions", actions)
        if given.dtype.kind not in "iu":
            raise TypeError(f"actions are integers (row * cols + col), not {given.dtype}")
        arrays = self._arrays
        with self._lock:
            np.copyto(arrays.actions, given, casting="unsafe")
            unsigned, cells = arrays.actions.view(np.uint64), arrays.views.shape[1]
            if unsigned.max() >= cells:
                game = int((unsigned >= cells).argmax())
                raise IndexError(
                    f"the action for game {game} is {given[game]}; cells go from 0 to {cells - 1}"
                )
            if restart is not None:
                np.putmask(arrays.actions, restart, RESTART)
            if self._deal_first:
                self._share(Worker.deal)
            self._share(Worker.play, self._deal_first)
            return arrays.opened.copy(), arrays.status == STATUS_WON, arrays.status == STATUS_LOST

    def _per_game(self, name: str, values: ArrayLike) -> NDArray[Any]:
        array = np.asarray(values)
        if array.shape != self._arrays.status.shape:
            raise ValueError(f"{name} must have shape ({self.size},), not {array.shape}")
        return array

    def _share(self, job: Callable[..., None], *arguments: object) -> None:
        """Give each worker an equal range of the games; the first runs on this thread."""
        if len(self._workers) == 1:
            return job(self._workers[0], 0, self.size, *arguments)
        from concurrent.futures import ThreadPoolExecutor  # slow to import

        ends = [self.size * k // len(self._workers) for k in range(len(self._workers) + 1)]
        own, *others = zip(self._workers, ends, ends[1:], strict=False)
        for worker in self._workers:
            worker.stop = False
        # The threads end with the call, so a batch is safe to fork and needs no closing.
        with ThreadPoolExecutor(len(others)) as pool:
            try:
                results = [pool.submit(job, *share, *arguments) for share in others]
                job(*own, *arguments)
                for result in results:
                    result.result()
            finally:
                for worker in self._workers:
                    worker.stop = True


def _check_every_click(dealer: Dealer) -> None:
    """Refuse a level on which some first click could not be dealt.

    Whether a no-guess board exists has no formula, so one is dealt for each kind of cell.
    """
    rows, cols, _ = dealer.level
    dealer.check((rows // 2, cols // 2))
    if dealer.no_guess:
        try:
            for click in product(*({0, min(1, n - 1), n // 2} for n in (rows, cols))):
                dealer.stack(click, 0, 0, 1)
        except BudgetExceeded as error:
            raise ValueError(f"a batch must deal for any first click, but we {error}") from None
