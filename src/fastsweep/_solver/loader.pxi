"""From a view to a position in which the first rule has found all that it can.

Nearly every number of a played view is settled by that rule, and `Position.settle` would visit them
one by one. Here the board is one long run of bytes, and a *round* applies the rule to all of it in
two loops without branches, which the compiler turns into vector code. After a few rounds little is
left, and `settle` does that. The rule ends at the same position in whatever order it is applied.
"""

cimport cython
from libc.stdint cimport uint16_t
from libc.stdlib cimport free
from libc.string cimport memchr, memcpy, memset

from fastsweep._core.bits cimport word
from fastsweep._core.kernel cimport for_avx2, vector
from fastsweep._core.runtime cimport ensure, resized, zeroed
from fastsweep._model.view cimport EXPLODED, FLAG, HIDDEN, SHOWN_MINE, VOID
from fastsweep._solver.compass cimport (
    EAST, NORTH, NORTH_EAST, NORTH_WEST, SOUTH, SOUTH_EAST, SOUTH_WEST, WEST,
)

cdef enum:
    ROUNDS = 3
    # A pass covers whole vectors, and checks for Ctrl-C after each STRETCH of bytes. Its last
    # vector may run past the position's `area`.
    VECTOR = 32
    STRETCH = 1 << 15

    OFF_BOARD = -128  # The passes treat this and VOID alike.

    # In `known`. A sum over 8 neighbours has the unknown ones in its low 4 bits, and the mines in
    # its high 4.
    ONE_UNKNOWN = 1
    ONE_MINE = 16

    # In `says`, during the rounds.
    ALL_SAFE = 1
    ALL_MINED = 2
    # And after them. The lowest bit is set for the constraints.
    UNSETTLED_NUMBER = 1
    SETTLED_NUMBER = 3
    SAFE_AND_HIDDEN = 4

cdef enum Pass:
    READ
    FIND_SETTLED
    APPLY_SETTLED
    TALLY
    WRITE


@cython.final
cdef class Loader:
    def __cinit__(self, Position position):
        cdef int size = position.blocks * BLOCK
        self.position, self.planes.pitch = position, position.pitch
        self.planes.seen = <int8_t*>resized(NULL, size, 1)
        self.planes.known = <uint8_t*>zeroed(size, 1)
        self.planes.says = <uint8_t*>zeroed(size, 1)
        memset(self.planes.seen, OFF_BOARD, size)
        # From the first square that a mark can touch, to the last.
        self.start = square_at(position, -1, -1)
        self.stop = square_at(position, position.rows, position.cols) + 1
        self.stop += (VECTOR - (self.stop - self.start) % VECTOR) % VECTOR
        position.reset()  # for the rest of the border

    def __dealloc__(self):
        free(self.planes.seen)
        free(self.planes.known)
        free(self.planes.says)

    cdef int scan(self, const int8_t* view, bint trust_flags) except -1 nogil:
        """Make the rounds. The view is read once, so a thread that changes it can do no harm."""
        cdef Window seen = self.position.seen
        cdef int8_t* corner = self.planes.seen + square_of(self.position, Cell(0, 0))
        cdef int row
        for row in range(self.position.rows if seen.cut else 0):
            memset(self.planes.seen + square_at(self.position, row, 0), HIDDEN, self.position.cols)
        for row in range(seen.rows):
            memcpy(corner + row * self.position.pitch, view + row * seen.cols, seen.cols)
        self.trust_flags = trust_flags
        self.found = Findings(False, False, 0, 0)
        make_pass(self, READ)
        for _ in range(ROUNDS):
            make_pass(self, FIND_SETTLED)
            make_pass(self, APPLY_SETTLED)
        return make_pass(self, TALLY)

    cdef int first_safe(self) noexcept nogil:
        """A hidden square that the scan found safe, unless it found the view to be impossible."""
        cdef int square, mines_left = self.position.total_mines - self.found.mines
        if self.found.contradicted or not can_hold(self.position, mines_left, self.found.unknown):
            return NO_SQUARE
        square = self.next_marked(self.start, SAFE_AND_HIDDEN)
        while square != NO_SQUARE and is_unseen(self.position, square):
            square = self.next_marked(square + 1, SAFE_AND_HIDDEN)
        return square

    cdef int load(self) except -1 nogil:
        """Make the position that of the view that was scanned."""
        if self.found.contradicted:
            return self.load_one_by_one()
        make_pass(self, WRITE)
        self.position.unknown = self.found.unknown
        self.position.mines = self.position.total_mines - self.found.mines
        self.position.restart_rules()
        self.list_numbers()
        self.position.settle()
        return 0 if self.position.contradiction == NO_SQUARE else self.load_one_by_one()

    cdef inline int list_numbers(self) except -1 nogil:
        """Hand the constraints to the two rules."""
        cdef int block, square = self.next_marked(self.start, SETTLED_NUMBER)
        for block in range(self.position.blocks - 1):
            self.position.numbers[block] = lowest_bits(self.planes.says + BLOCK * block)
            add_index(&self.position.stale, block)
        while square != NO_SQUARE:
            self.position.settled[self.position.settled_count] = square
            self.position.settled_count += 1
            square = self.next_marked(square + 1, SETTLED_NUMBER)
            spend(self.position, VISIT_STEPS)
        return 0

    cdef int load_one_by_one(self) except -1 nogil:
        """A slower `load`, which finds the square of a contradiction, for the error to name."""
        cdef int square, seen
        self.position.reset()
        for square in range(self.start, self.stop):
            seen = self.planes.seen[square]
            if seen >= 0:
                self.position.mark(square, SAFE)
            elif seen == VOID:
                self.position.mark(square, SAFE)
                self.position.squares[square].state = OUTSIDE
            elif if_mine(seen, self.trust_flags):
                self.position.mark(square, MINED)
            spend(self.position, VISIT_STEPS)
        for square in range(self.start, self.stop):
            if self.planes.seen[square] >= 0:
                self.position.show(square, min(self.planes.seen[square], <int8_t>NUMBERS))
            spend(self.position, VISIT_STEPS)
        return self.position.settle()

    cdef inline int next_marked(self, int start, uint8_t marker) noexcept nogil:
        cdef void* at = memchr(self.planes.says + start, marker, self.stop - start)
        return <uint8_t*>at - self.planes.says if at else NO_SQUARE


