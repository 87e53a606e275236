"""Lists the forced guesses of a position, by trying the tests of forced.pxi on its cells."""

from libc.stdint cimport int32_t, int64_t

import numpy as np

cdef enum:
    GROUP_STEPS = 1 << 10  # the work of making the Python objects of a group


cdef tuple forced_guesses(Counter counter):
    """The groups of a position that was counted with all its certain cells marked."""
    cdef Position position = counter.position
    groups = twins(counter)
    groups += flips(counter, {square for group in groups for square in group})
    cells = []
    for group in sorted([sorted(group) for group in groups]):
        cells.append(tuple([cell_tuple(position, it) for it in group]))
        spend(position, GROUP_STEPS)
    return tuple(cells)


cdef tuple cell_tuple(Position position, int square):
    cdef Cell cell = view_cell(position, square)
    return cell.row, cell.col


cdef list twins(Counter counter):
    """The boxes, and the free cells, that are twins and are never all safe or all mines."""
    cdef int32_t free[MOST_FREE_TWINS]
    cdef int i, j, n = list_free_twins(counter, free)
    cdef Box* box
    groups = [[free[j] for j in range(n)]] if n else []
    for i in range(counter.frontier.box_count):
        box = counter.frontier.boxes + i
        if is_twin_box(counter.position, box):
            groups.append([box.squares[j] for j in range(box.size)])
        spend(counter.position, VISIT_STEPS)
    return groups


cdef bint is_twin_box(Position position, const Box* box) noexcept nogil:
    return not box.counts & (1 | 1 << box.size) and are_twins(position, box.squares, box.size)


cdef int list_free_twins(Counter counter, int32_t* free) noexcept nogil:
    """List the free squares and return how many, or return 0 if they are no forced guess."""
    cdef int i, n = 0
    if not (0 < counter.free_least and counter.free_most < counter.free_cells <= MOST_FREE_TWINS):
        return 0
    for i in range(counter.position.area):
        if counter.position.squares[i].state == UNKNOWN and not box_at(counter.frontier, i):
            free[n] = i
            n += 1
    if n == counter.position.rows * counter.position.cols:
        return 0
    return n if are_twins(counter.position, free, n) else 0


cdef list flips(Counter counter, set taken):
    """Each try may cost a count of the whole position, so the search as a whole has a budget."""
    cdef Position position = counter.position
    cdef Forced forced = Forced(counter)
    cdef cnp.ndarray squares = np.empty(position.unknown + 1, np.int32)
    cdef int32_t* even = <int32_t*>squares.data
    cdef int i, j, size, n = 0
    cdef bint counting
    for i in range(position.area):
        if position.squares[i].state == UNKNOWN and is_half(risk_at(counter, i)):
            even[n] = i
            n += 1
    n = forced.narrow(even, n)
    cdef int64_t last_work = position.work + max(counter.budget, <int64_t>DEFAULT_BUDGET)
    groups = []
    for counting in (False, True):
        tried = set()
        for i in range(n):
            if even[i] in taken or even[i] in tried:
                continue
            if position.work > last_work:
                return groups
            with nogil:
                size = forced.find_flip(even[i], counting)
            if size == PAST_BUDGET:
                counter.require(TOO_HARD)
            group = [forced.group[j] for j in range(forced.size)]
            tried.update(group)
            if size:
                groups.append(group)
                taken.update(group)
    return groups
