"""Whether logic alone clears a layout, and with steps of which grade."""

from libc.stdint cimport int64_t, int8_t, uint8_t

from fastsweep._core.counts cimport count_mines
from fastsweep._model.kernel cimport items
from fastsweep._solver.kernel cimport DEFAULT_BUDGET, MOST_SOLVER_CELLS, square_at

from fastsweep._model.errors import BudgetExceeded
from fastsweep._model.wording import numbered

cdef enum:
    # A layout may need many counts, so there is also a budget for all of them together: that of a
    # few of the hardest counts, plus enough for the quick rules on any board.
    HARDEST_COUNTS = 4
    STEPS_A_SQUARE = 1024


def fill_grades(cnp.ndarray layouts, int row, int col, cnp.ndarray grades, first):
    """Write the index in GRADES of the lowest grade that clears each layout, or -1 if none does.

    An error numbers the layouts from `first`. For a single layout, that is None.
    """
    cdef const uint8_t* mines = <uint8_t*>items(layouts, cnp.NPY_BOOL, 3)
    cdef int8_t* out = <int8_t*>items(grades, cnp.NPY_INT8, 1)
    cdef LogicPlayer logic = LogicPlayer(layouts.shape[1], layouts.shape[2], 0)
    cdef Py_ssize_t i = 0, count = layouts.shape[0], cells = layouts.shape[1] * layouts.shape[2]
    cdef int result = CLEARED
    with nogil:
        for i in range(count):
            result = play(logic, mines + i * cells, square_at(logic.position, row, col))
            if result == UNCOUNTED:
                break
            out[i] = logic.grade if result == CLEARED else -1
    if result == UNCOUNTED:
        raise past_budget() if first is None else numbered(past_budget(), "layout", first + i)


cdef object past_budget():
    return BudgetExceeded(
        "counting the positions on the way exactly needs more than the budget of "
        f"{<object>DEFAULT_BUDGET:,} bytes and steps for one, or {HARDEST_COUNTS} times the "
        "steps for all"
    )


cdef int play(LogicPlayer logic, const uint8_t* layout, int click) except -1 nogil:
    """Play one layout. Only the player's own copy is read, which no other thread can change."""
    logic.lay(layout)
    if logic.mines[click]:
        return STUCK
    logic.position.total_mines = count_mines(logic.mines, logic.position.area)
    logic.last_work = logic.position.work + (
        <int64_t>HARDEST_COUNTS * DEFAULT_BUDGET + <int64_t>STEPS_A_SQUARE * logic.position.area
    )
    logic.begin(click)
    return logic.explore_by_grade(HARD, MOST_SOLVER_CELLS)