cdef inline int make_pass(Loader loader, Pass kind) except -1 nogil:
    cdef int start = loader.start, stop
    while start < loader.stop:
        stop = min(start + STRETCH, loader.stop)
        if vector.avx2:
            pass_avx2(loader, kind, start, stop)
        else:
            pass_over(loader, kind, start, stop)
        spend(loader.position, stop - start)
        start = stop
    return 0


cdef for_avx2 pass_avx2(Loader loader, Pass kind, int start, int stop) noexcept nogil:
    pass_over(loader, kind, start, stop)


cdef inline void pass_over(Loader loader, Pass kind, int start, int stop) noexcept nogil:
    cdef Planes at = loader.planes
    at.seen, at.known, at.says = at.seen + start, at.known + start, at.says + start
    ensure((stop - start) % VECTOR == 0)
    cdef Py_ssize_t n = (stop - start) & -VECTOR  # so the compiler needs no scalar loop for a tail
    if kind == READ:
        read(at, n, loader.trust_flags, &loader.found)
    elif kind == FIND_SETTLED:
        find_settled(at, n)
    elif kind == APPLY_SETTLED:
        apply_settled(at, n)
    elif kind == TALLY:
        tally(at, n, &loader.found)
    else:
        write(at, n, loader.position.squares + start)


# The loops below use only bytes and masks: a wider type or a branch would stop vectorisation.

cdef inline uint8_t mask(bint condition) noexcept nogil:
    return -<uint8_t>condition


cdef inline uint8_t if_between(int8_t seen, int8_t least, int8_t most) noexcept nogil:
    return mask(<uint8_t>(seen - least) <= <uint8_t>(most - least))


cdef inline uint8_t if_mine(int8_t seen, bint trust_flags) noexcept nogil:
    return if_between(seen, EXPLODED, FLAG if trust_flags else SHOWN_MINE)


cdef inline uint8_t sum_near(const uint8_t* it, Py_ssize_t pitch) noexcept nogil:
    cdef const uint8_t* above = it - pitch - 1
    cdef const uint8_t* below = it + pitch - 1
    return above[0] + above[1] + above[2] + (it - 1)[0] + it[1] + below[0] + below[1] + below[2]


cdef inline uint8_t or_near(const uint8_t* it, Py_ssize_t pitch) noexcept nogil:
    cdef const uint8_t* above = it - pitch - 1
    cdef const uint8_t* below = it + pitch - 1
    return above[0] | above[1] | above[2] | (it - 1)[0] | it[1] | below[0] | below[1] | below[2]


cdef inline uint8_t unknown_in(uint8_t total) noexcept nogil:
    return total & (ONE_MINE - 1)


cdef inline uint8_t mines_in(uint8_t total) noexcept nogil:
    return total // <uint8_t>ONE_MINE


cdef inline void read(Planes at, Py_ssize_t n, bint trust_flags, Findings* found) noexcept nogil:
    cdef uint8_t shown = 0, mine, closed
    cdef Py_ssize_t i
    for i in range(n):
        mine, closed = if_mine(at.seen[i], trust_flags), if_between(at.seen[i], FLAG, HIDDEN)
        shown |= if_mine(at.seen[i], False)
        at.known[i] = mine & ONE_MINE | closed & ~mine & ONE_UNKNOWN
    found.shows_mine |= shown != 0


