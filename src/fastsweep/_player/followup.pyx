"""Looks a second click ahead of a guess.

A number that leaves many safe cells is good news whatever they show. One that leaves few or none is
followed up: the likely next click is counted out in its turn, and the outcome is judged again.
"""

from libc.string cimport memset

from fastsweep._core.bits cimport size
from fastsweep._player.features cimport feature_count, glance, look_ahead, score
from fastsweep._player.survey cimport is_spent
from fastsweep._solver.position cimport NO_SQUARE, NUMBERS, SAFE, UNOPENED, touches
from fastsweep._solver.weight cimport Wide, scaled

cdef double LEAST_CHANCE = 0.03  # of an outcome that is worth following up
cdef int MOST_SAFE = 3           # cells that such an outcome leaves
cdef double CLOSE = 0.04         # in cost, for a second guess to be tried as well
cdef double HOPELESS = -9        # less than any score


cdef int follow_up(Survey survey, int square, int rival, const Outcome* outcomes, int n,
                   const Features* weights, Features* features) except -1 nogil:
    """Fill in the features of the third kind, from the outcomes that `look_ahead` listed.

    `rival` is the best other guess now, which may well be the best guess next.
    """
    cdef int marked = survey.position.marked, i, number, corner = best_free_square(survey, square)
    cdef const Outcome* outcome
    cdef double worth, chance
    cdef Wide layouts
    survey.position.mark(square, SAFE)
    for i in range(n):
        outcome = outcomes + i
        if outcome.chance < LEAST_CHANCE or outcome.safe > MOST_SAFE:
            continue
        if outcome.next[0] == NO_SQUARE or is_spent(survey):
            continue
        layouts = scaled(survey.layouts, outcome.chance)
        number = outcome.mines + UNOPENED - survey.position.squares[square].mines
        survey.position.show(square, number)
        if outcome.safe:
            worth = worth_of_click(survey, outcome.next[0], True, layouts, weights)
        else:
            worth = worth_of_guess(survey, outcome, rival, corner, layouts, weights)
        survey.position.hide(square, number)
        if worth > HOPELESS:
            chance = outcome.chance / (1 - features.risk)
            if outcome.safe:
                features.safe_followed += chance
                features.safe_gain += chance * (worth - outcome.worth)
            else:
                features.guess_followed += chance
                features.guess_gain += chance * (worth - outcome.worth)
    survey.position.undo(marked)
    return 0


cdef double worth_of_guess(Survey survey, const Outcome* outcome, int rival, int corner,
                           Wide layouts, const Features* weights) except? -1 nogil:
    """The best of up to four guesses."""
    cdef double close = outcome.cost[0] + CLOSE
    cdef int[3] others = [
        outcome.next[0],
        outcome.next[1] if outcome.cost[1] < close else NO_SQUARE,
        corner if outcome.free_risk < close else NO_SQUARE,
    ]
    cdef double worth = max(HOPELESS, worth_of_click(survey, rival, False, layouts, weights))
    cdef int square
    for square in others:
        if square != NO_SQUARE and square != rival:
            worth = max(worth, worth_of_click(survey, square, False, layouts, weights))
    return worth


cdef double worth_of_click(Survey survey, int square, bint safe, Wide layouts,
                           const Features* weights) except? -1 nogil:
    cdef Features features
    cdef Outcome outcomes[NUMBERS]
    if safe:
        memset(&features, 0, sizeof(Features))
    else:
        glance(survey, square, &features)  # by the notes from before the first click
    cdef int n = look_ahead(survey.counter, square, layouts, weights, &features, outcomes)
    if n == 0 or (n == 1 and not safe):  # a guess that can show only one number tells nothing
        return HOPELESS
    return score(&features, weights, feature_count())


cdef int best_free_square(Survey survey, int guess) noexcept nogil:
    """The square with fewest unknown neighbours of those that stay free after the guess."""
    cdef int i, square, cells, best = NO_SQUARE, fewest = NUMBERS
    for i in range(survey.count):
        square = survey.squares[i]
        if survey.notes[square].free:
            cells = size(survey.position.squares[square].around)
            if 0 < cells < fewest and square != guess and not touches(
                survey.position, square, guess
            ):
                best, fewest = square, cells
    return best
