"""Tries a step: what some numbers settle, given the steps before some time. Also records it."""

from libc.stdint cimport int32_t, int64_t

from fastsweep._core.bits cimport size, word
from fastsweep._core.runtime cimport ensure, room
from fastsweep._solver.compass cimport frame_of, frame_place, moved_to
from fastsweep._solver.kernel cimport (
    COUNTED, MINED, NO_SQUARE, OPEN, OUTSIDE, SAFE, TOO_HARD, UNKNOWN, VISIT_STEPS, Box, Fact,
    Square, bit_of, block_of, is_unseen, spend, touches,
)

cdef enum:
    FAR = OUTSIDE  # in `verdicts`: beside none of the numbers tried
    MOST_COST = 1 << 24


# What a number says of its unknown neighbours.
cdef struct Demand:
    word around
    int mines, safes


cdef inline int append(Squares* squares, int square) except -1 nogil:
    squares.at = <int32_t*>room(&squares.buffer, squares.count + 1, sizeof(int32_t))
    squares.at[squares.count] = square
    squares.count += 1
    return 0


cdef inline int time_of(Prover it, int square) noexcept nogil:
    return it.stamps[square] >> 1


cdef inline Fact fact_of(Prover it, int square) noexcept nogil:
    """Of a square that some step has settled, even one that was dropped since."""
    return MINED if it.stamps[square] & 1 else SAFE


cdef inline int stamp_for(int time, Fact fact) noexcept nogil:
    return 2 * time + (fact == MINED)


cdef inline void add_to(Tally* tally, Fact fact, int change) noexcept nogil:
    if fact == MINED:
        tally.mines += change
    else:
        tally.safes += change


cdef inline Demand demand_of(Prover it, int number, int time) noexcept nogil:
    cdef int d, stamp, unknown, cells = 0, mines = it.seen[number]
    cdef word around = 0
    for d in range(8):
        stamp = it.stamps[number + it.position.steps[d]]
        unknown = stamp >= 2 * time
        around |= unknown << d
        cells += unknown
        mines -= stamp & ~unknown & 1
    return Demand(around, mines, cells - mines)


cdef inline Fact all_of(int mines, int safes) noexcept nogil:
    """What some cells are, if they are all alike."""
    if (mines == 0) == (safes == 0):
        return UNKNOWN
    return MINED if mines else SAFE


cdef inline Fact other_than(Fact fact) noexcept nogil:
    return MINED if fact == SAFE else SAFE if fact == MINED else UNKNOWN


cdef inline Fact compared(Demand a, Demand b, int down, int across) noexcept nogil:
    """By the rule of pairs.pxi, what the cells are that `a` has and `b` lacks. `b`'s own are the
    opposite. Where neither number settles anything alone, the two can settle nothing else."""
    cdef word of_a = frame_of(a.around)
    cdef word of_b = moved_to(frame_of(b.around), frame_place(down, across))
    cdef int shared = size(of_a & of_b)
    if of_a == of_b:
        return UNKNOWN
    if shared == b.mines + a.safes:
        return MINED
    return SAFE if shared == a.mines + b.safes else UNKNOWN


cdef inline bint settles(Prover it, const int32_t* numbers, int n, const Tally* left,
                         int time) except -1 nogil:
    """Try a step, and say whether it settles anything. `left` is the mine count, or NULL.

    Of several numbers, none settles anything alone: the search has taken such steps already, and
    pruning only takes knowledge away.
    """
    cdef int i, down, pitch = it.position.pitch
    cdef Demand a
    cdef Fact fact = UNKNOWN
    for i in range(it.beside.count):
        it.verdicts[it.beside.at[i]] = FAR
    it.beside.count, it.elsewhere = 0, UNKNOWN
    spend(it.position, VISIT_STEPS * (n + <int64_t>1))
    if n + (left != NULL) > 2:
        return counts_settle(it, numbers, n, left, time)
    a = demand_of(it, numbers[0], time) if n else Demand(0, 0, 0)
    if left:
        fact = it.elsewhere = all_of(left.mines - a.mines, left.safes - a.safes)
        if n:
            set_verdicts(it, numbers[0], time, UNKNOWN, NO_SQUARE)
    elif n == 1:
        fact = all_of(a.mines, a.safes)
        set_verdicts(it, numbers[0], time, fact, NO_SQUARE)
    else:
        down = (numbers[1] - numbers[0] + 2 * pitch + 2) // pitch - 2
        fact = compared(
            a, demand_of(it, numbers[1], time), down, numbers[1] - numbers[0] - down * pitch
        )
        set_verdicts(it, numbers[0], time, fact, numbers[1])
        set_verdicts(it, numbers[1], time, other_than(fact), numbers[0])
    return fact != UNKNOWN


