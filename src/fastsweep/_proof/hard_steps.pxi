"""A step of size 3 or more, for when no smaller one is left.

While the budget of trials lasts, every step of size 3 is tried, then every one of size 4, up to 6.
Failing that, it starts from a set of numbers that is enough, and drops them until all are needed.
"""

from libc.stdint cimport int32_t, int64_t
from libc.string cimport memmove

from fastsweep._core.runtime cimport ensure
from fastsweep._solver.kernel cimport NO_SQUARE, SAFE, UNKNOWN, VISIT_STEPS, is_unseen, spend

cdef enum:
    TRIALS = 1 << 14  # for one proof
    BLOCKS_A_TRIAL = 1 << 12
    LARGEST_TRIED = 6

    # In `marks`.
    POOLED = 2
    CANDIDATE = 4


cdef inline int take_hard_step(Prover it) except -1 nogil:
    """The count must have shown that the target is certain, so that there is such a step."""
    cdef bint counts = choose(it)
    cdef int n = it.chosen.count
    use_trials(it, 1 + it.pool.count // 8)  # for listing them
    settles(it, it.chosen.at, n, &it.left if counts else NULL, it.now)
    return take_step(it, it.chosen.at, n, counts, n + it.now * counts)


cdef inline bint choose(Prover it) except -1 nogil:
    """Choose the numbers of a step, and say whether it uses the mine count. It may settle anything
    while trials are left. After that it goes straight for the target, and is the last."""
    cdef int wanted = NO_SQUARE if it.trials_left else it.target or first_safe(it)
    cdef int size, joined = fill_pool(it, wanted or it.target)
    cdef bint counts = it.has_total and count_matters(it.left, sum_of(it, &it.pool))
    for size in range(3, LARGEST_TRIED + 1):
        if find_joined(it, size, it.pool.count if counts else joined):
            return False
        it.chosen.count = 0
        if counts and find_counted(it, size - 1, 0):
            return True
    if shrink(it, joined, NULL, wanted):
        return False
    if not pack(it, wanted):
        shrink(it, it.pool.count, &it.left, wanted)
    return not is_enough(it, it.chosen.count, NULL, wanted)


cdef inline void use_trials(Prover it, int trials) noexcept nogil:
    """Charge for some trials. Each costs more on a very large board, which the counter scans."""
    cdef int64_t cost = trials * <int64_t>(1 + it.position.blocks // BLOCKS_A_TRIAL)
    it.trials_left -= min(cost, it.trials_left)


cdef inline int first_safe(Prover it) noexcept nogil:
    """The first hidden square that the count found safe, or NO_SQUARE."""
    cdef int square
    for square in range(it.position.area):
        if it.position.squares[square].state == SAFE and not is_unseen(it.position, square):
            return square
    return NO_SQUARE


cdef inline bint is_unproved(Prover it, int square) noexcept nogil:
    """Whether a square is certain, and yet no step has settled it."""
    return time_of(it, square) == NEVER and it.position.squares[square].state != UNKNOWN


cdef inline Tally sum_of(Prover it, const Squares* numbers) noexcept nogil:
    cdef Tally wanted = Tally(0, 0)
    cdef Demand demand
    cdef int i
    for i in range(numbers.count):
        demand = demand_of(it, numbers.at[i], it.now)
        wanted = Tally(wanted.mines + demand.mines, wanted.safes + demand.safes)
    return wanted


cdef inline int add_beside(Prover it, int square, Squares* numbers, int mark) except -1 nogil:
    """Add the live numbers round a square to a list, whose members have `mark`."""
    cdef int d, number
    for d in range(8):
        number = square + it.position.steps[d]
        if it.marks[number] & (LIVE | mark) == LIVE:
            it.marks[number] |= mark
            append(numbers, number)
    return spend(it.position, VISIT_STEPS)


cdef inline int add_joined(Prover it, int number, Squares* numbers, int mark) except -1 nogil:
    """The same for the numbers that share an unknown cell with this one."""
    cdef int d
    for d in range(8):
        if time_of(it, number + it.position.steps[d]) == NEVER:
            add_beside(it, number + it.position.steps[d], numbers, mark)
    return 0


cdef inline void cut(Prover it, Squares* squares, int count, int mark) noexcept nogil:
    """Keep only so many of a list, and take its mark off the others."""
    while squares.count > count:
        squares.count -= 1
        it.marks[squares.at[squares.count]] &= ~mark


cdef inline int fill_pool(Prover it, int centre) except -1 nogil:
    """List the live numbers. First come those that are joined to `centre`, or without one to any
    unproved square. Return how many those are."""
    cdef int square, joined
    cut(it, &it.pool, 0, POOLED)
    for square in range(it.position.area):
        if is_unproved(it, square) and centre in (square, NO_SQUARE):
            pool_joined_to(it, square)
    joined = it.pool.count
    for square in range(it.position.area):
        if it.marks[square] & (LIVE | POOLED) == LIVE:
            it.marks[square] |= POOLED
            append(&it.pool, square)
    spend(it.position, 2 * <int64_t>it.position.area)
    return joined


cdef inline int pool_joined_to(Prover it, int square) except -1 nogil:
    """Add the numbers that are joined to a square, the nearest first."""
    cdef int i = it.pool.count
    add_beside(it, square, &it.pool, POOLED)
    while i < it.pool.count:
        add_joined(it, it.pool.at[i], &it.pool, POOLED)
        i += 1
    return 0


cdef inline bint find_joined(Prover it, int size, int roots) except -1 nogil:
    """Look for so many numbers that are a step without the mine count.

    They are joined by shared cells, and one of them is beside an unproved square. That one is
    looked for among the first `roots` of the pool.
    """
    cdef int i, d, number
    cdef bint found = False, unproved
    for i in range(roots):
        if found or not it.trials_left:
            break
        number, unproved = it.pool.at[i], False
        for d in range(8):
            unproved |= is_unproved(it, number + it.position.steps[d])
        if unproved:
            it.marks[number] |= CANDIDATE
            append(&it.candidates, number)
            it.chosen.count = 0
            found = grow(it, size, it.candidates.count - 1)
    cut(it, &it.candidates, 0, CANDIDATE)
    return found


cdef inline bint grow(Prover it, int size, int start) except -1 nogil:
    """Add a candidate from `start` on to the chosen numbers, in every way. Those that were passed
    over stay on the list, and so are not added again: each joined set comes once."""
    cdef int i, stop = it.candidates.count
    if it.chosen.count == size:
        use_trials(it, 1)
        return settles(it, it.chosen.at, size, NULL, it.now)
    for i in range(start, stop):
        if not it.trials_left:
            break
        append(&it.chosen, it.candidates.at[i])
        if it.chosen.count < size:
            add_joined(it, it.candidates.at[i], &it.candidates, CANDIDATE)
        if grow(it, size, i + 1):
            return True
        cut(it, &it.candidates, stop, CANDIDATE)
        it.chosen.count -= 1
    return False


cdef inline bint find_counted(Prover it, int size, int start) except -1 nogil:
    """Add numbers of the pool from `start` on, in every way, for a step with the mine count."""
    cdef int i
    if it.chosen.count == size:
        use_trials(it, 1)
        return count_matters(it.left, sum_of(it, &it.chosen)) and settles(
            it, it.chosen.at, size, &it.left, it.now
        )
    if min(it.left.mines, it.left.safes) > 7 * size:
        return False
    for i in range(start, it.pool.count - (size - it.chosen.count - 1)):
        if not it.trials_left:
            break
        append(&it.chosen, it.pool.at[i])
        if find_counted(it, size, i + 1):
            return True
        it.chosen.count -= 1
    return False


cdef inline bint is_enough(Prover it, int n, const Tally* left, int wanted) except -1 nogil:
    """Whether the first n chosen numbers settle `wanted`, or without one anything."""
    if n + (left != NULL) < 3:
        return False
    use_trials(it, 1)
    if not settles(it, it.chosen.at, n, left, it.now):
        return False
    return wanted == NO_SQUARE or verdict_on(it, wanted) != UNKNOWN


cdef inline bint shrink(Prover it, int most, const Tally* left, int wanted) except -1 nogil:
    """Choose a minimal set among the first `most` of the pool. False if even all are too few.

    The set doubles until it is enough, which keeps the trials small where the nearest numbers will
    do. Then numbers are dropped from the far end, more at a time while that works. One that cannot
    be dropped moves to the front.
    """
    cdef int i, last, needed = 0, lot = 1
    it.chosen.count = 0
    while not is_enough(it, it.chosen.count, left, wanted):
        if it.chosen.count == most:
            ensure(left == NULL)
            return False
        for i in range(it.chosen.count, min(2 * it.chosen.count + 4, most)):
            append(&it.chosen, it.pool.at[i])
    while needed < it.chosen.count:
        lot = min(lot, it.chosen.count - needed)
        if is_enough(it, it.chosen.count - lot, left, wanted):
            it.chosen.count, lot = it.chosen.count - lot, 2 * lot
        elif lot > 1:
            lot //= 2
        else:
            last = it.chosen.at[it.chosen.count - 1]
            memmove(it.chosen.at + 1, it.chosen.at, (it.chosen.count - 1) * sizeof(int32_t))
            it.chosen.at[0], needed = last, needed + 1
    return True


cdef inline bint pack(Prover it, int wanted) except -1 nogil:
    """Choose numbers that share no cell, in reading order, if they hold all the mines left or all
    the safe cells. Then all of them are needed, and a long frontier needs no trial for each."""
    cdef int number
    it.chosen.count = 0
    for number in range(it.position.area):
        if it.marks[number] & (LIVE | CANDIDATE) == LIVE:
            append(&it.chosen, number)
            add_joined(it, number, &it.candidates, CANDIDATE)
        spend(it.position, 1)
    cut(it, &it.candidates, 0, CANDIDATE)
    return count_matters(it.left, sum_of(it, &it.chosen)) and is_enough(
        it, it.chosen.count, &it.left, wanted
    )
