"""Weighs a click exactly: its risk, whether it was forced, what it may show, and what it wins."""

cimport numpy as cnp
from libc.float cimport DBL_MIN
from libc.math cimport ldexp
from libc.stdint cimport int32_t, int64_t

from fastsweep._core.bits cimport size
from fastsweep._model.cell cimport Cell, parse_cell
from fastsweep._model.kernel cimport canonical_image, checked_view, read_position
from fastsweep._model.prior cimport Prior
from fastsweep._solver.kernel cimport (
    COUNTED, MINED, MOST_FREE_TWINS, NUMBERS, OPEN, OUTSIDE, PAST_BUDGET, SAFE, TOO_HARD, UNKNOWN,
    UNOPENED, VISIT_STEPS, Box, Counter, Forced, Square, Workspace, box_at, counted, give_back,
    is_half, is_twin_box, is_unseen, list_free_twins, risk_at, spend, square_at, square_of,
)
from fastsweep._solver.weight cimport Wide, is_zero, plus, ratio

from fastsweep._model.errors import BudgetExceeded, ImpossiblePosition

cdef double SAME_RISK = 1e-12  # risks whose ratio is so near to 1 are the same risk


def judge(view, mines, cell, bint trust_flags, budget):
    """Return (kind, risk, least risk)."""
    cdef Prior prior
    cdef cnp.ndarray cells = read_position(view, mines, &prior)
    cdef Cell click
    cdef Workspace workspace
    parse_cell(cell, cells.shape[0], cells.shape[1], &click)
    cdef Prior turned = prior
    image = canonical_image(cells, &click, &turned, trust_flags)
    try:
        workspace = counted(image, turned, trust_flags, budget)
    except ImpossiblePosition:
        pass
    else:
        result = verdict(workspace, square_of(workspace.position, click))
        give_back(workspace)
        return result
    counted(cells, prior, trust_flags, budget)  # for an error that names the caller's own cell
    raise RuntimeError("the view was changed during the call")


cdef tuple verdict(Workspace workspace, int square):
    cdef double least = least_risk(workspace.counter), risk = risk_of(workspace.counter, square)
    if workspace.position.squares[square].state in (OPEN, OUTSIDE):
        return "wasted", risk, least
    if risk == 0 or risk == 1:
        return "certain mine" if risk else "safe", risk, least
    if risk < least * (1 + SAME_RISK):
        risk = least
    if is_forced(workspace, square):
        return "forced guess", risk, least
    return "guess" if least else "needless guess", risk, least


cdef double risk_of(Counter counter, int square) noexcept nogil:
    cdef int state = counter.position.squares[square].state
    return risk_at(counter, square) if state == UNKNOWN else state == MINED


cdef double least_risk(Counter counter) noexcept nogil:
    """Of the view's hidden cells; 1 if there are none."""
    cdef double least = 1
    cdef int i, state
    for i in range(counter.position.area):
        state = counter.position.squares[i].state
        if (state == SAFE or state == UNKNOWN) and not is_unseen(counter.position, i):
            if state == SAFE:
                return 0
            least = min(least, risk_at(counter, i))
    return least


cdef bint is_forced(Workspace workspace, int square) except -1:
    """Whether an uncertain square is one of a flip, or of twins. It overwrites the count.

    A flip is exactly the squares that this one settles, so with `counting` none is missed.
    """
    cdef Counter counter = workspace.counter
    with nogil:
        if counter.mark_certain():
            workspace.recount()
    cdef const Box* box = box_at(counter.frontier, square)
    cdef int32_t free[MOST_FREE_TWINS]
    if is_twin_box(counter.position, box) if box else list_free_twins(counter, free):
        return True
    if not is_half(risk_at(counter, square)):
        return False
    cdef Forced forced = Forced(counter)
    cdef int found
    with nogil:
        found = forced.find_flip(square, False) or forced.find_flip(square, True)
    if found == PAST_BUDGET:
        counter.require(TOO_HARD)
    return found > 0


def number_probabilities(view, mines, cell, bint trust_flags, budget):
    cdef Prior prior
    cdef cnp.ndarray cells = read_position(view, mines, &prior)
    cdef Cell click
    parse_cell(cell, cells.shape[0], cells.shape[1], &click)
    # A copy, since the cell's number indexes the result and another thread might change it.
    cdef Workspace workspace = counted(checked_view(cells.copy()), prior, trust_flags, budget)
    cdef int square = square_of(workspace.position, click), status = COUNTED
    cdef cnp.npy_intp length = NUMBERS
    cdef cnp.ndarray result = cnp.PyArray_ZEROS(1, &length, cnp.NPY_FLOAT64, False)
    cdef double* chances = <double*>result.data
    if workspace.position.squares[square].state == OPEN:
        chances[workspace.loader.planes.seen[square]] = 1
    elif workspace.position.squares[square].state != OUTSIDE and (
        risk_of(workspace.counter, square) < 1
    ):
        with nogil:
            status = weigh_numbers(workspace.counter, square, chances)
    workspace.counter.require(status)
    give_back(workspace)
    return result


