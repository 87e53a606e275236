"""Games without luck: decides a guess by the rule, and deals the mines again if they disagree.

Where the rule fixes the outcome, it does so from the view alone. If the layout gives that outcome
it stays, and if not it is drawn afresh from all those that do. So a layout that was uniform among
those that fit the view is so again after the move, and the solver's probabilities stay true.

A guess is counted even if it would miss every mine. Otherwise only a click on a mine could be
refused as too hard, and the refusal would betray the mine.
"""

from libc.stdint cimport int8_t, uint8_t

from fastsweep._core.rng cimport Rng, mix, start, uniform
from fastsweep._solver.kernel cimport (
    COUNTED, MINED, MOST_SOLVER_CELLS, SAFE, TOO_HARD, UNKNOWN, Fact, Square, Workspace, deduce,
    draw_sample, spend, square_at, square_of,
)
from fastsweep._solver.weight cimport Wide, plus, ratio

from fastsweep._model.errors import BudgetExceeded
from fastsweep._model.guesses import GUESSES
from fastsweep._model.limits import SOLVER_LIMIT

cdef tuple GUESS_RULES = tuple(GUESSES)


cdef int guess_rule(object guesses, Py_ssize_t rows, Py_ssize_t cols) except -1:
    """Check the argument `guesses` for a board of this size."""
    if not isinstance(guesses, str) or guesses not in GUESS_RULES:
        raise ValueError(f"guesses is one of {', '.join(GUESS_RULES)}, not {guesses!r:.40}")
    cdef int rule = GUESS_RULES.index(guesses)
    if rule != CHANCE and rows * cols > MOST_SOLVER_CELLS:
        SOLVER_LIMIT.check(rows, cols)
    return rule


cdef bint is_plain(const Guess* guess) noexcept nogil:
    """Whether the layout can be seen to stay as it is, without the solver."""
    cdef Py_ssize_t i, cells = guess.rows * guess.cols
    cdef uint8_t has_safe = False
    if count_in(guess, guess.proven) == guess.count:
        return True
    if guess.safe_left == cells - guess.mines:  # nothing is open, so nothing is known
        return not count_in(guess, guess.layout)
    for i in range(cells if guess.rule == FORGIVEN else 0):
        has_safe |= guess.proven[i] & (guess.view[i] < 0)
    return has_safe


cdef bint redraw(Workspace workspace, const Guess* guess, uint8_t* layout) except -1 nogil:
    """If the mines have to move, write the new layout and return True. It adds to `proven`."""
    cdef Rng rng
    workspace.loader.scan(guess.view, False)
    workspace.loader.load()
    deduce(workspace.position)
    cdef bint has_safe = note_safe_cells(workspace.position, guess.proven)
    if not is_open_question(workspace.position, guess, has_safe):
        return False
    has_layouts(workspace.counter.count())
    if workspace.counter.mark_certain():
        has_safe = note_safe_cells(workspace.position, guess.proven)
    if not is_open_question(workspace.position, guess, has_safe):
        return False

    # What is left of both rules: the move must hit a mine if a cell was safe, and else must not.
    if (count_in(guess, guess.layout) > 0) == has_safe:
        return False
    # No two moves of a game start from the same `safe_left`. A move that is undone and made again
    # does, whatever flags were set meanwhile, and so gets the same draw.
    start(&rng, mix(guess.seed), mix(guess.index) ^ guess.safe_left)
    if not count_given(workspace, guess, first_mine(workspace, guess, &rng) if has_safe else -1):
        return False  # a chord whose cells cannot all be safe
    draw_sample(workspace.counter, &rng, layout)
    return True


cdef bint is_open_question(Position position, const Guess* guess, bint has_safe) noexcept nogil:
    """False if what is known so far leaves the move to the layout."""
    cdef int k, state, unknown = 0
    for k in range(guess.count):
        state = position.squares[square_of(position, guess.cells[k])].state
        if state == MINED:
            return False
        unknown += state == UNKNOWN
    return unknown and not (has_safe and guess.rule == FORGIVEN)


cdef int first_mine(Workspace workspace, const Guess* guess, Rng* rng) except -1 nogil:
    """Choose which of the cells is the first to hold a mine, in proportion to the layouts."""
    cdef int k, chosen = 0, marked = workspace.position.marked
    cdef Wide total = Wide(0, 0)
    for k in range(guess.count if guess.count > 1 else 0):
        if count_given(workspace, guess, k):
            total = plus(total, workspace.counter.layouts)
            if uniform(rng) < ratio(workspace.counter.layouts, total):
                chosen = k
        workspace.position.undo(marked)
    return chosen


cdef bint count_given(Workspace workspace, const Guess* guess, int first) except -1 nogil:
    """Count the layouts whose first mine among the move's cells is this one or, for -1, none.

    False if there are no such layouts.
    """
    cdef int k, square
    cdef Fact fact
    for k in range(guess.count if first < 0 else first + 1):
        square, fact = square_of(workspace.position, guess.cells[k]), MINED if k == first else SAFE
        if workspace.position.squares[square].state == UNKNOWN:
            workspace.position.mark(square, fact)
        elif workspace.position.squares[square].state != fact:
            return False
    return has_layouts(workspace.counter.count_layouts())


cdef bint has_layouts(int status) except -1 nogil:
    """Whether a count found any layout. Raise if it was too hard."""
    if status == TOO_HARD:
        with gil:
            raise BudgetExceeded(
                "the move is refused, since its position is too hard to count within the solver's "
                "budget, and the rule for guesses needs to know which cells are certain"
            )
    return status == COUNTED


cdef bint note_safe_cells(Position position, uint8_t* proven) except -1 nogil:
    """Write which hidden cells are known to be safe, and say if any is. They stay so, and most
    later moves are on one of them."""
    cdef const Square* squares
    cdef Py_ssize_t row, col, cols = position.cols
    cdef uint8_t has_safe = False
    for row in range(position.rows):
        squares = position.squares + square_at(position, row, 0)
        for col in range(cols):
            proven[col] |= squares[col].state == SAFE
            has_safe |= squares[col].state == SAFE
        proven += cols
        spend(position, cols)
    return has_safe


cdef inline int count_in(const Guess* guess, const uint8_t* mask) noexcept nogil:
    """How many of the move's cells are true in a mask."""
    cdef int k, count = 0
    for k in range(guess.count):
        count += mask[guess.cells[k].row * guess.cols + guess.cells[k].col]
    return count
