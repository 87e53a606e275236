from fastsweep._player.features cimport Features, Outcome
from fastsweep._player.followup cimport Search, Sequel
from fastsweep._player.survey cimport Survey

cdef enum:
    RINGS = 4  # of the cells that are up to 1, 2, 3 and 5 steps from a guess, through unknown ones


# What the network is shown of one outcome of a guess. A "share" of a count n is n / (n + some).
cdef struct Inputs:
    double least_chance      # of the search
    # The position.
    double unknown[2]        # shares of the unknown cells: against 20, and against 100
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
    Sequel sequel             # with the sums over the board as changes from those of the guess


cdef int list_inputs(Survey survey, const Search* search, int square, const Outcome* outcomes,
                     int n, Features* features, Inputs* inputs) except -1 nogil
