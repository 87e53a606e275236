"""Measures a guess: at a glance, and by counting again for each number that it may show."""

from libc.math cimport sqrt

from fastsweep._core.bits cimport lowest, size, without_lowest, word
from fastsweep._solver.kernel cimport (
    COUNTED, NO_SQUARE, OPEN, ROOT, SAFE, Box, Constraint, box_at, is_unseen, touches,
)
from fastsweep._solver.weight cimport ratio

cdef Features NO_FEATURES  # all 0

FEATURE_NAMES = tuple(<dict>NO_FEATURES)
GLANCE_COUNT = glance_count()

cdef enum:
    POCKET_CELLS = 8
    MOST_FOUND_MINES = 4

# The cost of a next click is its risk, this for each free neighbour, and 1 less if it is safe.
cdef double FREE_NEIGHBOUR_COST = 0.015
cdef double NO_CLICK_COST = 2  # more than any


cdef int read_weights(dict by_name, Features* weights) except -1:
    cdef int i
    for i in range(feature_count()):
        as_array(weights)[i] = by_name[FEATURE_NAMES[i]]
    return 0


cdef double score(const Features* features, const Features* weights, int n) noexcept nogil:
    """An estimate of the logarithm of the chance to win, less a term that all options share."""
    cdef double odds = features.risk / (2 - features.risk)
    cdef double total = -2 * odds * (1 + odds * odds / 3)  # a series for log(1 - risk)
    cdef int i
    for i in range(n):
        total += as_array(features)[i] * as_array(weights)[i]
    return total


cdef void glance(Survey survey, int square, Features* features) noexcept nogil:
    """Fill in the features that need no further count, and set the others to 0."""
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
    cdef double doomed = note.in_pair + note.in_block + note.in_wall
    cdef double scale = (min(doomed, note.risk) / doomed if doomed else 0) / safety
    features[0] = NO_FEATURES
    features.risk = note.risk
    features.in_pair = note.in_pair * scale
    features.in_block = note.in_block * scale
    features.in_wall = note.in_wall * scale
    features.free = note.free
    features.free_neighbours = free / 8.0
    features.neighbours = size(around) / 8.0
    features.all_safe = all_safe
    features.free_safe = free_safe
    features.edge = rim > 0
    features.corner = rim > 1
    features.pocket = note.region <= POCKET_CELLS
    features.smallness = 1.0 / note.region
    features.covers = not note.free and covers_a_number(survey, square)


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


cdef int look_ahead(Counter counter, int square, Wide layouts, const Features* weights,
                    Features* features, Outcome* outcomes) except -1 nogil:
    """Add the look-ahead features, and list the numbers that the square may show.

    The position has `layouts` layouts. Return the number of outcomes, at most NUMBERS.
    """
    cdef int marked = counter.position.marked, n = 0, mines, i
    cdef int most = size(counter.position.squares[square].around)
    cdef Features own
    cdef int start = glance_count(), stop = &own.information - as_array(&own)  # from `describe`
    cdef double safety = 0
    cdef Outcome* outcome
    counter.position.mark(square, SAFE)
    if counter.prepare(square) == COUNTED:
        for mines in range(most + 1):
            if counter.weigh(mines) != COUNTED:
                continue
            outcome = outcomes + n
            n += 1
            outcome.mines, outcome.chance, outcome.worth = mines, ratio(counter.layouts, layouts), 0
            safety += outcome.chance
            describe(counter, outcome, &own)
            for i in range(start, stop):
                as_array(features)[i] += outcome.chance * as_array(&own)[i]
                outcome.worth += as_array(weights)[i] * as_array(&own)[i]
    counter.position.undo(marked)
    if not safety:
        return 0
    features.risk = 1 - safety
    for i in range(start, stop):
        as_array(features)[i] /= safety
    for i in range(n):
        features.information += outcomes[i].chance / safety * (1 - outcomes[i].chance / safety)
    return n


cdef void describe(Counter counter, Outcome* outcome, Features* features) noexcept nogil:
    """The features of the position just counted."""
    cdef double least = 1, second = 1, doubt = 0, dead_doubt = 0, any_least = 1, spread
    cdef double cost
    cdef int safe = 0, mines = 0, reach = 8, i, j, free
    cdef const Box* box
    outcome.next, outcome.cost = [NO_SQUARE, NO_SQUARE], [NO_CLICK_COST, NO_CLICK_COST]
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
            if is_unseen(counter.position, box.squares[j]):
                continue
            free = free_neighbours(counter, box.squares[j])
            if not free and is_dead(counter, box, box.squares[j]):
                dead_doubt += spread
                continue
            cost = box.risk + FREE_NEIGHBOUR_COST * free - (box.risk == 0)
            if comes_before(outcome, 0, cost, box.squares[j]):
                outcome.next[1], outcome.cost[1] = outcome.next[0], outcome.cost[0]
                outcome.next[0], outcome.cost[0] = box.squares[j], cost
            elif comes_before(outcome, 1, cost, box.squares[j]):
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
    features.stuck = stuck
    features.stuck_risk = stuck * least
    features.stuck_second = stuck * second
    features.stuck_early = stuck * counter.position.unknown / <double>(
        counter.position.rows * counter.position.cols
    )
    features.stuck_density = stuck * (counter.free_risk if counter.free_cells else least)
    features.one_safe = safe == 1
    features.two_safe = safe == 2
    features.few_safe = safe == 3 or safe == 4
    features.few_risk = least / safe if safe else 0
    features.reach = reach / (8.0 * safe) if safe else 0
    features.found_mines = min(mines, <int>MOST_FOUND_MINES) / <double>MOST_FOUND_MINES
    features.doubt = doubt + counter.free_cells * counter.free_risk * (1 - counter.free_risk)
    features.dead_doubt = dead_doubt
    features.density = sqrt(counter.position.unknown) * counter.free_risk


cdef inline bint comes_before(const Outcome* outcome, int place, double cost,
                              int square) noexcept nogil:
    """Among next clicks of equal cost, the first in reading order is taken."""
    return not is_clearly_less(outcome.cost[place], cost) and (
        square < outcome.next[place] or is_clearly_less(cost, outcome.cost[place])
    )


cdef inline int free_neighbours(Counter counter, int square) noexcept nogil:
    cdef word rest = counter.position.squares[square].around
    cdef int free = 0
    while rest:
        free += counter.frontier.branch_of[square + counter.position.steps[lowest(rest)]] == ROOT
        rest = without_lowest(rest)
    return free


cdef bint is_dead(Counter counter, const Box* own, int square) noexcept nogil:
    """A quick test that a square with no free neighbour can show only one number.

    That holds if each box round it has a fixed number of mines and lies wholly beside it, or if
    it and its unknown neighbours are exactly the unknown cells of some number.
    """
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
