"""Moves mines until logic can clear a layout. The idea is from Simon Tatham's Mines.

Where the solver gets stuck, one number's unknown cells are made all safe or all mines, by swapping
(*trading*) them with cells further out, and play goes on. That changes numbers which earlier steps
may have relied on, so a layout is accepted only after a whole pass from the first click with no
trade.

Users publish seeds, and every choice made here decides which board a seed gives: change none.
"""

cimport cython
from libc.stdlib cimport abs, free

from fastsweep._core.bits cimport bit, lowest, without_lowest, word
from fastsweep._core.rng cimport below
from fastsweep._core.runtime cimport zeroed
from fastsweep._solver.kernel cimport (
    MINED, NO_SQUARE, OPEN, OUTSIDE, SAFE, UNKNOWN, Fact, col_of, row_of, spend,
)

cdef enum:
    # Until the endgame, a trade is far cheaper than a count that may find nothing.
    MOST_TO_COUNT = 64
    DRAWS = 48  # random tries for a cell to trade with, before all unknown cells are listed

    # The budget of one deal, in steps: 2^33, and enough on top for a few passes over any board.
    # A step is the reading of one square or word in a scan. Unlike seconds, steps are the same
    # on every machine, so a seed that gives a board gives it everywhere.
    BUDGET_BITS = 33
    BUDGET_A_SQUARE = 256
    SLOW_LOOK = 8  # the steps for a square that needs a division, a draw or its neighbours
    MARK = 24      # the steps for settling a cell


