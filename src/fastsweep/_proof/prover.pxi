"""Finds a proof that a cell is safe or a mine: steps, each of a few numbers and what they settle.

The solver counts the view first, which says what can be proved. The search then starts again from
the bare view. It takes steps of size 1 until none is left, then those of size 2 as well, and only
then a larger one. Knowing more never spoils a step, so if this search needs a step of some
size, so does every proof. Last, the steps that did not help are dropped.

Read trials.pxi first, then quick_steps.pxi, hard_steps.pxi and pruning.pxi.
"""

cimport numpy as cnp
from libc.string cimport memset

from fastsweep._model.cell cimport Cell, parse_cell
from fastsweep._model.kernel cimport read_position
from fastsweep._model.prior cimport Prior
from fastsweep._model.view cimport EXPLODED, FLAG, HIDDEN, SHOWN_MINE
from fastsweep._solver.kernel cimport (
    COUNTED, MINED, SAFE, TOO_HARD, UNKNOWN, Workspace, borrow, cell_tuple, deduce, give_back,
    spend, square_of,
)

cdef enum:
    BUDGETS = 4         # all the counts for one proof may take so many times the budget of one
    OBJECT_STEPS = 256  # the work of making a Python object


def prove(view, mines, cell, budget):
    """Return the cell, whether it is a mine, and the fields of each step; or None."""
    cdef Prior prior
    cdef cnp.ndarray cells = read_position(view, mines, &prior)
    cdef Cell target
    if cell is not None:
        parse_cell(cell, cells.shape[0], cells.shape[1], &target)
    cdef Workspace workspace = borrow(cells.shape[0], cells.shape[1], prior, budget)
    cdef Prover it = Prover(workspace)
    if cell is not None:
        it.target = square_of(it.position, target)
    with nogil:
        workspace.loader.scan(<int8_t*>cells.data, False)
        workspace.loader.load()
        deduce(it.position)
        search(it)
    result = kept_steps(it) if it.reached else None
    give_back(workspace)
    return result


cdef int search(Prover it) except -1 nogil:
    """One or two numbers need no count, so they may prove a cell of a view that is too hard."""
    cdef int status = it.counter.count()
    it.counted = status == COUNTED
    if it.counted:
        it.counter.mark_certain()
        if it.position.squares[it.target or first_safe(it)].state not in (SAFE, MINED):
            return 0
    elif status != TOO_HARD:
        with gil:
            it.counter.require(status)
    begin(it)
    if it.target and time_of(it, it.target) == GIVEN:
        return 0
    offer_all(it, False)
    take_quick_steps(it, False)
    if not it.reached:
        offer_all(it, True)
        take_quick_steps(it, True)
    if not it.reached and not it.counted:
        with gil:
            it.counter.require(status)
    while not it.reached:
        take_hard_step(it)
        offer_changed(it, True)
        take_quick_steps(it, True)
    return prune(it)


cdef int begin(Prover it) except -1 nogil:
    """Start from only what the view shows."""
    cdef int square, seen
    memset(it.verdicts, FAR, it.position.area)
    memset(it.position.numbers, 0, it.position.blocks * sizeof(it.position.numbers[0]))
    it.last_work = it.position.work + BUDGETS * it.counter.budget
    # The trials choose their own totals, so they count as if there were one.
    it.has_total, it.position.density = not it.position.density, 0
    it.left.mines = it.position.total_mines
    for square in range(it.position.area):
        seen = it.seen[square]
        if seen >= 0:
            it.marks[square] = LIVE
        elif seen == HIDDEN or seen == FLAG:
            it.stamps[square] = stamp_for(NEVER, UNKNOWN)
            it.left.safes += 1
        elif seen == SHOWN_MINE or seen == EXPLODED:
            it.stamps[square] = stamp_for(GIVEN, MINED)
            it.left.mines -= 1
        spend(it.position, 1)
    it.left.safes -= it.left.mines
    return 0


cdef tuple kept_steps(Prover it):
    """The kept steps, with their numbers and cells in reading order."""
    cdef dict steps = {}
    cdef const Step* step
    cdef int time, square, i
    for time in range(GIVEN + 1, it.now):
        step = it.steps + time
        if step.kept:
            numbers = [
                cell_tuple(it.position, it.numbers.at[step.first_number + i])
                for i in range(step.numbers)
            ]
            numbers.sort()
            steps[time] = numbers, [], [], step.counts
        spend(it.position, OBJECT_STEPS)
    for square in range(it.position.area):
        time = time_of(it, square)
        if GIVEN < time < NEVER:
            _, safe, mines, _ = steps[time]
            cells = mines if fact_of(it, square) == MINED else safe
            (<list>cells).append(cell_tuple(it.position, square))
            spend(it.position, OBJECT_STEPS)
    return cell_tuple(it.position, it.reached), fact_of(it, it.reached) == MINED, [
        (tuple(numbers), tuple(safe), tuple(mines), counts)
        for numbers, safe, mines, counts in steps.values()
    ]
