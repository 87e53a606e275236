"""The second quick rule, which compares two numbers.

2. If number A needs k more mines than number B, and has just k unknown cells that B does not touch,
   those k are mines, and the cells that only B touches are safe.

A pass takes the numbers that have changed, in reading order; seed streams depend on that order.
A chain of deductions that runs against it needs a pass for each link. So a pass visits only the
blocks where something has changed, and costs no more than what it finds.
"""

from fastsweep._core.bits cimport bit, first, lowest, size, without_lowest, word
from fastsweep._solver.compass cimport (
    ALL_ROUND, frame_across, frame_down, frame_of, frame_place, moved_to,
)

cdef enum:
    REACH = 2  # numbers further apart share no neighbour

cdef word[ALL_ROUND + 1] FRAME_OF = [frame_of(around) for around in range(ALL_ROUND + 1)]


cdef int deduce(Position position) except -1 nogil:
    """Apply both rules until they find nothing more."""
    position.settle()
    while compare(position):
        position.settle()
    return 0


cdef bint compare(Position position) except -1 nogil:
    """Make one pass. True if it found anything."""
    cdef int marked = position.marked, block = NO_INDEX, square
    cdef word rest
    while True:
        notice_marks(position)
        block = take_next(&position.stale, block + 1)
        if block == NO_INDEX:
            return position.marked > marked
        rest = position.numbers[block]
        while rest and position.contradiction == NO_SQUARE:
            square = BLOCK * block + lowest(rest)
            rest = without_lowest(rest)
            if not is_constraint(position.squares[square]):
                position.numbers[block] ^= bit(square % BLOCK)
            elif position.compared[square] != position.squares[square].around:
                position.compared[square] = position.squares[square].around
                compare_with_others(position, square)
                spend(position, 4 * VISIT_STEPS)


cdef inline void notice_marks(Position position) noexcept nogil:
    """The numbers round each newly marked square have changed."""
    cdef int i, down, middle
    if position.marked - position.noticed >= position.blocks:
        for i in range(position.blocks - 1):
            add_index(&position.stale, i)
    else:
        for i in range(position.noticed, position.marked):
            for down in range(-1, 2):
                middle = position.trail[i] + down * position.pitch
                add_index(&position.stale, block_of(middle - 1))
                add_index(&position.stale, block_of(middle + 1))
    position.noticed = position.marked


cdef inline void compare_with_others(Position position, int square) noexcept nogil:
    cdef word near = 0, rest
    cdef int down
    for down in range(-REACH, REACH + 1):
        rest = numbers_from(position, square + down * position.pitch - REACH)
        near |= (rest & first(2 * REACH + 1)) << frame_place(down, -REACH)
    rest = near = near ^ bit(frame_place(0, 0))
    while rest:
        if not position.squares[square_in_frame(position, square, lowest(rest))].around:
            near ^= bit(lowest(rest))
        rest = without_lowest(rest)
    while near:
        compare_pair(position, square, lowest(near))
        near = without_lowest(near)


cdef inline word numbers_from(Position position, unsigned int square) noexcept nogil:
    """The bits of `numbers` for this square and the 63 after it."""
    cdef const word* words = position.numbers + block_of(square)
    return words[0] >> square % BLOCK | words[1] << 1 << (BLOCK - 1 - square % BLOCK)


cdef inline int square_in_frame(Position position, int centre, int place) noexcept nogil:
    return centre + frame_down(place) * position.pitch + frame_across(place)


cdef inline void compare_pair(Position position, int square, int place) noexcept nogil:
    """Compare a number with the one at this place of its frame."""
    cdef Square a = position.squares[square]
    cdef Square b = position.squares[square_in_frame(position, square, place)]
    cdef word of_a = FRAME_OF[a.around], of_b = moved_to(FRAME_OF[b.around], place)
    cdef int shared = size(of_a & of_b)
    # The shared cells hold at most all of one number's mines and all of the other's safe cells. If
    # it takes both to fill them, the cells that are not shared are settled.
    if shared == b.mines + a.safes:
        mark_frame(position, square, of_a & ~of_b, MINED)
        mark_frame(position, square, of_b & ~of_a, SAFE)
    elif shared == a.mines + b.safes:
        mark_frame(position, square, of_a & ~of_b, SAFE)
        mark_frame(position, square, of_b & ~of_a, MINED)


cdef void mark_frame(Position position, int centre, word cells, Fact state) noexcept nogil:
    while cells:
        position.mark(square_in_frame(position, centre, lowest(cells)), state)
        cells = without_lowest(cells)
