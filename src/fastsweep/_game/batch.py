"""Many games, played one move each in a single call."""

from __future__ import annotations

import threading
from collections.abc import Callable, Mapping
from functools import partial
from itertools import product
from typing import Any, SupportsIndex

import numpy as np
from numpy.typing import ArrayLike, NDArray

from fastsweep._core.crew import run_together
from fastsweep._core.interrupts import Stop
from fastsweep._deal.dealer import Dealer
from fastsweep._game.slots import Worker
from fastsweep._model.errors import BudgetExceeded
from fastsweep._model.level import Level, LevelLike, checked_integer
from fastsweep._model.plural import several
from fastsweep._model.public import PublicModule
from fastsweep._model.seeds import checked_seed
from fastsweep._model.types import View
from fastsweep._model.view import HIDDEN

MOST_THREADS = 1024
# Work is counted in cells, and a move costs MOVE_WORK on top of the cells of its board.
MOVE_WORK = 500
THREAD_WORK = 1 << 22  # with less to do than this, starting a thread costs more than it saves
LARGE_CELLS = 1 << 19  # from about here on, one deal or flood looks out for Ctrl-C
EVERY_CLICK_CELLS = 100  # up to here, a no-guess level is tried from every cell

# A pickle holds these arrays as little-endian bytes, which no version of numpy can misread.
STORED = ("views", "layouts", "safe_left", "won", "lost", "seeds", "indices", "strides")

Mask = NDArray[np.bool_]
Outcome = tuple[NDArray[np.int64], Mask, Mask]


class Arrays:
    """All that a batch knows, one row a game."""

    def __init__(self, level: Level, size: int, seed: int) -> None:
        cells = level.rows * level.cols
        self.views = np.full((size, cells), HIDDEN, np.int8)
        self.layouts = np.zeros((size, cells), np.uint8)
        self.safe_left = np.full(size, cells - level.mines, np.int64)
        self.won = np.zeros(size, np.bool_)
        self.lost = np.zeros(size, np.bool_)
        # A slot plays game `index` of its seed, and then game `index + stride`.
        self.seeds = np.full(size, seed, np.uint64)
        self.indices = np.arange(size, dtype=np.uint64)
        self.strides = np.full(size, size, np.uint64)
        # The call in hand. Its arguments are copied here, so that they cannot change once checked.
        self.actions = np.zeros(size, np.int64)
        self.restarting = np.zeros(size, np.bool_)
        self.opened = np.zeros(size, np.int64)

    def dump(self) -> dict[str, bytes]:
        arrays = {name: getattr(self, name) for name in STORED}
        return {name: np.asarray(it, _little(it)).tobytes() for name, it in arrays.items()}

    def load(self, stored: Mapping[str, bytes]) -> None:
        for name in STORED:
            array = getattr(self, name)
            if len(stored[name]) != array.nbytes:
                raise ValueError(f"the {name} of this pickled batch do not fit its size and level")
            array[...] = np.frombuffer(stored[name], _little(array)).reshape(array.shape)


def _little(array: NDArray[Any]) -> np.dtype[Any]:
    return array.dtype.newbyteorder("<")


