"""The games of a batch in flat arrays, and the steps and resets that change them all at once.

An ordinary step runs no Python code between its first move and its last, so no signal handler sees
it half done. Only a step on several threads, or on large boards, needs the crew.
"""

cimport cython
from libc.stdint cimport int64_t
from libc.string cimport memset

from fastsweep._core.runtime cimport ensure
from fastsweep._game.worker cimport Worker, is_new, new_worker, restart_slot
from fastsweep._model.view cimport HIDDEN

from copy import copy
from functools import partial

import numpy as np

from fastsweep._core import crew
from fastsweep._core.interrupts import Stop
from fastsweep._model.checks import checked_threads
from fastsweep._model.level import checked_integer
from fastsweep._model.seeds import checked_seed

cnp.import_array()

MOST_BATCH_CELLS = 2**59
# Work is counted in cells, and a move costs MOVE_WORK on top of the cells of its board.
MOVE_WORK = 500
QUICK_WORK = 1 << 14  # up to here, a step is too short to be worth releasing the GIL for
THREAD_WORK = 1 << 22  # with less to do than this, starting a thread costs more than it saves
LARGE_CELLS = 1 << 19  # from about here on, one deal or flood looks out for Ctrl-C


@cython.final
cdef class Slots:
    """`size` new games of the dealer's level. `thing` is what errors call their owner."""

    def __cinit__(self, str thing, Dealer dealer not None, size, seed, threads):
        cdef Table* table = &self.table
        cdef Py_ssize_t j
        self.dealer, self.level, self.turn = dealer, dealer.level, Turn(thing)
        self.size = size = checked_integer("size", size, 1, MOST_BATCH_CELLS // dealer.cells)
        self.threads = checked_threads(threads)
        self.seed = checked_seed(seed)

        table.size, table.rows, table.cols = size, dealer.rows, dealer.cols
        table.cells, table.safe_cells = dealer.cells, dealer.cells - dealer.mines
        self.arrays = {}
        table.views = <int8_t*>self.column("views", np.int8, table.cells)
        table.layouts = <uint8_t*>self.column("layouts", np.uint8, table.cells)
        table.safe_left = <int64_t*>self.column("safe_left", np.int64, 1)
        table.won = <uint8_t*>self.column("won", np.bool_, 1)
        table.lost = <uint8_t*>self.column("lost", np.bool_, 1)
        table.seeds = <uint64_t*>self.column("seeds", np.uint64, 1)
        table.indices = <uint64_t*>self.column("indices", np.uint64, 1)
        table.strides = <uint64_t*>self.column("strides", np.uint64, 1)
        table.actions = <int64_t*>self.column("actions", np.int64, 1)
        table.restarting = <uint8_t*>self.column("restarting", np.bool_, 1)
        table.opened = <int64_t*>self.column("opened", np.int64, 1)
        with nogil:
            memset(table.views, HIDDEN, table.size * table.cells)
            for j in range(table.size):
                table.safe_left[j] = table.safe_cells
        self.start_seed(self.seed, NULL)
        live = self.arrays["views"].data.toreadonly()  # so that no flag makes it writeable
        self.live_views = np.asarray(live).reshape(size, table.rows, table.cols)

        work = size * (table.cells + MOVE_WORK)
        self.quick, self.large = work <= QUICK_WORK, table.cells >= LARGE_CELLS
        count = max(min(self.threads, size if dealer.no_guess else work // THREAD_WORK, size), 1)
        self.workers = [
            new_worker(table, copy(dealer), size * k // count, size * (k + 1) // count)
            for k in range(count)
        ]

    @property
    def views(self):
        """The live, read-only views."""
        return self.live_views.view()

    @property
    def layouts(self):
        """A new stack of the layouts."""
        self.turn.take_to_read()
        try:
            return self.dealt_layouts()
        finally:
            self.turn.give()

    def step(self, actions):
        """Click a cell in each game, and return (opened, won, lost)."""
        cdef cnp.ndarray given = self.checked_actions(actions)
        self.turn.take()
        try:
            self.set_actions(given)
            self.advance(NULL, NULL)
            return (
                copied_column(self.size, cnp.NPY_INT64, self.table.opened),
                copied_column(self.size, cnp.NPY_BOOL, self.table.won),
                copied_column(self.size, cnp.NPY_BOOL, self.table.lost),
            )
        finally:
            self.turn.give()

    def reset(self, mask, seed):
        """Start the next games where `mask` is true or, with a seed, its first games."""
        cdef cnp.ndarray chosen = self.checked_mask("mask", mask)
        seed = None if seed is None else checked_seed(seed)
        self.turn.take()
        try:
            self.restart(<uint8_t*>chosen.data)
            if seed is not None:
                self.start_seed(seed, <uint8_t*>chosen.data)
        finally:
            self.turn.give()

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
        cdef const int64_t* copied = self.table.actions
        cdef uint64_t last = self.table.cells - 1, outside = 0
        cdef Py_ssize_t j
        cnp.PyArray_CopyInto(self.arrays["actions"], actions)
        for j in range(self.size):
            outside |= <uint64_t>copied[j] | (last - <uint64_t>copied[j])
        if <int64_t>outside < 0:  # one of them was below 0, or above the last cell
            for j in range(self.size):
                self.set_action(j, int(actions[j]))
        return 0

    cdef int set_action(self, Py_ssize_t j, object action) except -1:
        if not 0 <= action < self.table.cells:
            raise IndexError(
                f"the action for game {j} is {action}; cells go from 0 to {self.table.cells - 1}"
            )
        self.table.actions[j] = action
        return 0

    cdef int advance(self, const uint8_t* restarting, int8_t* observed) except -1:
        """Play the actions, but restart the games in `restarting`. Either pointer may be NULL."""
        cdef Worker first = self.workers[0]
        cdef bint alone = len(self.workers) == 1
        # A deal that may fail or be interrupted is done for all games before any of them moves.
        cdef bint deal_first = self.dealer.no_guess or self.large
        if restarting:
            memcpy(self.table.restarting, restarting, self.size)
        else:
            memset(self.table.restarting, False, self.size)
        self.table.observed = observed
        if deal_first:
            self.turn.untouched = True
            if alone:
                first.deal()
            else:
                stop = Stop()
                crew.run_together([partial(stop.run, it.deal) for it in self.workers], stop.set)
            self.turn.untouched = False
        if self.large or not alone:  # the crew keeps Ctrl-C back until all have moved
            crew.run_together([partial(it.play, deal_first) for it in self.workers], carry_on)
        elif self.quick:
            first.play_all(deal_first)
        else:
            with nogil:
                first.play_all(deal_first)
        return 0

    cdef void restart(self, const uint8_t* mask) noexcept:
        if self.quick:
            restart_slots(&self.table, mask)
        else:
            with nogil:
                restart_slots(&self.table, mask)

    cdef void start_seed(self, uint64_t seed, const uint8_t* mask) noexcept:
        """Make game j of the seed the next that slot j deals. NULL stands for every slot."""
        cdef Table* table = &self.table
        cdef Py_ssize_t j
        self.seed = seed
        for j in range(table.size):
            if not mask or mask[j]:
                table.seeds[j], table.strides[j] = seed, table.size
                # The restart of a game that is dealt adds a stride, modulo 2^64.
                table.indices[j] = j if is_new(table, j) else j - table.size

    cdef void start_own_seed(self, Py_ssize_t j, uint64_t seed) noexcept:
        """Make a slot that has just been restarted play games 0, 1... of a seed."""
        ensure(is_new(&self.table, j))
        self.table.seeds[j], self.table.indices[j], self.table.strides[j] = seed, 0, 1

    cdef cnp.ndarray dealt_layouts(self):
        """A new stack. A game that has had no click has no mines there."""
        cdef const Table* table = &self.table
        cdef cnp.ndarray layouts = np.zeros((table.size, table.rows, table.cols), np.bool_)
        cdef char* out = layouts.data
        cdef Py_ssize_t j
        with nogil:
            for j in range(table.size):
                if not is_new(table, j):
                    memcpy(out + j * table.cells, table.layouts + j * table.cells, table.cells)
        return layouts

    cdef void* column(self, str name, object dtype, Py_ssize_t width) except NULL:
        cdef cnp.ndarray array = np.zeros(self.size * width, dtype)
        self.arrays[name] = array
        return array.data

    cdef cnp.ndarray per_game(self, str name, object values):
        cdef cnp.ndarray array = values if cnp.PyArray_CheckExact(values) else np.asarray(values)
        if array.ndim != 1 or array.shape[0] != self.size:
            raise ValueError(f"{name} must have shape ({self.size},), not {np.shape(array)}")
        return array


def carry_on():
    """Moves that have begun run to their end, whatever the error."""


cdef void restart_slots(const Table* table, const uint8_t* mask) noexcept nogil:
    cdef Py_ssize_t j
    for j in range(table.size):
        if mask[j]:
            restart_slot(table, j)
