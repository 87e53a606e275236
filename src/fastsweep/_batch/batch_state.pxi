"""The games of a batch in flat arrays, and the steps and resets that change them all at once.

An ordinary step runs no Python code between its first move and its last, so no signal handler sees
it half done. Only a step on several threads, or on large boards, goes through _core/threads.py.
"""

cimport cython
from cpython.pythread cimport PyThread_free_lock
from libc.stdint cimport int64_t
from libc.string cimport memset

from fastsweep._core.kernel cimport add_queue, release_lock, wait_for_lock
from fastsweep._core.runtime cimport ensure
from fastsweep._deal.kernel cimport CHANCE
from fastsweep._model.view cimport HIDDEN

from copy import copy
from functools import partial

import numpy as np

from fastsweep._core import threads
from fastsweep._core.kernel import Stop
from fastsweep._model.integers import checked_integer, checked_seed, checked_threads

MOST_BATCH_CELLS = 2**59
cdef dict DTYPES = {
    "views": "i1", "layouts": "u1", "safe_left": "i8", "won": "?", "lost": "?", "seeds": "u8",
    "indices": "u8", "strides": "u8", "actions": "i8", "restarting": "?", "opened": "i8",
}
cdef tuple BOARDS = ("views", "layouts")  # the arrays that have a board for each game
# Work is counted in cells, and a move costs MOVE_WORK on top of the cells of its board.
MOVE_WORK = 500
GUESS_WORK = 10  # times as much, under a rule for guesses
QUICK_WORK = 1 << 14   # up to here, a step is too short to be worth releasing the GIL for
THREAD_WORK = 1 << 22  # with less to do than this, starting a thread costs more than it saves
LARGE_CELLS = 1 << 19  # from about this size, a single deal or flood checks for Ctrl-C