cdef inline int set_verdicts(Prover it, int number, int time, Fact fact, int other) except -1 nogil:
    """Give a verdict on a number's unknown cells, but leave those of another number in doubt."""
    cdef int d, square
    for d in range(8):
        square = number + it.position.steps[d]
        if time_of(it, square) >= time and it.verdicts[square] == FAR:
            append(&it.beside, square)
            it.verdicts[square] = UNKNOWN if touches(it.position, square, other) else fact
    return 0


cdef inline bint count_matters(Tally left, Tally wanted) noexcept nogil:
    """Whether the mine count can add anything to numbers whose demands have this sum. If not, a
    mine and a safe cell are left over however the numbers are met."""
    return left.mines <= wanted.mines or left.safes <= wanted.safes


cdef inline bint counts_settle(Prover it, const int32_t* numbers, int n, const Tally* left,
                               int time) except -1 nogil:
    """`settles` for a larger step: count a position in which these are the only numbers."""
    cdef Tally wanted = Tally(0, 0)
    cdef Demand demand
    cdef word* shown = it.position.numbers
    cdef const Box* box
    cdef int i, j, status
    cdef bint found = False
    for i in range(n):
        demand = demand_of(it, numbers[i], time)
        it.position.squares[numbers[i]] = Square(demand.around, demand.mines, demand.safes, OPEN)
        shown[block_of(numbers[i])] |= bit_of(numbers[i])
        wanted = Tally(wanted.mines + demand.mines, wanted.safes + demand.safes)
    if left and count_matters(left[0], wanted):
        it.position.mines, it.position.unknown = left.mines, left.mines + left.safes
    else:  # the mine count must not matter: use the smallest that leaves slack
        it.position.mines, it.position.unknown = wanted.mines + 1, wanted.mines + wanted.safes + 2
    status = it.counter.count() if it.position.work < it.last_work else TOO_HARD
    if status != COUNTED:
        with gil:
            it.counter.require(status)
    for i in range(n):
        shown[block_of(numbers[i])] = 0
    for i in range(it.counter.frontier.box_count):
        box = it.counter.frontier.boxes + i
        found |= certainty(box.risk) != UNKNOWN
        for j in range(box.size):
            append(&it.beside, box.squares[j])
            it.verdicts[box.squares[j]] = certainty(box.risk)
    if it.counter.free_cells:
        it.elsewhere = certainty(it.counter.free_risk)
    return found or it.elsewhere != UNKNOWN


cdef inline Fact certainty(double risk) noexcept nogil:
    return SAFE if risk == 0 else MINED if risk == 1 else UNKNOWN


cdef inline Fact verdict_on(Prover it, int square) noexcept nogil:
    """What the last trial makes of a square that was unknown to it."""
    return it.elsewhere if it.verdicts[square] == FAR else <Fact>it.verdicts[square]


cdef inline int take_step(Prover it, const int32_t* numbers, int n, bint counts,
                          int cost) except -1 nogil:
    """Record the step that was last tried, with all that it settles."""
    cdef int i, first_cell = it.trail.count, mines = it.left.mines, safes = it.left.safes
    if it.elsewhere == UNKNOWN:
        for i in range(it.beside.count):
            settle_square(it, it.beside.at[i])
    else:
        for i in range(it.position.area):
            if time_of(it, i) == NEVER:
                settle_square(it, i)
            spend(it.position, 4)
    cdef int cells = it.trail.count - first_cell
    ensure(cells > 0)
    it.steps = <Step*>room(&it.step_buffer, it.now + 1, sizeof(Step))
    it.steps[it.now] = Step(
        it.numbers.count, n, first_cell, cells, counts, Tally(mines, safes),
        min(cost, <int>MOST_COST), cells, False, 0,
    )
    it.now += 1
    for i in range(n):
        append(&it.numbers, numbers[i])
    return 0


cdef inline int settle_square(Prover it, int square) except -1 nogil:
    cdef Fact fact = verdict_on(it, square)
    if fact == UNKNOWN:
        return 0
    it.stamps[square] = stamp_for(it.now, fact)
    add_to(&it.left, fact, -1)
    if square == it.target or (
        it.target == NO_SQUARE and fact == SAFE and not is_unseen(it.position, square)
    ):
        it.reached = min(square, it.reached or square)
    return append(&it.trail, square)
