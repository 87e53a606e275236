"""The games of a batch, in flat arrays, and the loops that play and restart a range of them."""

cimport cython
from libc.stdint cimport int8_t, int64_t, uint8_t, uint64_t
from libc.string cimport memset

from fastsweep._core.cell cimport Cell
from fastsweep._core.flood cimport Flood
from fastsweep._core.grid cimport Grid
from fastsweep._core.runtime cimport check_signals
from fastsweep._core.view cimport HIDDEN
from fastsweep._rules.dealer cimport Dealer
from fastsweep._rules.field cimport LOST, PLAYING, WON, Progress, click_field, field

# In place of a cell, this action starts the slot's next game.
RESTART = -1
STATUS_WON, STATUS_LOST = WON, LOST


@cython.final
cdef class Worker:
    """One thread's way into the arrays of a batch. Workers take ranges that do not overlap."""

    cdef Dealer dealer
    cdef Flood flood
    cdef int8_t[:, ::1] views
    cdef uint8_t[:, ::1] layouts
    cdef int64_t[::1] safe_left, actions, opened
    cdef uint8_t[::1] status
    cdef uint64_t[::1] seeds, indices
    cdef public bint stop

    def __cinit__(self, Dealer dealer, arrays):
        self.dealer, self.flood = dealer, Flood.__new__(Flood)
        self.views, self.layouts, self.safe_left = arrays.views, arrays.layouts, arrays.safe_left
        self.status, self.seeds, self.indices = arrays.status, arrays.seeds, arrays.indices
        self.actions, self.opened = arrays.actions, arrays.opened
        self.flood.begin(dealer.rows, dealer.cols, NULL, NULL)  # so that no move has to allocate

    def deal(self, Py_ssize_t first, Py_ssize_t last):
        """Deal for the first clicks among the actions. No game shows any change yet."""
        cdef Py_ssize_t j
        with nogil:
            for j in range(first, last):
                if self.stop:
                    break
                if self.actions[j] >= 0 and self.is_new(j):
                    self.deal_slot(j)
                    if j % 16 == 0:
                        check_signals()

    def play(self, Py_ssize_t first, Py_ssize_t last, bint dealt):
        """Carry out the actions."""
        cdef Grid grid
        cdef Progress progress
        cdef Py_ssize_t j
        with nogil:
            for j in range(first, last):
                self.opened[j] = 0
                if self.actions[j] < 0:
                    self.restart_slot(j)
                elif self.status[j] == PLAYING:
                    if not dealt and self.is_new(j):
                        self.deal_slot(j)
                    grid = field(
                        &self.layouts[j, 0], &self.views[j, 0], self.dealer.rows, self.dealer.cols
                    )
                    progress = Progress(self.safe_left[j], PLAYING)
                    self.opened[j] = click_field(&grid, &progress, self.flood, self.click(j), NULL)
                    self.safe_left[j], self.status[j] = progress.safe_left, progress.status

    def restart(self, const uint8_t[::1] mask):
        cdef Py_ssize_t j
        with nogil:
            for j in range(self.status.shape[0]):
                if mask[j]:
                    self.restart_slot(j)

    cdef inline bint is_new(self, Py_ssize_t j) noexcept nogil:
        return (
            self.status[j] == PLAYING and self.safe_left[j] == self.dealer.cells - self.dealer.mines
        )

    cdef inline Cell click(self, Py_ssize_t j) noexcept nogil:
        cdef unsigned int action = self.actions[j], cols = self.dealer.cols
        return Cell(action // cols, action % cols)

    cdef inline int deal_slot(self, Py_ssize_t j) except -1 nogil:
        return self.dealer.deal(self.seeds[j], self.indices[j], self.click(j), &self.layouts[j, 0])

    cdef inline void restart_slot(self, Py_ssize_t j) noexcept nogil:
        """A game that has had no click is kept, so that no game of the seed is skipped."""
        if not self.is_new(j):
            memset(&self.views[j, 0], HIDDEN, self.dealer.cells)
            self.indices[j] += self.status.shape[0]
            self.safe_left[j], self.status[j] = self.dealer.cells - self.dealer.mines, PLAYING
