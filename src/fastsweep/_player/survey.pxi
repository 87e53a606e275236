"""A copy of what the first count found, since each count of the look-ahead overwrites it."""

cimport cython
from libc.stdlib cimport free

from fastsweep._core.bits cimport lowest, without_lowest, word
from fastsweep._core.runtime cimport zeroed
from fastsweep._solver.kernel cimport (
    OPEN, OUTSIDE, UNKNOWN, VISIT_STEPS, Box, Square, box_at, is_unseen, spend,
)


@cython.final
cdef class Survey:
    def __cinit__(self, Counter counter):
        self.counter, self.position = counter, counter.position
        self.squares = <int32_t*>zeroed(self.position.area, sizeof(int32_t))
        self.queue = <int32_t*>zeroed(self.position.area, sizeof(int32_t))
        self.notes = <Note*>zeroed(self.position.area, sizeof(Note))

    def __dealloc__(self):
        free(self.squares)
        free(self.queue)
        free(self.notes)

    cdef int take(self, bint counted) except -1 nogil:
        """Note the risks from the count just made or, if there is none, estimate them."""
        cdef int i, square, n = 0
        cdef Box* box
        for square in range(self.position.area):
            self.squares[n] = square
            n += self.position.squares[square].state == UNKNOWN
        self.count, self.layouts = 0, self.counter.layouts
        self.free_cells, self.free_risk = self.counter.free_cells, self.counter.free_risk
        for i in range(n):
            square = self.squares[self.count] = self.squares[i]
            self.count += not is_unseen(self.position, square)
            box = box_at(self.counter.frontier, square) if counted else NULL
            self.notes[square] = Note(
                box.risk if box else self.free_risk if counted else self.estimate(square),
                box == NULL, 0, 0, 0, 0,
            )
            spend(self.position, VISIT_STEPS)
        self.last_work = self.position.work + GUESS_BUDGET
        return 0

    cdef double estimate(self, int square) noexcept nogil:
        """The highest share of mines that a number beside it asks for, or else the board's."""
        cdef Square other
        cdef double risk = 0
        cdef int d
        for d in range(8):
            other = self.position.squares[square + self.position.steps[d]]
            if other.state == OPEN:
                risk = max(risk, <double>other.mines / (other.mines + other.safes))
        return risk or self.position.density or <double>self.position.mines / self.position.unknown

    cdef int measure_regions(self) except -1 nogil:
        cdef int i, head, tail, square, other
        cdef word rest
        for i in range(self.count):
            if self.notes[self.squares[i]].region:
                continue
            self.queue[0], head, tail = self.squares[i], 0, 1
            self.notes[self.squares[i]].region = 1
            while head < tail:
                square = self.queue[head]
                head += 1
                rest = self.position.squares[square].around
                while rest:
                    other = square + self.position.steps[lowest(rest)]
                    rest = without_lowest(rest)
                    self.queue[tail] = other
                    tail += not self.notes[other].region
                    self.notes[other].region = 1
                spend(self.position, VISIT_STEPS)
            for head in range(tail):
                self.notes[self.queue[head]].region = tail
                spend(self.position, 8)
        return 0

    cdef int safest(self) noexcept nogil:
        """The square of least risk; among equals a corner, then an edge, then the first."""
        cdef int i, square, best = self.squares[0]
        cdef double risk, least
        for i in range(1, self.count):
            square = self.squares[i]
            risk, least = self.notes[square].risk, self.notes[best].risk
            if is_clearly_less(risk, least) or (
                not is_clearly_less(least, risk)
                and sides_on_rim(self.position, square) > sides_on_rim(self.position, best)
            ):
                best = square
        return best


cdef int sides_on_rim(Position position, int square) noexcept nogil:
    """2 for a corner of the board, 1 for the rest of its edge, 0 inside."""
    cdef const Square* it = position.squares + square
    return ((it - 1).state == OUTSIDE or (it + 1).state == OUTSIDE) + (
        (it - position.pitch).state == OUTSIDE or (it + position.pitch).state == OUTSIDE
    )