cdef inline void find_settled(Planes at, Py_ssize_t n) noexcept nogil:
    """Mark each number whose unknown neighbours are all safe or all mines.

    A square that is not open is negative in `seen`, so it matches neither test.
    """
    cdef uint8_t total, needs
    cdef Py_ssize_t i
    for i in range(n):
        total = sum_near(at.known + i, at.pitch)
        needs = at.seen[i] - mines_in(total)
        at.says[i] = mask(needs == 0) & ALL_SAFE | mask(needs == unknown_in(total)) & ALL_MINED


cdef inline void apply_settled(Planes at, Py_ssize_t n) noexcept nogil:
    """Settle the unknown squares beside a marked number.

    One that is said to be both safe and a mine becomes a mine, and `tally` finds the contradiction.
    """
    cdef uint8_t told, known, becomes
    cdef Py_ssize_t i
    for i in range(n):
        told, known = or_near(at.says + i, at.pitch), at.known[i]
        becomes = mask(told >= <uint8_t>ALL_MINED) & ONE_MINE | mask(told == 0) & ONE_UNKNOWN
        at.known[i] = becomes if known == ONE_UNKNOWN else known


cdef inline void tally(Planes at, Py_ssize_t n, Findings* found) noexcept nogil:
    """Add up the squares, check the numbers, and say what kind of square each is."""
    cdef uint16_t unknown = 0, mines = 0
    cdef uint8_t total, needs, is_open, known, settled, number, wrong = 0
    cdef int8_t seen
    cdef Py_ssize_t i
    for i in range(n):
        total, known, seen = sum_near(at.known + i, at.pitch), at.known[i], at.seen[i]
        is_open, needs = mask(seen >= 0), seen - mines_in(total)
        wrong |= is_open & mask(needs > unknown_in(total))
        unknown += unknown_in(known)
        mines += mines_in(known)
        settled = mask(needs == 0) | mask(needs == unknown_in(total))
        number = is_open & ~mask(unknown_in(total) == 0)
        at.says[i] = (
            number & (UNSETTLED_NUMBER | settled & SETTLED_NUMBER)
            | mask(seen == HIDDEN) & mask(known == 0) & SAFE_AND_HIDDEN
        )
    found.contradicted |= wrong != 0
    found.unknown += unknown
    found.mines += mines


cdef inline uint8_t if_unknown(uint8_t known) noexcept nogil:
    return mask(known == ONE_UNKNOWN)


cdef inline void write(Planes at, Py_ssize_t n, Square* squares) noexcept nogil:
    cdef const uint8_t* above = at.known - at.pitch - 1
    cdef const uint8_t* level = at.known - 1
    cdef const uint8_t* below = at.known + at.pitch - 1
    cdef uint8_t total, known, around, is_open, mines, safes, state
    cdef int8_t seen
    cdef Py_ssize_t i
    for i in range(n):
        total, known, seen = sum_near(at.known + i, at.pitch), at.known[i], at.seen[i]
        around = (
            if_unknown(above[i]) & NORTH_WEST | if_unknown(above[i + 1]) & NORTH
            | if_unknown(above[i + 2]) & NORTH_EAST | if_unknown(level[i]) & WEST
            | if_unknown(level[i + 2]) & EAST | if_unknown(below[i]) & SOUTH_WEST
            | if_unknown(below[i + 1]) & SOUTH | if_unknown(below[i + 2]) & SOUTH_EAST
        )
        is_open = mask(seen >= 0)
        mines = (is_open & seen | ~is_open & UNOPENED) - mines_in(total)
        safes = is_open & (unknown_in(total) - mines) | ~is_open & UNOPENED
        state = (
            is_open & OPEN | mask(seen < <int8_t>EXPLODED) & OUTSIDE
            | if_unknown(known) & UNKNOWN | mask(known == ONE_MINE) & MINED
            | if_between(seen, FLAG, HIDDEN) & mask(known == 0) & SAFE
        )
        squares[i].around, squares[i].state = around, state
        squares[i].mines, squares[i].safes = mines, safes


cdef inline word lowest_bits(const uint8_t* flags) noexcept nogil:
    """The lowest bits of 64 bytes, as a word. One product gathers eight in its top byte."""
    cdef word cells = 0, eight
    cdef int i, j
    for i in range(8):
        eight = 0
        for j in range(8):
            eight |= <word>flags[8 * i + j] << 8 * j
        cells |= (eight & 0x0101010101010101ULL) * 0x0102040810204080ULL >> 56 << 8 * i
    return cells
