"""Measures a guess: at a glance, and by counting again for each number that it may show."""

from libc.math cimport sqrt

from fastsweep._core.bits cimport lowest, size, without_lowest, word
from fastsweep._player.survey cimport Note, sides_on_rim
from fastsweep._solver.frontier cimport Box, Constraint, box_at
from fastsweep._solver.graph cimport COUNTED
from fastsweep._solver.position cimport OPEN, SAFE, touches
from fastsweep._solver.weight cimport ratio


cdef double score(const double* features, const double* weights, int n) noexcept nogil:
    """The logarithm of the chance to win, but for a term that all the options share."""
    cdef double odds = features[RISK] / (2 - features[RISK])
    cdef double total = -2 * odds * (1 + odds * odds / 3)  # the logarithm of the safety, nearly
    cdef int i
    for i in range(n):
        total += features[i] * weights[i]
    return total


cdef void glance(Survey survey, int square, double* features) noexcept nogil:
    cdef const Note* note = survey.notes + square
    cdef const Note* other
    cdef word around = survey.position.squares[square].around, rest = around
    cdef double safety = 1 - note.risk, all_safe = 1, free_safe = 1
    cdef int free = 0, rim = sides_on_rim(survey.position, square)
    while rest:
        other = note + survey.position.steps[lowest(rest)]
        rest = without_lowest(rest)
        all_safe *= 1 - other.risk
        free_safe *= 1 - other.risk * other.free
        free += other.free
    # The same layout may be in several would-be 50/50s, but it is only lost once.
    cdef double tossups = note.in_pair + note.in_block + note.in_wall
    cdef double scale = (min(tossups, note.risk) / tossups if tossups else 0) / safety
    features[RISK] = note.risk
    features[IN_PAIR] = note.in_pair * scale
    features[IN_BLOCK] = note.in_block * scale
    features[IN_WALL] = note.in_wall * scale
    features[FREE] = note.free
    features[FREE_NEIGHBOURS] = free / 8.0
    features[NEIGHBOURS] = size(around) / 8.0
    features[ALL_SAFE] = all_safe
    features[FREE_SAFE] = free_safe
    features[EDGE] = rim > 0
    features[CORNER] = rim > 1
    features[POCKET] = note.region <= 8
    features[SMALLNESS] = 1.0 / note.region
    features[COVERS] = not note.free and covers_a_number(survey, square)


cdef bint covers_a_number(Survey survey, int square) noexcept nogil:
    cdef int d, number, other
    cdef word rest
    for d in range(8):
        number = square + survey.position.steps[d]
        if survey.position.squares[number].state != OPEN:
            continue
        rest = survey.position.squares[number].around
        while rest:
            other = number + survey.position.steps[lowest(rest)]
            if other != square and not touches(survey.position, square, other):
                break
            rest = without_lowest(rest)
        if not rest:
            return True
    return False


cdef int look_ahead(Counter counter, int square, Wide layouts, const double* weights,
                    double* features, Outcome* outcomes) except -1 nogil:
    """Fill in the features of the second kind, and list the numbers that the square may show.

    The position has `layouts` layouts. Return the number of outcomes, at most 9.
    """
    cdef int marked = counter.position.marked, n = 0, mines, i
    cdef int most = size(counter.position.squares[square].around)
    cdef double own[FEATURES]
    cdef double safety = 0
    cdef Outcome* outcome
    for i in range(GLANCE, FEATURES):
        features[i] = 0
    counter.position.mark(square, SAFE)
    if counter.prepare(square) == COUNTED:
        for mines in range(most + 1):
            if counter.weigh(mines) != COUNTED:
                continue
            outcome = outcomes + n
            n += 1
            outcome.mines, outcome.chance, outcome.worth = mines, ratio(counter.layouts, layouts), 0
            safety += outcome.chance
            describe(counter, outcome, own)
            for i in range(GLANCE, INFORMATION):
                features[i] += outcome.chance * own[i]
                outcome.worth += weights[i] * own[i]
    counter.position.undo(marked)
    if not safety:
        return 0
    features[RISK] = 1 - safety
    for i in range(GLANCE, INFORMATION):
        features[i] /= safety
    for i in range(n):
        features[INFORMATION] += outcomes[i].chance / safety * (1 - outcomes[i].chance / safety)
    return n


