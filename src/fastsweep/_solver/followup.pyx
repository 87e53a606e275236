"""Looks a second click ahead of a guess.

A number that leaves many safe cells is good news whatever they show. One that leaves few or none is
followed up: the likely next click is counted out in its turn, and the outcome is judged again.
"""

from fastsweep._core.bits cimport size
from fastsweep._solver.features cimport (
    FEATURES, GUESS_FOLLOWED, GUESS_GAIN, SAFE_FOLLOWED, SAFE_GAIN, look_ahead,
)
from fastsweep._solver.position cimport SAFE, UNOPENED, touches
from fastsweep._solver.weight cimport Wide, scaled

cdef double LEAST_CHANCE = 0.04
cdef int MOST_SAFE = 2


cdef int follow_up(Survey survey, int square, const Outcome* outcomes, int n,
                   const double* weights, double* features) except -1 nogil:
    """Fill in the features of the third kind, from the outcomes that `look_ahead` listed."""
    cdef int marked = survey.position.marked, i, number, corner = best_free_square(survey, square)
    cdef const Outcome* outcome
    cdef double worth
    cdef Wide layouts
    survey.position.mark(square, SAFE)
    for i in range(n):
        outcome = outcomes + i
        if outcome.chance < LEAST_CHANCE or outcome.safe > MOST_SAFE or not outcome.next:
            continue
        layouts = scaled(survey.layouts, (1 - survey.notes[square].risk) * outcome.chance)
        number = outcome.mines + UNOPENED - survey.position.squares[square].mines
        survey.position.show(square, number)
        worth = worth_of_click(survey, outcome.next, outcome.next_risk, layouts, weights)
        if not outcome.safe and corner and outcome.free_risk < outcome.next_risk + 0.08:
            worth = max(worth, worth_of_click(survey, corner, outcome.free_risk, layouts, weights))
        survey.position.hide(square, number)
        features[SAFE_FOLLOWED if outcome.safe else GUESS_FOLLOWED] += outcome.chance
        features[SAFE_GAIN if outcome.safe else GUESS_GAIN] += (
            outcome.chance * (worth - outcome.worth)
        )
    survey.position.undo(marked)
    return 0


cdef double worth_of_click(Survey survey, int square, double risk, Wide layouts,
                           const double* weights) except? -1 nogil:
    cdef double features[FEATURES]
    cdef Outcome outcomes[9]
    cdef double worth = -risk * (1 + risk / 2)  # the logarithm of the safety, nearly
    cdef int i, n = look_ahead(
        survey.counter, square, scaled(layouts, 1 - risk), weights, features, outcomes
    )
    for i in range(n):
        worth += outcomes[i].chance * outcomes[i].worth
    return worth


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
