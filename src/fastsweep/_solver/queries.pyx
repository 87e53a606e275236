"""From a checked view to Python's answers: probabilities and forced guesses."""

from libc.math cimport NAN, fabs
from libc.stdint cimport int32_t

from fastsweep._core.interrupts cimport poll
from fastsweep._solver.counter cimport DEFAULT_BUDGET, risk_at
from fastsweep._solver.forced cimport Forced, are_twins
from fastsweep._solver.frontier cimport Box, box_at
from fastsweep._solver.graph cimport TOO_HARD
from fastsweep._solver.position cimport MINE, SAFE, UNKNOWN, Position, col_of, row_of, square_at

import numpy as np


cdef Counter loaded(const int8_t[:, ::1] view, int mines, bint trust_flags, object budget):
    """A counter for this view, with the quick rules applied."""
    cdef Position position = Position(view.shape[0], view.shape[1], mines)
    with nogil:
        position.load(&view[0, 0], trust_flags)
        position.deduce()
    return Counter(position, DEFAULT_BUDGET if budget is None else budget)


cdef Counter counted(const int8_t[:, ::1] view, int mines, bint trust_flags, object budget):
    cdef Counter counter = loaded(view, mines, trust_flags, budget)
    recount(counter)
    return counter


cdef int recount(Counter counter) except -1:
    cdef int status
    with nogil:
        status = counter.count()
    return counter.require(status)


def probabilities(const int8_t[:, ::1] view, int mines, bint trust_flags, budget):
    return risks(counted(view, mines, trust_flags, budget))


def probabilities_and_forced(const int8_t[:, ::1] view, int mines, bint trust_flags, budget):
    cdef Counter counter = counted(view, mines, trust_flags, budget)
    result = risks(counter)
    if counter.mark_certain():
        recount(counter)
    cdef Position position = counter.position
    groups = twins(counter)
    groups += flips(counter, {square for group in groups for square in group})
    return result, tuple(sorted([
        tuple([(row_of(position, square), col_of(position, square)) for square in sorted(group)])
        for group in groups
    ]))


cdef object risks(Counter counter):
    cdef Position position = counter.position
    result = np.empty((position.rows, position.cols))
    cdef double[:, ::1] out = result
    cdef int row, col, square, state
    for row in range(position.rows):
        for col in range(position.cols):
            square = square_at(position, row, col)
            state = position.squares[square].state
            if state == UNKNOWN:
                out[row, col] = risk_at(counter, square)
            else:
                out[row, col] = 1 if state == MINE else 0 if state == SAFE else NAN
    return result


cdef list twins(Counter counter):
    """The boxes, and the free cells, that are twins and are never all safe or all mines."""
    cdef Position position = counter.position
    cdef int32_t free[16]
    cdef int i, j, n = 0
    cdef Box* box
    groups = []
    for i in range(counter.frontier.box_count):
        box = counter.frontier.boxes + i
        if not box.counts & (1 | 1 << box.size) and are_twins(position, box.squares, box.size):
            groups.append([box.squares[j] for j in range(box.size)])
    if 0 < counter.free_least and counter.free_most < counter.free_cells <= 16:
        for i in range(position.area):
            if position.squares[i].state == UNKNOWN and not box_at(counter.frontier, i):
                free[n] = i
                n += 1
        if n < position.rows * position.cols and are_twins(position, free, n):
            groups.append([free[j] for j in range(n)])
    return groups


cdef list flips(Counter counter, set taken):
    cdef Forced forced = Forced(counter)
    cdef int32_t[::1] even = np.empty(counter.position.unknown + 1, np.int32)
    cdef int i, j, size, n = 0
    cdef bint counting
    for i in range(counter.position.area):
        if counter.position.squares[i].state == UNKNOWN and fabs(risk_at(counter, i) - 0.5) < 1e-9:
            even[n] = i
            n += 1
    n = forced.narrow(&even[0], n)
    groups = []
    for counting in (False, True):
        tried = set()
        for i in range(n):
            if even[i] in taken or even[i] in tried:
                continue
            with nogil:
                poll(&counter.position.meter, counter.position.area)
                size = forced.find_flip(even[i], counting)
            if size < 0:
                counter.require(TOO_HARD)
            group = [forced.group[j] for j in range(forced.size)]
            tried.update(group)
            if size:
                groups.append(group)
                taken.update(group)
    return groups