cdef void describe(Counter counter, Outcome* outcome, double* features) noexcept nogil:
    """The features of the position just counted."""
    cdef double least = 1, second = 1, doubt = 0, dead_doubt = 0, any_least = 1, spread
    cdef double cost
    cdef int safe = 0, mines = 0, reach = 8, i, j, free
    cdef const Box* box
    outcome.next, outcome.cost = [0, 0], [2, 2]
    if counter.free_cells and counter.free_risk == 0:
        safe, reach = counter.free_cells, 0
    elif counter.free_cells and counter.free_risk < 1:
        least = any_least = counter.free_risk
        second = least if counter.free_cells > 1 else 1
    for i in range(counter.frontier.box_count):
        box = counter.frontier.boxes + i
        if box.risk == 1:
            mines += box.size
            continue
        spread = box.risk * (1 - box.risk)
        doubt += spread * box.size
        if box.risk:
            any_least = min(any_least, box.risk)
        for j in range(box.size):
            free = free_neighbours(counter, box.squares[j])
            if not free and is_dead(counter, box, box.squares[j]):
                dead_doubt += spread
                continue
            cost = box.risk + 0.015 * free - (box.risk == 0)
            if cost < outcome.cost[0]:
                outcome.next[1], outcome.cost[1] = outcome.next[0], outcome.cost[0]
                outcome.next[0], outcome.cost[0] = box.squares[j], cost
            elif cost < outcome.cost[1]:
                outcome.next[1], outcome.cost[1] = box.squares[j], cost
            if box.risk == 0:
                safe += 1
                reach = min(reach, free)
            elif box.risk < second:
                least, second = min(least, box.risk), max(least, box.risk)
    if least == 1:
        least = 0 if any_least == 1 else any_least
    if second == 1:
        second = least

    cdef bint stuck = safe == 0 and any_least < 1
    outcome.safe, outcome.free_risk = safe, counter.free_risk if counter.free_cells else 1
    features[STUCK] = stuck
    features[STUCK_RISK] = stuck * least
    features[STUCK_SECOND] = stuck * second
    features[STUCK_EARLY] = stuck * counter.position.unknown / <double>(
        counter.position.rows * counter.position.cols
    )
    features[STUCK_DENSITY] = stuck * (counter.free_risk if counter.free_cells else least)
    features[ONE_SAFE] = safe == 1
    features[TWO_SAFE] = safe == 2
    features[FEW_SAFE] = safe == 3 or safe == 4
    features[FEW_RISK] = least / safe if safe else 0
    features[REACH] = reach / (8.0 * safe) if safe else 0
    features[FOUND_MINES] = min(mines, 4) / 4.0
    features[DOUBT] = doubt + counter.free_cells * counter.free_risk * (1 - counter.free_risk)
    features[DEAD_DOUBT] = dead_doubt
    features[DENSITY] = sqrt(counter.position.unknown) * counter.free_risk


cdef inline int free_neighbours(Counter counter, int square) noexcept nogil:
    cdef word rest = counter.position.squares[square].around
    cdef int free = 0
    while rest:
        free += not counter.frontier.branch_of[square + counter.position.steps[lowest(rest)]]
        rest = without_lowest(rest)
    return free


cdef bint is_dead(Counter counter, const Box* own, int square) noexcept nogil:
    """Whether a square with no free neighbour is plainly sure to show one number: each box round
    it has a fixed count and lies wholly in its sight, or it sees what some number does."""
    cdef word around = counter.position.squares[square].around, rest = around
    cdef const Box* box
    cdef bint fixed = True
    cdef int i
    while rest and fixed:
        box = box_at(counter.frontier, square + counter.position.steps[lowest(rest)])
        rest = without_lowest(rest)
        if 0 < box.risk < 1:
            fixed = not without_lowest(box.counts) and is_in_sight(counter, box, square)
    if fixed:
        return True
    cdef const Constraint* constraint
    cdef int j, cells = size(around) + 1
    for i in range(own.constraint_count):
        constraint = counter.frontier.constraints + own.constraints[i]
        if constraint.cells == cells:
            for j in range(constraint.box_count):
                if not is_in_sight(counter, counter.frontier.boxes + constraint.boxes[j], square):
                    break
            else:
                return True
    return False


cdef inline bint is_in_sight(Counter counter, const Box* box, int square) noexcept nogil:
    cdef int i
    for i in range(box.size):
        if box.squares[i] != square and not touches(counter.position, square, box.squares[i]):
            return False
    return True