@cython.final
cdef class BatchState:
    """`size` new games of the dealer's level. `owner`, for errors, is "batch" or "environment"."""

    def __cinit__(self, str owner, Dealer dealer not None, size, seed, threads):
        cdef Games* games = &self.games
        cdef Py_ssize_t j
        self.dealer, self.level, self.owner = dealer, dealer.level, owner
        add_queue(&self.call_lock)
        self.size = size = checked_integer("size", size, 1, MOST_BATCH_CELLS // dealer.cells)
        self.threads = checked_threads(threads)
        self.seed = checked_seed(seed)

        games.size, games.rows, games.cols = size, dealer.rows, dealer.cols
        games.cells, games.safe_cells = dealer.cells, dealer.cells - dealer.mines
        self.arrays = {
            name: np.zeros(size * (games.cells if name in BOARDS else 1), dtype)
            for name, dtype in DTYPES.items()
        }
        games.views = <int8_t*>self.column("views")
        games.layouts = <uint8_t*>self.column("layouts")
        games.safe_left = <int64_t*>self.column("safe_left")
        games.won = <uint8_t*>self.column("won")
        games.lost = <uint8_t*>self.column("lost")
        games.seeds = <uint64_t*>self.column("seeds")
        games.indices = <uint64_t*>self.column("indices")
        games.strides = <uint64_t*>self.column("strides")
        games.actions = <int64_t*>self.column("actions")
        games.restarting = <uint8_t*>self.column("restarting")
        games.opened = <int64_t*>self.column("opened")
        games.rule = dealer.guess_rule
        if games.rule != CHANCE:
            self.guess_arrays = np.zeros(size * (2 * games.cells + 1), np.uint8)
            games.proven = <uint8_t*>self.guess_arrays.data
            games.redrawn = games.proven + games.size * games.cells
            games.is_redrawn = games.redrawn + games.size * games.cells
        with nogil:
            memset(games.views, HIDDEN, games.size * games.cells)
            for j in range(games.size):
                games.safe_left[j] = games.safe_cells
        self.start_seed(self.seed, NULL)
        live = self.arrays["views"].data.toreadonly()  # so that nobody can make it writeable
        self.live_views = np.asarray(live).reshape(size, games.rows, games.cols)

        work = size * (games.cells + MOVE_WORK)
        self.quick, self.large = work <= QUICK_WORK, games.cells >= LARGE_CELLS
        if games.rule != CHANCE:
            work *= GUESS_WORK
        count = max(min(self.threads, size if dealer.no_guess else work // THREAD_WORK, size), 1)
        self.workers = [
            new_worker(games, copy(dealer), size * k // count, size * (k + 1) // count)
            for k in range(count)
        ]

    def __dealloc__(self):
        if self.call_lock.queue:
            PyThread_free_lock(self.call_lock.queue)

    @property
    def views(self):
        """The live, read-only views."""
        return self.live_views.view()

    @property
    def layouts(self):
        """A new stack of the layouts."""
        self.lock_to_read()
        try:
            return self.dealt_layouts()
        finally:
            self.unlock()

    def snapshot(self):
        """Return the seed, and a copy of the arrays, as they are between two calls."""
        self.lock_to_read()
        try:
            return self.locked_snapshot()
        finally:
            self.unlock()

    def step(self, actions):
        """Click a cell in each game, and return (opened, won, lost)."""
        cdef cnp.ndarray given = self.checked_actions(actions)
        self.lock()
        try:
            self.set_actions(given)
            self.advance(NULL, NULL)
            return (
                copied_column(self.size, cnp.NPY_INT64, self.games.opened),
                copied_column(self.size, cnp.NPY_BOOL, self.games.won),
                copied_column(self.size, cnp.NPY_BOOL, self.games.lost),
            )
        finally:
            self.unlock()

    def reset(self, mask, seed):
        """Start the next games where `mask` is true or, with a seed, its first games."""
        cdef cnp.ndarray chosen = self.checked_mask("mask", mask)
        seed = None if seed is None else checked_seed(seed)
        self.lock()
        try:
            self.restart(<uint8_t*>chosen.data)
            if seed is not None:
                self.start_seed(seed, <uint8_t*>chosen.data)
        finally:
            self.unlock()

    cdef int lock(self) except -1:
        with cython.critical_section(self):
            return wait_for_lock(&self.call_lock, self.owner, False)

    cdef int lock_to_read(self) except -1:
        with cython.critical_section(self):
            return wait_for_lock(&self.call_lock, self.owner, True)

    cdef int unlock(self) except -1:
        with cython.critical_section(self):
            release_lock(&self.call_lock)
        return 0

    cdef cnp.ndarray checked_actions(self, object actions):
        cdef cnp.ndarray given = self.per_game("actions", actions)
        if not cnp.PyArray_ISINTEGER(given):
            raise TypeError(f"actions are integers (row * cols + col), not {given.dtype}")
        return given

    cpdef cnp.ndarray checked_mask(self, str name, object mask):
        """Return a packed copy of a mask of slots. None stands for all."""
        cdef cnp.ndarray chosen
        if mask is None:
            chosen = new_column(self.size, cnp.NPY_BOOL)
            memset(chosen.data, True, self.size)
            return chosen
        chosen = self.per_game(name, mask)
        if cnp.PyArray_TYPE(chosen) != cnp.NPY_BOOL:
            raise TypeError(f"{name} holds one boolean for each game, not {chosen.dtype}")
        return cnp.PyArray_NewCopy(chosen, cnp.NPY_CORDER)

    cdef int set_actions(self, cnp.ndarray actions) except -1:
        """Copy in what `checked_actions` returned, and raise unless every action is a cell."""
        cdef const int64_t* copied = self.games.actions
        cdef uint64_t last = self.games.cells - 1, outside = 0
        cdef Py_ssize_t j
        cnp.PyArray_CopyInto(self.arrays["actions"], actions)
        for j in range(self.size):
            outside |= <uint64_t>copied[j] | (last - <uint64_t>copied[j])
        if <int64_t>outside < 0:  # one of them was below 0, or above the last cell
            for j in range(self.size):
                self.set_action(j, int(actions[j]))
        return 0

    cdef int set_action(self, Py_ssize_t j, object action) except -1:
        if not 0 <= action < self.games.cells:
            raise IndexError(
                f"the action for game {j} is {action}; cells go from 0 to {self.games.cells - 1}"
            )
        self.games.actions[j] = action
        return 0

    cdef int advance(self, const uint8_t* restarting, int8_t* observed) except -1:
        """Play the actions, but restart the games in `restarting`. Either pointer may be NULL."""
        cdef Worker first = self.workers[0]
        cdef bint alone = len(self.workers) == 1
        # A deal that may fail or be interrupted is done for all games before any of them moves.
        cdef bint deal_first = self.dealer.no_guess or self.large or self.games.rule != CHANCE
        if restarting:
            memcpy(self.games.restarting, restarting, self.size)
        else:
            memset(self.games.restarting, False, self.size)
        self.games.observed = observed
        if deal_first:
            self.call_lock.untouched = True
            if alone:
                first.deal()
            else:
                stop = Stop()
                threads.run_together([partial(stop.run, it.deal) for it in self.workers], stop.set)
            self.call_lock.untouched = False
        if self.large or not alone:  # `run_together` defers Ctrl-C until all have moved
            threads.run_together([partial(it.play, deal_first) for it in self.workers], keep_going)
        elif self.quick:
            first.play_all(deal_first)
        else:
            with nogil:
                first.play_all(deal_first)
        return 0

    cdef void restart(self, const uint8_t* mask) noexcept:
        if self.quick:
            restart_slots(&self.games, mask)
        else:
            with nogil:
                restart_slots(&self.games, mask)

    cdef void start_seed(self, uint64_t seed, const uint8_t* mask) noexcept:
        """Make game j of the seed the next that slot j deals. NULL stands for every slot."""
        cdef Games* games = &self.games
        cdef Py_ssize_t j
        self.seed = seed
        for j in range(games.size):
            if not mask or mask[j]:
                games.seeds[j], games.strides[j] = seed, games.size
                # Restarting a game under way will add a stride (modulo 2^64), so start one short.
                games.indices[j] = j if is_new(games, j) else j - games.size

    cdef void start_own_seed(self, Py_ssize_t j, uint64_t seed) noexcept:
        """Make a slot that has just been restarted play games 0, 1... of a seed."""
        ensure(is_new(&self.games, j))
        self.games.seeds[j], self.games.indices[j], self.games.strides[j] = seed, 0, 1

    cdef cnp.ndarray dealt_layouts(self):
        """A new stack. A game that has had no click has no mines there."""
        cdef const Games* games = &self.games
        cdef cnp.ndarray layouts = np.zeros((games.size, games.rows, games.cols), np.bool_)
        cdef char* out = layouts.data
        cdef Py_ssize_t j
        with nogil:
            for j in range(games.size):
                if not is_new(games, j):
                    memcpy(out + j * games.cells, games.layouts + j * games.cells, games.cells)
        return layouts

    cdef tuple locked_snapshot(self):
        return self.seed, {
            name: self.dealt_layouts() if name == "layouts" else array.copy()
            for name, array in self.arrays.items()
        }

    cdef void* column(self, str name) except NULL:
        return (<cnp.ndarray>self.arrays[name]).data

    cdef cnp.ndarray per_game(self, str name, object values):
        cdef cnp.ndarray array = values if cnp.PyArray_CheckExact(values) else np.asarray(values)
        if array.ndim != 1 or array.shape[0] != self.size:
            raise ValueError(f"{name} must have shape ({self.size},), not {np.shape(array)}")
        return array


def keep_going():
    """The `on_error` of a step. It stops nothing, so that every game makes its move."""


cdef void restart_slots(const Games* games, const uint8_t* mask) noexcept nogil:
    cdef Py_ssize_t j
    for j in range(games.size):
        if mask[j]:
            restart_slot(games, j)
