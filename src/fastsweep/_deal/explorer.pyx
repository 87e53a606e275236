"""Plays a layout as far as logic goes: the solver says what is safe, and this shows its number."""

cimport cython
from libc.stdint cimport INT64_MAX
from libc.stdlib cimport free
from libc.string cimport memcpy

from fastsweep._core.counts cimport count_layout
from fastsweep._core.runtime cimport zeroed
from fastsweep._solver.graph cimport COUNTED
from fastsweep._solver.pairs cimport compare
from fastsweep._solver.position cimport BORDER, SAFE, VISIT_STEPS, spend, square_at


@cython.final
cdef class Explorer:
    def __cinit__(self, rows, cols, mines):
        self.position = Position(rows, cols, mines)
        self.counter, self.last_work = Counter(self.position), INT64_MAX
        self.mines = <uint8_t*>zeroed(self.position.area, 1)
        self.numbers = <uint8_t*>zeroed(self.position.area, 1)

    def __dealloc__(self):
        free(self.mines)
        free(self.numbers)

    cdef void lay(self, const uint8_t* layout) noexcept nogil:
        cdef int row, cols = self.position.cols
        for row in range(self.position.rows):
            memcpy(self.mines + square_at(self.position, row, 0), layout + row * cols, cols)
        count_layout(self.mines, self.numbers, self.position.rows + 2 * BORDER, self.position.pitch)

    cdef void copy_layout(self, uint8_t* layout) noexcept nogil:
        cdef int row, cols = self.position.cols
        for row in range(self.position.rows):
            memcpy(layout + row * cols, self.mines + square_at(self.position, row, 0), cols)

    cdef int forget(self) except -1 nogil:
        self.opened = 0
        return self.position.reset()

    cdef int begin(self, int square) except -1 nogil:
        """Forget all, and click a safe square."""
        self.forget()
        self.position.mark(square, SAFE)
        return 0

    cdef int explore(self, int most_to_count) except -1 nogil:
        """Open all that is safe. With over `most_to_count` unknown cells, only quick rules say."""
        cdef int square
        while True:
            self.position.settle()
            while self.opened < self.position.marked:
                square = self.position.trail[self.opened]
                self.opened += 1
                if self.position.squares[square].state == SAFE:
                    self.position.show(square, self.numbers[square])
                    if self.position.settled_count:
                        self.position.settle()
                spend(self.position, VISIT_STEPS)
            if self.position.mines == 0 or self.position.mines == self.position.unknown:
                return CLEARED
            if compare(self.position):
                continue
            if self.position.unknown > most_to_count or self.position.work > self.last_work:
                return UNCOUNTED
            if self.counter.count() != COUNTED:
                return UNCOUNTED
            if not self.counter.mark_certain():
                return STUCK

    cdef void set_mine(self, int square, bint mine) noexcept nogil:
        """Change a square of the layout, and the numbers round it."""
        cdef int d
        self.mines[square] = mine
        for d in range(8):
            self.numbers[square + self.position.steps[d]] += 1 if mine else -1