class Batch:
    """`size` games of one level. Slot j plays games j, j + size, j + 2 * size... of the seed.

    The rules are those of `Game`, without flags. At most `threads` threads share a step, and the
    results do not depend on their number.
    """

    __module__ = PublicModule(__name__)
    _arrays: Arrays
    _lock: threading.Lock
    _workers: list[Worker]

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
        self._set_up(Dealer(level, first_click, no_guess), size, seed, threads)
        _check_every_click(self._dealer)

    @property
    def level(self) -> Level:
        return self._dealer.level

    @property
    def size(self) -> int:
        return self._size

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
        return self._step(actions, False)

    def reset(self, mask: ArrayLike | None = None, *, seed: SupportsIndex | None = None) -> None:
        """Start the next game in the slots where `mask` is true, or in all.

        A game that has had no click is kept. With `seed`, the slots start over with that seed's
        first games.
        """
        chosen = self._checked_mask("mask", mask)
        seed = None if seed is None else checked_seed(seed)
        arrays = self._arrays
        with self._lock:
            arrays.restarting[:] = chosen
            self._workers[0].restart()
            if seed is not None:
                slots = np.flatnonzero(chosen)
                arrays.seeds[slots] = self._seed = seed
                arrays.indices[slots], arrays.strides[slots] = slots, self._size

    def __repr__(self) -> str:
        rows, cols, mines = self.level
        return f"<Batch of {several(self.size, 'game')}, {rows}x{cols}, {several(mines, 'mine')}>"

    def __getstate__(self) -> dict[str, Any]:
        with self._lock:
            return {
                "version": 1,
                "level": tuple(self.level),
                "first_click": self._dealer.first_click,
                "no_guess": self._dealer.no_guess,
                "size": self._size,
                "seed": self._seed,
                "threads": self._threads,
                "arrays": self._arrays.dump(),
            }

    def __setstate__(self, state: dict[str, Any]) -> None:
        if state["version"] != 1:
            raise ValueError(f"a newer fastsweep pickled this batch, as version {state['version']}")
        dealer = Dealer(state["level"], state["first_click"], state["no_guess"])
        self._set_up(dealer, state["size"], state["seed"], state["threads"])
        self._arrays.load(state["arrays"])

    def _set_up(
        self,
        dealer: Dealer,
        size: SupportsIndex,
        seed: SupportsIndex | None,
        threads: SupportsIndex,
    ) -> None:
        level = dealer.level
        cells = level.rows * level.cols
        self._dealer = dealer
        self._size = checked_integer("size", size, 1, 2**59 // cells)
        self._threads = checked_integer("threads", threads, 1, MOST_THREADS)
        self._seed = checked_seed(seed)
        self._arrays = Arrays(level, self._size, self._seed)
        self._lock = threading.Lock()
        live = self._arrays.views.data.toreadonly()  # so that no flag makes it writeable
        self._views: View = np.asarray(live).reshape(-1, level.rows, level.cols)
        worth = self._size if dealer.no_guess else self._size * (cells + MOVE_WORK) // THREAD_WORK
        self._workers = [
            Worker(Dealer(level, dealer.first_click, dealer.no_guess), self._arrays)
            for _ in range(max(min(self._threads, worth, self._size), 1))
        ]
        self._large = cells >= LARGE_CELLS
        # A deal that may fail or be interrupted is done for all games before any of them moves.
        self._deal_first = dealer.no_guess or self._large

    def _step(self, actions: ArrayLike, restart: Mask | bool) -> Outcome:
        """`step`, but the games in `restart` are reset in place of a move."""
        given = self._per_game("actions", actions)
        if given.dtype.kind not in "iu":
            raise TypeError(f"actions are integers (row * cols + col), not {given.dtype}")
        arrays = self._arrays
        with self._lock:
            arrays.actions[:], arrays.restarting[:] = given, restart
            if (game := self._workers[0].first_bad_action()) is not None:
                last = arrays.views.shape[1] - 1
                raise IndexError(
                    f"the action for game {game} is {given[game]}; cells go from 0 to {last}"
                )
            alone = len(self._workers) == 1
            if self._deal_first:
                if alone:
                    self._workers[0].deal(0, self._size)
                else:
                    stop = Stop()
                    self._share(partial(stop.run, Worker.deal), on_error=stop.set)
            if alone and not self._large:  # one call, which Ctrl-C cannot cut short
                self._workers[0].play(0, self._size, self._deal_first)
            else:
                self._share(Worker.play, self._deal_first)
            return arrays.opened.copy(), arrays.won.copy(), arrays.lost.copy()

    def _seed_slots(self, seeds: Mapping[int, int]) -> None:
        """Make each of these slots, which has just been reset, play games 0, 1... of its seed."""
        arrays = self._arrays
        with self._lock:
            for slot, seed in seeds.items():
                arrays.seeds[slot], arrays.indices[slot], arrays.strides[slot] = seed, 0, 1

    def _checked_mask(self, name: str, mask: ArrayLike | None) -> Mask:
        chosen = np.ones(self._size, np.bool_) if mask is None else self._per_game(name, mask)
        if chosen.dtype != np.bool_:
            raise TypeError(f"{name} holds one boolean for each game, not {chosen.dtype}")
        return chosen

    def _per_game(self, name: str, values: ArrayLike) -> NDArray[Any]:
        array = np.asarray(values)
        if array.shape != (self._size,):
            raise ValueError(f"{name} must have shape ({self._size},), not {array.shape}")
        return array

    def _share(
        self,
        job: Callable[..., None],
        *arguments: object,
        on_error: Callable[[], None] = lambda: None,
    ) -> None:
        """Give each worker an equal range of the games. Ctrl-C waits for them, or stops a deal."""
        ends = [self._size * k // len(self._workers) for k in range(len(self._workers) + 1)]
        shares = zip(self._workers, ends, ends[1:], strict=False)
        run_together([partial(job, *share, *arguments) for share in shares], on_error)


def _check_every_click(dealer: Dealer) -> None:
    """Refuse a level on which some first click could not be dealt.

    Whether a no-guess board exists has no formula, so one is dealt for each cell of a small level,
    mirror images aside. On a large level, cells at, beside and far from each edge stand for all.
    """
    rows, cols, _ = dealer.level
    dealer.check_all()
    if not dealer.no_guess:
        return
    small = rows * cols <= EVERY_CLICK_CELLS
    lines = (range((n + 1) // 2) if small else {0, min(1, n - 1), n // 2} for n in (rows, cols))
    try:
        for click in product(*lines):
            dealer.stack(click, 0, 0, 1)
    except BudgetExceeded as error:
        raise ValueError(f"a batch must deal for any first click, but we {error}") from None
