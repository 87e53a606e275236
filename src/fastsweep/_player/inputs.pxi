"""The neural network's inputs for a guess."""

from libc.string cimport memset

import numpy as np

from fastsweep._core.bits cimport bit, east, lowest, west, without_lowest, word
from fastsweep._model.cell cimport Cell, parse_cell
from fastsweep._model.kernel cimport read_position
from fastsweep._model.prior cimport Prior
from fastsweep._solver.kernel cimport (
    MINED, NO_SQUARE, NUMBERS, UNKNOWN, Position, Workspace, col_of, counted, row_of, square_at,
    square_of,
)

cdef enum:
    RINGS = 4  # of the cells that are up to 1, 2, 3 and 5 steps from a guess, through unknown ones


# The inputs for one outcome of a guess. A "share" of a count n is n / (n + k), for a constant k.
cdef struct Inputs:
    double least_chance      # of the search
    # The position.
    double unknown[2]        # shares of the unknown cells, with k = 20 and k = 100
    double free              # and of the free ones
    double density
    double free_risk
    # The guess.
    double near_cells[RINGS]
    double near_free[RINGS]
    double near_doubt[RINGS]  # the sum of risk times safety over those that are not free
    double known_mines        # beside it
    double inset[2]           # the steps to the nearer rim, and to the farther
    double region             # the part of the unknown cells that can be reached from it
    Features guess
    # The outcome.
    double chance             # if the guess is safe
    double mines              # among the unknown neighbours
    double safe               # a share of the live cells that it leaves safe
    double lead               # its worth, less the mean for this guess
    double cost[2]
    Sequel sequel             # its `doubt`, `dead_doubt` and `density` are relative to the guess's

cdef enum:
    REACH = 5               # the steps to the last ring
    WINDOW = 2 * REACH + 3  # the rows that it may cover, and one more each side
    MIDDLE = REACH + 1

cdef Inputs NO_INPUTS  # all 0


cdef int list_inputs(Survey survey, const Search* search, int square, const Outcome* outcomes,
                     int n, Features* features, Inputs* inputs) except -1 nogil:
    """Follow a guess up, and fill in the inputs for each of its outcomes."""
    cdef Sequel sequels[NUMBERS]
    cdef Inputs it = NO_INPUTS
    cdef double mean = 0, safety = 1 - features.risk
    cdef int i, unknown = survey.position.unknown
    follow_up(survey, search, square, outcomes, n, features, sequels)
    it.least_chance, it.guess = search.least_chance, features[0]
    it.unknown = [share(unknown, 20), share(unknown, 100)]
    it.free, it.free_risk = share(survey.free_cells, 20), survey.free_risk
    it.density = survey.position.density or survey.position.mines / <double>unknown
    it.region = survey.notes[square].region / <double>unknown
    scan_rings(survey.position, survey.notes, square, &it)
    for i in range(n):
        mean += outcomes[i].chance / safety * outcomes[i].worth
    for i in range(n):
        it.chance, it.mines = outcomes[i].chance / safety, outcomes[i].mines
        it.safe, it.lead = share(outcomes[i].safe, 4), outcomes[i].worth - mean
        it.cost, it.sequel = [outcomes[i].cost[0], outcomes[i].cost[1]], sequels[i]
        if it.sequel.followed:
            it.sequel.features.doubt -= features.doubt
            it.sequel.features.dead_doubt -= features.dead_doubt
            it.sequel.features.density -= features.density
        inputs[i] = it
    return 0


cdef inline double share(double count, double some) noexcept nogil:
    return count / (count + some)


cdef void scan_rings(Position position, const Note* notes, int square, Inputs* it) noexcept nogil:
    """Search breadth first from the square through the unknown cells, with a word for each row."""
    cdef int row = row_of(position, square), col = col_of(position, square), r, c, step, ring
    cdef int corner = square - MIDDLE * (position.pitch + 1)
    cdef word ahead[WINDOW]  # the unknown cells that have not been reached
    cdef word front[WINDOW]
    cdef word above, here, rest
    cdef const Note* note
    cdef double cells = 0, free = 0, doubt = 0
    memset(ahead, 0, sizeof(ahead))
    memset(front, 0, sizeof(front))
    for r in range(max(row - REACH, 0), min(row + REACH + 1, position.rows)):
        for c in range(max(col - REACH, 0), min(col + REACH + 1, position.cols)):
            ahead[r - row + MIDDLE] |= bit(c - col + MIDDLE) * (
                position.squares[square_at(position, r, c)].state == UNKNOWN
            )
    front[MIDDLE] = bit(MIDDLE)
    for step in range(REACH):
        above = 0
        for r in range(1, WINDOW - 1):
            ahead[r] &= ~front[r]
            here, above = above | front[r] | front[r + 1], front[r]
            rest = front[r] = (here | east(here) | west(here)) & ahead[r]
            while rest:
                note = notes + corner + r * position.pitch + lowest(rest)
                rest = without_lowest(rest)
                cells += 1
                free += note.free
                doubt += 0 if note.free else note.risk * (1 - note.risk)
        ring = min(step, RINGS - 1)
        it.near_cells[ring], it.near_free[ring], it.near_doubt[ring] = cells, free, doubt
    for step in position.steps:
        it.known_mines += position.squares[square + step].state == MINED
    r, c = min(row, position.rows - 1 - row), min(col, position.cols - 1 - col)
    it.inset = [min(r, c, 4), min(max(r, c), 6)]


cdef list names_in(value, name):
    if isinstance(value, float):
        return [name[1:]]
    parts = value.items() if isinstance(value, dict) else enumerate(value)
    return [it for key, part in parts for it in names_in(part, f"{name}.{key}")]


INPUT_NAMES = tuple(names_in(NO_INPUTS, ""))


def inputs_of(view, mines, cells, weights, double least_chance):
    """For training and tests: an array (outcomes, inputs) for each of some guesses, best first."""
    cdef Prior prior
    view = read_position(view, mines, &prior)
    cdef Workspace workspace = counted(view, prior, False, None)
    workspace.counter.mark_certain()
    workspace.recount()
    cdef Survey survey = Survey(workspace.counter)
    cdef Features features, known
    cdef Search search
    cdef Outcome outcomes[NUMBERS]
    cdef Inputs inputs[NUMBERS]
    cdef Cell click
    cdef int n
    read_weights(weights, &known)
    survey.take(True)
    survey.measure_regions()
    note_fifty_fifties(survey)
    squares = []
    for cell in cells:
        parse_cell(cell, survey.position.seen.rows, survey.position.seen.cols, &click)
        squares.append(square_of(survey.position, click))
    search.weights, search.least_chance = &known, least_chance
    search.rivals = [*squares, *[NO_SQUARE] * RIVALS][:RIVALS]
    found = []
    for cell, square in zip(cells, squares):
        if survey.position.squares[square].state != UNKNOWN:
            raise ValueError(f"{cell} is no guess")
        glance(survey, square, &features)
        n = look_ahead(survey.counter, square, survey.layouts, &known, &features, outcomes)
        list_inputs(survey, &search, square, outcomes, n, &features, inputs)
        found.append(np.frombuffer((<char*>inputs)[:n * sizeof(Inputs)]).reshape(-1, input_count()))
    return found
