"""The games of a batch, in flat arrays, and the loops that play and restart a range of them."""

cimport cython
from libc.stdint cimport int8_t, int64_t, uint8_t, uint64_t
from libc.string cimport memset

from fastsweep._core.bits cimport bit, lowest, without_lowest, word
from fastsweep._deal.dealer cimport Dealer
from fastsweep._flood.flood cimport Flood
from fastsweep._flood.grid cimport Grid
from fastsweep._game.field cimport LOST, PLAYING, WON, Progress, click_field, field
from fastsweep._model.cell cimport Cell
from fastsweep._model.view cimport HIDDEN

cdef enum:
    BLOCK = 64  # the slots that one word stands for


@cython.final
cdef class Worker:
    """One thread's way into the arrays of a batch. Workers take ranges that do not overlap."""

    cdef Dealer dealer
    cdef Flood flood
    cdef int8_t[:, ::1] views
    cdef uint8_t[:, ::1] layouts
    cdef int64_t[::1] safe_left, actions, opened
    cdef uint8_t[::1] won, lost, restarting
    cdef uint64_t[::1] seeds, indices, strides
    cdef int64_t safe_cells

    def __cinit__(self, Dealer dealer, arrays):
        self.dealer, self.flood = dealer, Flood.__new__(Flood)
        self.views, self.layouts, self.safe_left = arrays.views, arrays.layouts, arrays.safe_left
        self.won, self.lost = arrays.won, arrays.lost
        self.seeds, self.indices, self.strides = arrays.seeds, arrays.indices, arrays.strides
        self.actions, self.restarting = arrays.actions, arrays.restarting
        self.opened = arrays.opened
        self.safe_cells = dealer.cells - dealer.mines
        self.flood.begin(dealer.rows, dealer.cols, NULL, NULL)  # so that no move has to allocate

    def first_bad_action(self):
        """The first slot of the whole batch whose action is not a cell, or None."""
        cdef Py_ssize_t j
        for j in range(self.actions.shape[0]):
            if <uint64_t>self.actions[j] >= <uint64_t>self.dealer.cells:
                return j

    def deal(self, Py_ssize_t first, Py_ssize_t last):
        """Deal for the first clicks among the actions. No game shows any change yet."""
        cdef Py_ssize_t j
        with nogil:
            for j in range(first, last):
                if self.is_new(j) and not self.restarting[j]:
                    self.deal_slot(j)
                    self.dealer.count_deal()

    def play(self, Py_ssize_t first, Py_ssize_t last, bint dealt):
        """Restart the slots that are marked for it, and carry out the actions in the others."""
        with nogil:
            while first < last:
                self.play_block(first, min(last - first, <Py_ssize_t>BLOCK), dealt)
                first += BLOCK

    def restart(self):
        """Restart the marked slots of the whole batch."""
        cdef Py_ssize_t j
        with nogil:
            for j in range(self.restarting.shape[0]):
                if self.restarting[j]:
                    self.restart_slot(j)

    cdef int play_block(self, Py_ssize_t first, int count, bint dealt) except -1 nogil:
        """Sort the slots by what they need, then do one kind of work at a time.

        What a slot needs is as good as random, so a branch for each would often be mispredicted.
        """
        cdef word restarts = 0, new = 0, clicks = 0, deals
        cdef Py_ssize_t j
        cdef int k
        for k in range(count):
            j = first + k
            self.opened[j] = 0
            restarts |= bit(k) * (self.restarting[j] != 0)
            new |= bit(k) * self.is_new(j)
            clicks |= bit(k) * (self.is_on(j) & (self.views[j, self.actions[j]] == HIDDEN))
        clicks &= ~restarts
        deals = 0 if dealt else clicks & new
        while restarts:
            self.restart_slot(first + lowest(restarts))
            restarts = without_lowest(restarts)
        while deals:
            self.deal_slot(first + lowest(deals))
            deals = without_lowest(deals)
        while clicks:
            self.click_slot(first + lowest(clicks))
            clicks = without_lowest(clicks)
        return 0

    cdef inline bint is_on(self, Py_ssize_t j) noexcept nogil:
        return not (self.won[j] | self.lost[j])

    cdef inline bint is_new(self, Py_ssize_t j) noexcept nogil:
        return self.is_on(j) & (self.safe_left[j] == self.safe_cells)

    cdef inline Cell click(self, Py_ssize_t j) noexcept nogil:
        cdef unsigned int action = self.actions[j], cols = self.dealer.cols
        return Cell(action // cols, action % cols)

    cdef inline int deal_slot(self, Py_ssize_t j) except -1 nogil:
        return self.dealer.deal(self.seeds[j], self.indices[j], self.click(j), &self.layouts[j, 0])

    cdef inline int click_slot(self, Py_ssize_t j) except -1 nogil:
        cdef Progress progress = Progress(self.safe_left[j], PLAYING)
        cdef Grid grid = field(
            &self.layouts[j, 0], &self.views[j, 0], self.dealer.rows, self.dealer.cols
        )
        self.opened[j] = click_field(&grid, &progress, self.flood, self.click(j), NULL)
        self.safe_left[j] = progress.safe_left
        self.won[j], self.lost[j] = progress.status == WON, progress.status == LOST
        return 0

    cdef inline void restart_slot(self, Py_ssize_t j) noexcept nogil:
        """A game that has had no click is kept, so that no game of the seed is skipped."""
        if not self.is_new(j):
            memset(&self.views[j, 0], HIDDEN, self.dealer.cells)
            self.indices[j] += self.strides[j]
            self.safe_left[j], self.won[j], self.lost[j] = self.safe_cells, False, False
