from fastsweep._player.survey cimport Survey
from fastsweep._solver.counter cimport Counter
from fastsweep._solver.weight cimport Wide

# What is measured of a guess. tuning.py has a weight for each, under the same name.
cdef enum:
    # From the position as it stands.
    RISK              # its chance of being a mine
    IN_PAIR           # the survey's notes on would-be 50/50s, over its safety
    IN_BLOCK
    IN_WALL
    FREE              # it touches no number
    FREE_NEIGHBOURS   # the share of its 8 neighbours that are free
    NEIGHBOURS        # and that are unknown
    ALL_SAFE          # the product of the safeties of its unknown neighbours
    FREE_SAFE         # and of its free ones
    EDGE              # it is on the board's rim
    CORNER
    POCKET            # it lies in a region of at most 8 cells
    SMALLNESS         # 1 over the size of its region
    COVERS            # it sees all the unknown cells of some number
    # From the counts for each number that it may show, weighted by their chances.
    STUCK             # no live cell is safe
    STUCK_RISK        # then, the least risk of a live cell
    STUCK_SECOND      # and the next least
    STUCK_EARLY       # and the share of the board that is unknown
    STUCK_DENSITY     # and the risk of a free cell
    ONE_SAFE          # just one live cell is safe
    TWO_SAFE
    FEW_SAFE          # three or four
    FEW_RISK          # the least risk of a live cell, over the number of safe ones
    REACH             # the least share of free cells round a safe one, over the number of those
    FOUND_MINES       # the mines that become certain, up to 4, over 4
    DOUBT             # the sum of risk times safety over the unknown cells
    DEAD_DOUBT        # the same over the dead ones
    DENSITY           # the risk of a free cell, times the root of the number of unknown cells
    INFORMATION       # the spread of the numbers: 1 - the sum of their squared chances
    # From following each number up with one more click; see followup.pyx.
    SAFE_FOLLOWED     # the chance of the numbers followed by a safe click
    SAFE_GAIN         # how much better they look after it than before
    GUESS_FOLLOWED    # the same for those followed by a guess
    GUESS_GAIN
    FEATURES

    GLANCE = STUCK  # the number of features of the first kind


# One number that a guess may show.
cdef struct Outcome:
    int mines      # among the unknown neighbours
    double chance
    double worth   # the weighted sum of its features
    int safe       # live cells
    int next[2]    # the squares in boxes that look best to click next, or 0
    double cost[2]  # their risks, and a little for each free neighbour
    double free_risk


cdef void glance(Survey survey, int square, double* features) noexcept nogil
cdef double score(const double* features, const double* weights, int n) noexcept nogil
cdef int look_ahead(Counter counter, int square, Wide layouts, const double* weights,
                    double* features, Outcome* outcomes) except -1 nogil
