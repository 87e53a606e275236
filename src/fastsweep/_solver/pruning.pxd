# Drops the steps that a proof can do without.
#
# The steps are judged from the last to the first. A step's cells are made unknown, and the kept
# steps that this touches are tried again, in order. They may settle such a cell themselves, or lose
# cells of their own, which touches more steps. If the target is still settled, the step goes; if
# not, the changes are taken back. Knowing less never helps, so a step that was kept stays needed.
# For the same reason a test ends as soon as a kept step has lost all that it was taken for.

from libc.stdint cimport int32_t, int64_t

from fastsweep._core.runtime cimport room, zeroed
from fastsweep._solver.heap cimport pop, push
from fastsweep._solver.position cimport NO_SQUARE, UNKNOWN, VISIT_STEPS, spend
from fastsweep._solver.prover cimport GIVEN, NEVER, Prover, Step, Use
from fastsweep._solver.trials cimport (
    FAR, add_to, append, fact_of, settles, stamp_for, time_of,
)

cdef enum:
    NO_USE = 0


cdef inline int prune(Prover it) except -1 nogil:
    cdef int time, i
    cdef Step* step
    it.first_use = <int32_t*>zeroed(it.position.area, sizeof(int32_t))
    for time in range(it.now - 1, GIVEN, -1):
        it.heap.count = it.changes.count = 0
        if can_drop(it, time):
            continue
        for i in range(it.changes.count - 2, -1, -2):
            set_time(it, it.changes.at[i], it.changes.at[i + 1])
        step = it.steps + time
        step.kept = True
        for i in range(step.numbers):
            add_use(it, it.numbers.at[step.first_number + i], time)
        if step.counts:
            add_use(it, NO_SQUARE, time)
    return 0


cdef inline int add_use(Prover it, int number, int time) except -1 nogil:
    it.use_count += 1
    it.uses = <Use*>room(&it.use_buffer, it.use_count + 1, sizeof(Use))
    it.uses[it.use_count] = Use(time, it.first_use[number])
    it.first_use[number] = it.use_count
    return 0


cdef inline bint can_drop(Prover it, int time) except -1 nogil:
    cdef const Step* step = it.steps + time
    cdef int64_t key
    cdef int i
    for i in range(step.first_cell, step.first_cell + step.cells):
        forget(it, it.trail.at[i])
    while it.heap.count:
        key = pop(&it.heap)
        if key >> 1 > time:
            time = key >> 1
            if not (stands_from_afar(it, time) if key & 1 else stands(it, time)):
                return False
    return time_of(it, it.reached) != NEVER


cdef inline int forget(Prover it, int square) except -1 nogil:
    """Make a square unknown, and put the kept steps that it touches on the heap. A key is twice
    the step's time, and 1 more if only the mine count connects them."""
    cdef int d
    change_time(it, square, NEVER)
    for d in range(8):
        wake(it, square + it.position.steps[d], 0)
    wake(it, NO_SQUARE, 1)
    return spend(it.position, VISIT_STEPS)


cdef inline int wake(Prover it, int number, int afar) except -1 nogil:
    cdef int use = it.first_use[number]
    while use != NO_USE:
        push(&it.heap, 2 * <int64_t>it.uses[use].step + afar)
        use = it.uses[use].next
    return 0


cdef inline int change_time(Prover it, int square, int time) except -1 nogil:
    append(&it.changes, square)
    append(&it.changes, time_of(it, square))
    set_time(it, square, time)
    return 0


cdef inline void set_time(Prover it, int square, int time) noexcept nogil:
    """Also mend what the steps have counted."""
    cdef int before = time_of(it, square), use = it.first_use[<int>NO_SQUARE], counting
    it.stamps[square] = stamp_for(time, fact_of(it, square))
    if before != NEVER:
        it.steps[before].held -= 1
    if time != NEVER:
        it.steps[time].held += 1
    while use != NO_USE:
        counting, use = it.uses[use].step, it.uses[use].next
        add_to(
            &it.steps[counting].left, fact_of(it, square), (time >= counting) - (before >= counting)
        )


cdef inline bint stands(Prover it, int time) except -1 nogil:
    """Try a kept step again, and give it the cells that it now settles."""
    cdef Step* step = it.steps + time
    cdef int i, square, beside = 0
    settles(
        it, it.numbers.at + step.first_number, step.numbers, &step.left if step.counts else NULL,
        time,
    )
    for i in range(it.beside.count):
        square = it.beside.at[i]
        if it.verdicts[square] != UNKNOWN:
            change_time(it, square, time)
            beside += 1
        elif time_of(it, square) == time:
            forget(it, square)
    if it.elsewhere != UNKNOWN:
        for i in range(0, it.changes.count, 2):
            square = it.changes.at[i]
            if time_of(it, square) > time and it.verdicts[square] == FAR:
                change_time(it, square, time)
    elif step.held > beside:
        return False  # it has lost the rest of the board
    for i in range(step.first_cell, step.first_cell + step.cells):
        if time_of(it, it.trail.at[i]) == time:
            return True
    return False


cdef inline bint stands_from_afar(Prover it, int time) except -1 nogil:
    """The same, where nothing has changed beside its numbers. To the mine count all far mines are
    alike, and so are all far safe cells, so one failure spares a trial for each of the others."""
    cdef Step* step = it.steps + time
    cdef int i, facts = 0, changes = it.changes.count
    for i in range(0, changes, 2):
        if it.changes.at[i + 1] < time <= time_of(it, it.changes.at[i]):
            facts |= 1 << fact_of(it, it.changes.at[i])
    if facts & step.vital:
        return False
    if stands(it, time):
        return True
    if changes == 2:
        step.vital |= facts
    return False
