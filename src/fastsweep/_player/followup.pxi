"""Looks several clicks ahead of a guess.

An outcome that leaves many safe cells is good whatever they show. One that leaves few or none is
followed up: `look_ahead` runs on the likely next click, and the outcome is scored again from that.
The same goes for the outcomes of that click, for as long as the line of play is likely enough.
"""

from libc.string cimport memset

from fastsweep._core.bits cimport size
from fastsweep._solver.kernel cimport NO_SQUARE, NUMBERS, SAFE, UNKNOWN, UNOPENED, spend, touches
from fastsweep._solver.weight cimport Wide, ratio, scaled

cdef enum:
    RIVALS = 3


# What all the levels of one search share.
cdef struct Search:
    const Features* weights
    double least_chance  # of a line of play that is worth one more click
    int rivals[RIVALS]   # the best guesses now, which may well be the best later; or NO_SQUARE


# The best click after an outcome. All is 0 if the outcome was not followed up.
cdef struct Sequel:
    double followed
    double gain  # its score, less the worth of the outcome
    Features features

cdef enum:
    MOST_CLICKS = 8  # in a line of play
    MOST_SAFE = 6    # cells that an outcome may leave, and still be followed up

# A factor on an outcome's chance when deciding whether to follow it up, by the number of safe cells
# that it leaves. A safe click is cheaper to try than a choice of guesses, and matters less the more
# of them there are.
cdef double[MOST_SAFE + 1] INTEREST = [1, 2.5, 1.75, 1.2, 0.85, 0.6, 0.4]
cdef double CLOSE = 0.04   # a guess whose cost is within this of the best is tried as well
cdef double HOPELESS = -1e300


# A click, with the results of `look_ahead` for it.
cdef struct Click:
    int square
    double score
    Features features
    int outcome_count
    Outcome outcomes[NUMBERS]


cdef int follow_up(Survey survey, const Search* search, int square, const Outcome* outcomes, int n,
                   Features* features, Sequel* sequels) except -1 nogil:
    """Fill in the follow-up features, and a sequel for each outcome of `look_ahead`."""
    memset(sequels, 0, n * sizeof(Sequel))
    return follow(survey, search, square, outcomes, n, survey.layouts, 1, features, sequels)


cdef int follow(Survey survey, const Search* search, int square, const Outcome* outcomes, int n,
                Wide layouts, int clicks, Features* features, Sequel* sequels) except -1 nogil:
    """`square` is click number `clicks` of its line, in a position of so many `layouts`."""
    cdef int marked = survey.position.marked, i, number
    cdef const Outcome* outcome
    cdef double chance, gain
    cdef Wide left
    cdef Click best
    features.safe_followed = features.safe_gain = features.guess_followed = features.guess_gain = 0
    survey.position.mark(square, SAFE)
    for i in range(n):
        outcome, left = outcomes + i, scaled(layouts, outcomes[i].chance)
        if clicks == MOST_CLICKS or is_spent(survey) or not is_worth_following(
            outcome, ratio(left, survey.layouts), search.least_chance
        ):
            continue
        number = outcome.mines + UNOPENED - survey.position.squares[square].mines
        survey.position.show(square, number)
        if find_next_click(survey, search, square, outcome, left, &best):
            follow(survey, search, best.square, best.outcomes, best.outcome_count, left, clicks + 1,
                   &best.features, NULL)
            gain = score(&best.features, search.weights, feature_count()) - outcome.worth
            chance = outcome.chance / (1 - features.risk)
            if outcome.safe:
                features.safe_followed += chance
                features.safe_gain += chance * gain
            else:
                features.guess_followed += chance
                features.guess_gain += chance * gain
            if sequels:
                sequels[i].followed, sequels[i].gain = 1, gain
                sequels[i].features = best.features
        survey.position.hide(square, number)
    survey.position.undo(marked)
    return 0


cdef inline bint is_worth_following(const Outcome* outcome, double chance,
                                    double least_chance) noexcept nogil:
    return (
        outcome.next[0] != NO_SQUARE and outcome.safe <= MOST_SAFE
        and not is_clearly_less(chance * INTEREST[outcome.safe], least_chance)
    )


cdef bint find_next_click(Survey survey, const Search* search, int last, const Outcome* outcome,
                          Wide layouts, Click* best) except -1 nogil:
    """Look ahead from the outcome's safe square, or from up to four guesses, and keep the best.

    False if none of them gives any information.
    """
    cdef int[4] squares = [outcome.next[0], NO_SQUARE, NO_SQUARE, NO_SQUARE]
    cdef int i, j
    cdef Click click
    if not outcome.safe:
        squares[1] = first_unknown(survey, search.rivals, RIVALS)
        if is_clearly_less(outcome.cost[1], outcome.cost[0] + CLOSE):
            squares[2] = outcome.next[1]
        if is_clearly_less(outcome.free_risk, outcome.cost[0] + CLOSE):
            squares[3] = best_free_square(survey, last)
    best.score = HOPELESS
    for i in range(4):
        for j in range(i):
            if squares[j] == squares[i]:
                squares[i] = NO_SQUARE
        if squares[i] == NO_SQUARE:
            continue
        click.square = squares[i]
        if outcome.safe:
            memset(&click.features, 0, sizeof(Features))
        else:
            glance(survey, click.square, &click.features)  # by the notes from before the line began
        click.outcome_count = look_ahead(
            survey.counter, click.square, layouts, search.weights, &click.features, click.outcomes
        )
        click.score = score(&click.features, search.weights, feature_count())
        # A guess that can show only one number tells nothing.
        if click.outcome_count > (outcome.safe == 0) and is_clearly_less(best.score, click.score):
            best[0] = click
    return best.score > HOPELESS


cdef inline int first_unknown(Survey survey, const int* squares, int n) noexcept nogil:
    cdef int i
    for i in range(n):
        if survey.position.squares[squares[i]].state == UNKNOWN:
            return squares[i]
    return NO_SQUARE


cdef int best_free_square(Survey survey, int last) except -1 nogil:
    """The square with fewest unknown neighbours, of those that were free and not beside `last`."""
    cdef int i, square, cells, best = NO_SQUARE, fewest = NUMBERS
    for i in range(survey.count):
        square = survey.squares[i]
        cells = size(survey.position.squares[square].around)
        if (
            0 < cells < fewest and survey.notes[square].free
            and survey.position.squares[square].state == UNKNOWN
            and not touches(survey.position, square, last)
        ):
            best, fewest = square, cells
    spend(survey.position, survey.count)
    return best
