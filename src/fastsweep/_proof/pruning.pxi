"""Drops the steps that a proof can do without.

The steps are judged from the last to the first. A step's cells are made unknown, and the kept
steps that this touches are tried again, in order. They may settle such a cell themselves, or lose
cells of their own, which touches more steps. If the target is still settled, the step goes; if
not, the changes are taken back. Knowing less never helps, so a step that was kept stays needed.
For the same reason a test fails as soon as a kept step settles none of its original cells.
"""

from libc.stdint cimport int32_t, int64_t

from fastsweep._core.runtime cimport room, zeroed
from fastsweep._solver.kernel cimport NO_SQUARE, UNKNOWN, VISIT_STEPS, spend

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
    """Drop a step, and say whether the proof still holds.

    A step that uses the mine count rests on every mine of the board, and a trial for each would be
    slow. But such a step cannot tell apart the *far* mines, those beside none of the later numbers,
    nor the far safe cells. So once losing a single far mine, or far safe cell, breaks the proof,
    `vital` records that, and the others need no trial.
    """
    cdef const Step* step = it.steps + time
    cdef Step* suspect = NULL
    cdef int64_t key
    cdef int i, lost, far, blamed = 0
    cdef bint sound = True
    for i in range(step.first_cell, step.first_cell + step.cells):
        forget(it, it.trail.at[i])
    while sound and it.heap.count:
        key = pop(&it.heap)
        if key >> 1 <= time:
            continue
        time = key >> 1
        if key & 1:
            lost = losses(it, time, &far)
            if not lost:
                continue
            if far & it.steps[time].vital:
                return False
            if lost == 1:
                suspect, blamed = it.steps + time, far
        sound = still_holds(it, time)
    sound &= time_of(it, it.reached) != NEVER
    if suspect and not sound:
        suspect.vital |= blamed
    return sound


cdef inline int losses(Prover it, int time, int* far) noexcept nogil:
    """How many cells that were known at this time no longer are. `far` gets a bit for the fact of
    each one that is beside no number used from then on."""
    cdef int i, square, lost = 0
    far[0] = 0
    for i in range(0, it.changes.count, 2):
        square = it.changes.at[i]
        if it.changes.at[i + 1] < time <= time_of(it, square):
            lost += 1
            far[0] |= (last_use_near(it, square) < time) << fact_of(it, square)
    return lost


cdef inline int last_use_near(Prover it, int square) noexcept nogil:
    cdef int d, use, last = GIVEN
    for d in range(8):
        use = it.first_use[square + it.position.steps[d]]
        while use != NO_USE:
            last, use = max(last, it.uses[use].step), it.uses[use].next
    return last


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
    """Change when a square is settled, and update the steps' `held` and `left` to match."""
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


cdef inline bint still_holds(Prover it, int time) except -1 nogil:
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
        return False  # it no longer settles the cells away from its numbers
    for i in range(step.first_cell, step.first_cell + step.cells):
        if time_of(it, it.trail.at[i]) == time:
            return True
    return False
