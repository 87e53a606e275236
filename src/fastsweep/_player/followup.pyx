"""Looks a second click ahead of a guess.

A number that leaves many safe cells is good news whatever they show. One that leaves few or none is
followed up: the likely next click is counted out in its turn, and the outcome is judged again.
"""

from fastsweep._core.bits cimport size
from fastsweep._player.features cimport (
    FEATURES, GLANCE, GUESS_FOLLOWED, GUESS_GAIN, RISK, SAFE_FOLLOWED, SAFE_GAIN, glance,
    look_ahead, score,
)
from fastsweep._solver.position cimport SAFE, UNOPENED, touches
from fastsweep._solver.weight cimport Wide, scaled

cdef double LEAST_CHANCE = 0.03  # of an outcome that is worth following up
cdef int MOST_SAFE = 3
cdef double CLOSE = 0.04         # in cost, for a second guess to be tried as well
cdef double HOPELESS = -9


cdef int follow_up(Survey survey, int square, int rival, const Outcome* outcomes, int n,
                   const double* weights, double* features) except -1 nogil:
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
        if outcome.chance < LEAST_CHANCE or outcome.safe > MOST_SAFE or not outcome.next[0]:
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
            chance = outcome.chance / (1 - features[RISK])
            features[SAFE_FOLLOWED if outcome.safe else GUESS_FOLLOWED] += chance
            features[SAFE_GAIN if outcome.safe else GUESS_GAIN] += chance * (worth - outcome.worth)
    survey.position.undo(marked)
    return 0


cdef double worth_of_guess(Survey survey, const Outcome* outcome, int rival, int corner,
                           Wide layouts, const double* weights) except? -1 nogil:
    """The best of up to four guesses."""
    cdef int[4] squares = [
        outcome.next[0],
        outcome.next[1] * (outcome.cost[1] < outcome.cost[0] + CLOSE),
        corner * (outcome.free_risk < outcome.cost[0] + CLOSE),
        rival,
    ]
    cdef double worth = HOPELESS
    cdef int i
    for i in range(4):
        if squares[i] and (i == 3 or squares[i] != rival):
            worth = max(worth, worth_of_click(survey, squares[i], False, layouts, weights))
    return worth


cdef double worth_of_click(Survey survey, int square, bint safe, Wide layouts,
                           const double* weights) except? -1 nogil:
    cdef double features[FEATURES]
    cdef Outcome outcomes[9]
    cdef int i
    if safe:
        for i in range(GLANCE):
            features[i] = 0
    else:
        glance(survey, square, features)  # by the notes from before the first click
    if look_ahead(survey.counter, square, layouts, weights, features, outcomes) < 2 - safe:
        return HOPELESS
    return score(features, weights, FEATURES)


cdef int best_free_square(Survey survey, int guess) noexcept nogil:
    """The square with fewest unknown neighbours of those that stay free after the guess, or 0."""
    cdef int i, square, cells, best = 0, fewest = 9
    for i in range(survey.count):
        square = survey.squares[i]
        if survey.notes[square].free:
            cells = size(survey.position.squares[square].around)
            if 0 < cells < fewest and square != guess and not touches(
                survey.position, square, guess
            ):
                best, fewest = square, cells
    return best
