"""Finds groups of cells that no later information can tell apart.

A *flip* is a group that can be filled in just two ways, each the opposite of the other, with the
same number of mines and the same count for every cell outside it that could ever be opened: pairs,
2x2 blocks and chains. *Twins* are cells that all have the same such neighbours.

An unseen cell is in no group, since the cells further out may tell it apart.

Everything here expects a position in which all certain cells are marked.
"""

cimport cython
from libc.stdint cimport int64_t
from libc.stdlib cimport free

from fastsweep._core.runtime cimport zeroed


@cython.final
cdef class Forced:
    def __cinit__(self, Counter counter):
        self.counter, self.position = counter, counter.position
        self.group = <int32_t*>zeroed(self.position.area, sizeof(int32_t))
        self.sign = <int8_t*>zeroed(self.position.area, 1)

    def __dealloc__(self):
        free(self.group)
        free(self.sign)

    cdef int find_flip(self, int square, bint counting) except -1 nogil:
        """Put the flip that holds `square` into `group` and return its size, or return 0.

        It supposes that the square is a mine, then that it is safe, and takes the cells that come
        out opposite in the two cases. Without `counting` it deduces by the first rule alone, which
        is quick but misses some flips. With it, the counter's results are overwritten, and a count
        past the budget makes the result PAST_BUDGET.
        """
        cdef int marked = self.position.marked, i, n = 0, other, status
        status = self.follow(square, MINED, counting)
        for i in range(marked, self.position.marked):
            other = self.position.trail[i]
            self.sign[other] = 1 if self.position.squares[other].state == MINED else -1
            self.group[n] = other
            n += 1
        self.position.undo(marked)
        if status == COUNTED:
            status = self.follow(square, SAFE, counting)
        self.size = 0
        for i in range(n):
            other = self.group[i]
            if self.position.squares[other].state == (SAFE if self.sign[other] > 0 else MINED):
                self.group[self.size] = other
                self.size += 1
            else:
                self.sign[other] = 0
        self.position.undo(marked)
        spend(self.position, VISIT_STEPS * <int64_t>n)
        cdef bint found = self.is_balanced()
        for i in range(self.size):
            self.sign[self.group[i]] = 0
        return PAST_BUDGET if status != COUNTED else found * self.size

    cdef int follow(self, int square, Fact state, bint counting) except -1 nogil:
        self.position.mark(square, state)
        self.position.settle()
        cdef int status = self.counter.count() if counting else COUNTED
        if counting and status == COUNTED:
            self.counter.mark_certain()
        return status

    cdef bint is_balanced(self) noexcept nogil:
        """Whether both fillings of the group have the same total, and show the same numbers."""
        cdef int i, d, other, total = 0
        for i in range(self.size):
            if is_unseen(self.position, self.group[i]):
                return False
            total += self.sign[self.group[i]]
            for d in range(8):
                other = self.group[i] + self.position.steps[d]
                if not self.sign[other] and can_show_number(self.position, other) and sum_around(
                    self.position, self.sign, other
                ):
                    return False
        return total == 0

    cdef int narrow(self, int32_t* squares, int n) except -1 nogil:
        """Keep those of the squares that may be in a flip made of them, and return how many.

        A square that `is_seen_alone` is in none. Dropping it may make the same true of squares near
        it, so `group` serves as a stack of dropped squares whose surroundings are to be rechecked.
        """
        cdef int i, down, across, square, other, dropped = 0, kept = 0
        for i in range(n):
            self.sign[squares[i]] = 1
        for i in range(n):
            if self.is_seen_alone(squares[i]):
                self.sign[squares[i]], self.group[dropped] = 0, squares[i]
                dropped += 1
            spend(self.position, VISIT_STEPS)
        while dropped:
            dropped -= 1
            square = self.group[dropped]
            for down in range(-2, 3):
                for across in range(-2, 3):
                    other = square + down * self.position.pitch + across
                    if self.sign[other] and self.is_seen_alone(other):
                        self.sign[other], self.group[dropped] = 0, other
                        dropped += 1
            spend(self.position, VISIT_STEPS)
        for i in range(n):
            squares[kept] = square = squares[i]
            kept += self.sign[square]
            self.sign[square] = 0
        return kept

    cdef bint is_seen_alone(self, int square) noexcept nogil:
        """Whether some cell that could be opened touches this square and no other with a `sign`.

        Its number would then give this square away.
        """
        cdef int d, other
        for d in range(8):
            other = square + self.position.steps[d]
            if not self.sign[other] and can_show_number(self.position, other):
                if sum_around(self.position, self.sign, other) == 1:
                    return True
        return False


cdef bint are_twins(Position position, const int32_t* squares, int n) noexcept nogil:
    """Whether each cell outside the group that could be opened touches all of it or none."""
    cdef int i, j, d, other, touched
    for i in range(n):
        if is_unseen(position, squares[i]):
            return False
        for d in range(8):
            other = squares[i] + position.steps[d]
            if not can_show_number(position, other):
                continue
            touched = 0
            for j in range(n):
                if squares[j] == other:
                    break
                touched += touches(position, squares[j], other)
            else:
                if touched < n:
                    return False
    return True


cdef inline bint can_show_number(Position position, int square) noexcept nogil:
    """Whether a square shows a number, or may one day."""
    return position.squares[square].state != MINED and position.squares[square].state != OUTSIDE


cdef inline int sum_around(Position position, const int8_t* values, int square) noexcept nogil:
    cdef int d, total = 0
    for d in range(8):
        total += values[square + position.steps[d]]
    return total