cdef int weigh_numbers(Counter counter, int square, double* chances) except -1 nogil:
    """Count again for each number that a hidden square may show. Return COUNTED or TOO_HARD."""
    cdef bint is_safe = risk_of(counter, square) == 0
    cdef Wide before = counter.layouts, after = Wide(0, 0)
    cdef Wide layouts[NUMBERS]
    if counter.position.squares[square].state == UNKNOWN:
        counter.position.mark(square, SAFE)
    cdef int most = size(counter.position.squares[square].around), mines, status
    cdef int known = UNOPENED - counter.position.squares[square].mines
    if counter.prepare(square) != COUNTED:
        return TOO_HARD
    for mines in range(most + 1):
        status = counter.total(mines)
        if status == TOO_HARD:
            return status
        layouts[mines] = counter.layouts if status == COUNTED else Wide(0, 0)
        after = plus(after, layouts[mines])
    for mines in range(most + 1):
        if not is_zero(layouts[mines]):  # a possible number must not round to 0
            chances[known + mines] = max(
                DBL_MIN, min(ratio(layouts[mines], after if is_safe else before), 1)
            )
    return COUNTED


def perfect_chances(cnp.ndarray view, Py_ssize_t mines, list clicks, int64_t budget):
    """The chance to win after each of some clicks on a checked view, none on a certain mine."""
    cdef Workspace workspace = counted(view, Prior(mines, 0, 0), False, None)
    cdef int pairs, square
    with nogil:
        if workspace.counter.mark_certain():
            workspace.recount()
        pairs = resolve_forced_pairs(workspace.counter)
        workspace.recount()
    cdef Wide layouts = workspace.counter.layouts
    if layouts.scale or layouts.value > ENDGAME_LAYOUTS + 0.5:
        raise out_of_reach(f"{<int>ENDGAME_LAYOUTS:,} layouts")
    cdef int32_t squares[THOROUGH_CELLS]
    cdef int cells = list_squares(workspace.counter, squares), cell, wins
    cdef Endgame endgame = Endgame(workspace.position)
    with nogil:
        endgame.begin_thorough(squares, cells, <int>(layouts.value + 0.5), budget)
    cell_at = {squares[cell]: cell for cell in range(cells)}
    chances = []
    for row, col in clicks:
        square = square_at(workspace.position, row, col)
        cell = SAFE_CELL if workspace.position.squares[square].state != UNKNOWN else cell_at[square]
        with nogil:
            wins = endgame.wins_after(cell)
        chances.append(ldexp(<double>wins / endgame.layout_count, -pairs))
    give_back(workspace)
    return chances


cdef int resolve_forced_pairs(Counter counter) except -1 nogil:
    """Mark each forced pair as if it had been guessed right, and return how many there are.

    The game is the same from either cell, and nothing is gained by waiting. So each pair halves the
    chance to win, and the layouts that are left to search.
    """
    cdef const Box* box
    cdef int i, pairs = 0
    for i in range(counter.frontier.box_count):
        box = counter.frontier.boxes + i
        if box.size == 2 and is_twin_box(counter.position, box):
            counter.position.mark(box.squares[0], SAFE)
            counter.position.mark(box.squares[1], MINED)
            pairs += 1
        spend(counter.position, VISIT_STEPS)
    return pairs


cdef int list_squares(Counter counter, int32_t* squares) except -1:
    """List the squares that may show more than one thing, and return how many. The boxes come
    first and in the order of the count, so that a listing of layouts meets its dead ends early."""
    cdef const Box* box
    cdef Square it
    cdef bint is_free
    cdef int i, j
    found = []
    for i in range(counter.frontier.box_count):
        box = counter.frontier.boxes + counter.frontier.order[i]
        found += [box.squares[j] for j in range(box.size)]
    for i in range(counter.position.area):
        it = counter.position.squares[i]
        is_free = it.state == UNKNOWN and not box_at(counter.frontier, i)
        if is_free or (it.state == SAFE and it.around):
            found.append(i)
    if len(found) > THOROUGH_CELLS:
        raise out_of_reach(f"{<int>THOROUGH_CELLS:,} cells in doubt")
    for i in range(len(found)):
        squares[i] = found[i]
    return len(found)


cdef object out_of_reach(str limit):
    return BudgetExceeded(
        f"perfect play takes at most {limit}, and this position has more; games= gives an estimate"
    )
