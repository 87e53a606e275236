"""Finds the cells that may turn out to be a 50/50. The idea is David Hill's.

Two cells side by side, or a 2x2 block, can never be told apart if the cells that touch only a part
of them (their *wall*) all turn out to be mines. Half of those layouts are lost whatever the player
does, so hitting a mine in one of them costs less than hitting any other.
"""

from fastsweep._solver.compass cimport EAST, SOUTH, SOUTH_EAST
from fastsweep._solver.kernel cimport (
    COUNTED, MINED, OUTSIDE, SAFE, UNKNOWN, VISIT_STEPS, Square, is_unseen, spend,
)
from fastsweep._solver.weight cimport ratio

cdef double WORTH_A_COUNT = 0.004  # below this chance, the product of the risks will do

cdef enum:
    MOST_MISSING = 3  # with more of its wall unknown, a 50/50 is too unlikely to matter
    REST_OF_BLOCK = EAST | SOUTH | SOUTH_EAST

cdef struct Shape:
    int size       # of `cells`: the mines of one filling, then those of the other
    int cells[4]
    int wall_size
    int wall[6]


cdef int note_fifty_fifties(Survey survey) except -1 nogil:
    """Fill in `in_pair`, `in_block` and `in_wall` for every unknown square."""
    cdef int down = survey.position.pitch, i
    cdef Shape across_pair = pair(1, down), down_pair = pair(down, 1), block
    block.size = block.wall_size = 4
    block.cells = [0, down + 1, 1, down]
    block.wall = [-down - 1, -down + 2, 2 * down - 1, 2 * down + 2, 0, 0]
    cdef int square, around
    for i in range(survey.count):
        square = survey.squares[i]
        around = survey.position.squares[square].around
        if around & EAST:
            note_shape(survey, square, &across_pair)
        if around & SOUTH:
            note_shape(survey, square, &down_pair)
        if around & REST_OF_BLOCK == REST_OF_BLOCK:
            note_shape(survey, square, &block)
        spend(survey.position, VISIT_STEPS)
    return 0


cdef Shape pair(int along, int aside) noexcept nogil:
    cdef Shape shape
    shape.size, shape.wall_size = 2, 6
    shape.cells = [0, along, 0, 0]
    shape.wall = [
        -along - aside, -along, -along + aside, 2 * along - aside, 2 * along, 2 * along + aside
    ]
    return shape


cdef inline int note_shape(Survey survey, int origin, const Shape* shape) except -1 nogil:
    cdef const Square* squares = survey.position.squares
    cdef int missing[6]
    cdef int i, state, n = 0, half = shape.size // 2
    for i in range(shape.size):
        if is_unseen(survey.position, origin + shape.cells[i]):  # and so is its wall
            return 0
    for i in range(shape.wall_size):
        state = squares[origin + shape.wall[i]].state
        if state != UNKNOWN and state != MINED and state != OUTSIDE:
            return 0
        missing[n] = origin + shape.wall[i]
        n += state == UNKNOWN
    if n > MOST_MISSING:
        return 0

    cdef double chance = 1, risk
    cdef bint free = True
    for i in range(n):
        chance *= survey.notes[missing[i]].risk
        free &= survey.notes[missing[i]].free
    for i in range(shape.size):
        risk = survey.notes[origin + shape.cells[i]].risk
        chance *= risk if i < half else 1 - risk
        free &= survey.notes[origin + shape.cells[i]].free
    if n == 0 or (not free and chance * half > WORTH_A_COUNT):
        if is_spent(survey):
            return 0
        chance = chance_of_filling(survey, origin, shape, missing, n)

    cdef Note* note
    for i in range(shape.size):
        note = survey.notes + origin + shape.cells[i]
        if half == 1:
            note.in_pair += chance
        else:
            note.in_block = max(note.in_block, chance)
    for i in range(n):
        survey.notes[missing[i]].in_wall += chance
    return 0


cdef double chance_of_filling(Survey survey, int origin, const Shape* shape, const int* missing,
                              int n) except -1 nogil:
    """The exact chance that the wall is all mines and the shape has its first filling."""
    cdef int marked = survey.position.marked, i
    cdef double chance = 0
    for i in range(n):
        survey.position.mark(missing[i], MINED)
    for i in range(shape.size):
        survey.position.mark(origin + shape.cells[i], MINED if 2 * i < shape.size else SAFE)
    survey.position.settle()
    if survey.counter.count_layouts() == COUNTED:
        chance = ratio(survey.counter.layouts, survey.layouts)
    survey.position.undo(marked)
    return chance