@cython.final
cdef class Repair:
    def __cinit__(self, LogicPlayer logic):
        self.logic, self.position = logic, logic.position
        self.pool = <int32_t*>zeroed(self.position.area, sizeof(int32_t))

    def __dealloc__(self):
        free(self.pool)

    cdef void renew_budget(self) noexcept nogil:
        self.steps_left = bit(BUDGET_BITS) + <int64_t>BUDGET_A_SQUARE * self.position.area

    cdef int play(self, Rng* rng, int click, int radius, int hardest) except -1 nogil:
        """Make one pass over the layout. True if it was cleared with no trade, by steps of no
        grade above `hardest`.

        Each trade lets logic settle one more cell or ends the pass, so the pass does end. It also
        ends as soon as the budget is spent.
        """
        cdef bint untouched = True
        cdef int constraint
        self.rng, self.click, self.radius = rng, click, radius
        self.logic.begin(click)
        while self.logic.explore_by_grade(hardest, MOST_TO_COUNT) != CLEARED:
            untouched = False
            if self.steps_left < 0:
                break
            spend(self.position, self.position.area)
            constraint = self.pick_constraint()
            if not (self.trade_nearby(constraint) if constraint else self.breach_wall()):
                self.trade_anywhere(constraint)
                break
        self.steps_left -= self.position.area + <int64_t>MARK * self.position.marked
        return untouched

    cdef int pick_constraint(self) noexcept nogil:
        """Any open square with unknown neighbours, or NO_SQUARE if there is none."""
        cdef int n = 0, square = self.position.next_constraint(NO_SQUARE)
        while square:
            self.pool[n] = square
            n += 1
            square = self.position.next_constraint(square)
        # This also pays for the similar scans that the solver made before it got stuck.
        self.steps_left -= self.position.area // 16 + <int64_t>SLOW_LOOK * n
        return self.take(0, n) if n else NO_SQUARE

    cdef bint trade_nearby(self, int constraint) noexcept nogil:
        """Empty or fill a number's unknown cells, by trading with other unknown cells.

        Partners are drawn until there are enough safe ones to empty it or enough mines to fill
        it, which keeps the density even. Cells that touch no number come first, since trading
        with them changes nothing that was seen.
        """
        cdef int partners[2][8]
        cdef int[2] found = [0, 0]
        cdef int[2] wanted = [
            self.position.squares[constraint].mines, self.position.squares[constraint].safes
        ]
        cdef int i, n = 0, square, kind = 0
        for i in range(DRAWS + self.position.area):
            if i < DRAWS:
                square = below(self.rng, self.position.area)
                if self.position.squares[square].state != UNKNOWN or is_beside(
                    self.position, square, OPEN
                ):
                    continue
            else:
                if i == DRAWS:
                    self.steps_left -= self.position.area
                    for square in range(self.position.area):
                        self.pool[n] = square
                        n += self.position.squares[square].state == UNKNOWN
                if i - DRAWS == n:
                    return False
                self.steps_left -= SLOW_LOOK
                square = self.take(i - DRAWS, n)
            kind = self.logic.mines[square]
            if distance(self.position, square, constraint) > 1 and not (
                is_among(square, partners[kind], found[kind])
            ):
                partners[kind][found[kind]] = square
                found[kind] += 1
                if found[kind] == wanted[kind]:
                    break

        cdef word rest = self.position.squares[constraint].around
        while rest:
            square = constraint + self.position.steps[lowest(rest)]
            rest = without_lowest(rest)
            if self.logic.mines[square] != kind:
                found[kind] -= 1
                self.swap(square, partners[kind][found[kind]])
                self.position.adjust(square, 1 if kind else -1)
                self.position.adjust(partners[kind][found[kind]], -1 if kind else 1)
        return True

    cdef bint breach_wall(self) noexcept nogil:
        """For when known mines wall off all the unknown cells: move one of them behind the wall."""
        cdef int square, wall, n = 0
        self.steps_left -= <int64_t>SLOW_LOOK * self.position.area
        for square in range(self.position.area):
            if self.position.squares[square].state == MINED and is_beside(
                self.position, square, UNKNOWN
            ) and is_beside(self.position, square, OPEN):
                self.pool[n] = square
                n += 1
        if not n:
            return False
        wall, n = self.take(0, n), 0
        for square in range(self.position.area):
            self.pool[n] = square
            n += self.position.squares[square].state == UNKNOWN and not self.logic.mines[square]
        square = self.take(0, n)
        self.swap(wall, square)
        # `retract` needs this; EASY never calls `compare`.
        self.position.noticed = self.position.marked
        self.position.retract(wall)
        self.position.adjust(wall, -1)
        self.position.adjust(square, 1)
        self.position.mark(wall, SAFE)
        self.logic.opened = self.position.marked - 1
        return True

    cdef void trade_anywhere(self, int constraint) noexcept nogil:
        """The last resort: trade an unknown cell with one that is already known."""
        cdef int square, chosen, state, n = 0
        self.steps_left -= <int64_t>SLOW_LOOK * self.position.area
        for square in range(self.position.area):
            self.pool[n] = square
            n += self.position.squares[square].state == UNKNOWN and (
                not constraint or distance(self.position, square, constraint) == 1
            )
        chosen, n = self.take(0, n), 0
        for square in range(self.position.area):
            state = self.position.squares[square].state
            self.pool[n] = square
            n += (
                state != OUTSIDE and state != UNKNOWN and not self.is_protected(square)
                and self.logic.mines[square] != self.logic.mines[chosen]
            )
        if n:
            self.swap(chosen, self.take(0, n))

    cdef inline int take(self, int i, int n) noexcept nogil:
        """Draw one of the pool's squares from i to n, and move it to place i."""
        cdef int j = i + below(self.rng, n - i)
        self.pool[i], self.pool[j] = self.pool[j], self.pool[i]
        return self.pool[i]

    cdef inline bint is_protected(self, int square) noexcept nogil:
        return distance(self.position, square, self.click) <= self.radius

    cdef inline void swap(self, int a, int b) noexcept nogil:
        """Exchange a mine and a safe square."""
        self.logic.set_mine(a, not self.logic.mines[a])
        self.logic.set_mine(b, not self.logic.mines[b])


cdef inline int distance(Position position, int a, int b) noexcept nogil:
    return max(
        abs(row_of(position, a) - row_of(position, b)),
        abs(col_of(position, a) - col_of(position, b)),
    )


cdef inline bint is_beside(Position position, int square, Fact state) noexcept nogil:
    cdef int d
    for d in range(8):
        if position.squares[square + position.steps[d]].state == state:
            return True
    return False


cdef inline bint is_among(int square, const int* squares, int n) noexcept nogil:
    cdef int i
    for i in range(n):
        if squares[i] == square:
            return True
    return False
