"""Whether logic alone clears a layout, and with steps of which grade."""

from libc.stdint cimport int64_t, uint8_t

from fastsweep._core.counts cimport count_mines
from fastsweep._deal.explorer cimport CLEARED, HARD, STUCK, UNCOUNTED, Explorer
from fastsweep._solver.counter cimport DEFAULT_BUDGET
from fastsweep._solver.position cimport MOST_SOLVER_CELLS, square_at

from fastsweep._model.errors import BudgetExceeded, numbered
from fastsweep._model.level import GRADES

cdef enum:
    # A layout may need a count for each step of the way, so the whole way has a budget too: that
    # of a few of the hardest counts, and enough on top for the quick rules on any board.
    HARDEST_COUNTS = 4
    STEPS_A_SQUARE = 1024


def fill_solvable(const uint8_t[:, :, ::1] layouts, int row, int col, uint8_t[::1] out, first):
    """Judge a piece of a stack that begins with layout `first`, or with None a lone layout."""
    cdef Explorer explorer = Explorer(layouts.shape[1], layouts.shape[2], 0)
    cdef Py_ssize_t i = 0
    cdef int result = CLEARED
    with nogil:
        for i in range(layouts.shape[0]):
            result = play(explorer, &layouts[i, 0, 0], square_at(explorer.position, row, col))
            if result == UNCOUNTED:
                break
            out[i] = result == CLEARED
    if result == UNCOUNTED:
        raise past_budget() if first is None else numbered(past_budget(), "layout", first + i)


def grade_of(const uint8_t[:, ::1] layout, int row, int col):
    """The name of the lowest grade that clears a layout, or None."""
    cdef Explorer explorer = Explorer(layout.shape[0], layout.shape[1], 0)
    cdef int result
    with nogil:
        result = play(explorer, &layout[0, 0], square_at(explorer.position, row, col))
    if result == UNCOUNTED:
        raise past_budget()
    return GRADES[explorer.grade] if result == CLEARED else None


cdef object past_budget():
    return BudgetExceeded(
        "counting the positions on the way exactly needs more than the budget of "
        f"{<object>DEFAULT_BUDGET:,} bytes and steps for one, or {HARDEST_COUNTS} times the "
        "steps for all"
    )


cdef int play(Explorer explorer, const uint8_t* layout, int click) except -1 nogil:
    """All is read from the explorer's copy, which no other thread can change."""
    explorer.lay(layout)
    if explorer.mines[click]:
        return STUCK
    explorer.position.total_mines = count_mines(explorer.mines, explorer.position.area)
    explorer.last_work = explorer.position.work + (
        <int64_t>HARDEST_COUNTS * DEFAULT_BUDGET + <int64_t>STEPS_A_SQUARE * explorer.position.area
    )
    explorer.begin(click)
    return explorer.climb(HARD, MOST_SOLVER_CELLS)
