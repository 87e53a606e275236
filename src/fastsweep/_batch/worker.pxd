cimport cython
from libc.stdint cimport int64_t, int8_t, uint64_t, uint8_t
from libc.string cimport memset

from fastsweep._deal.kernel cimport Dealer, GuessRule
from fastsweep._flood.kernel cimport Flood
from fastsweep._model.view cimport HIDDEN


# All that a batch knows. Each array has an entry, or a board, for each slot.
cdef struct Games:
    Py_ssize_t size, rows, cols, cells
    int64_t safe_cells
    int8_t* views
    uint8_t* layouts  # undefined until the game's first click
    int64_t* safe_left
    uint8_t* won
    uint8_t* lost
    # A slot plays game `index` of its seed, and then game `index + stride`.
    uint64_t* seeds
    uint64_t* indices
    uint64_t* strides
    # The current step. Its arguments are copied here, so that they cannot change once checked.
    int64_t* actions
    uint8_t* restarting
    int64_t* opened
    int8_t* observed  # unless NULL, it gets a copy of the views
    bint as_planes    # or their planes
    # Unless the rule is CHANCE: `Guess.proven`, and the layouts that this step will put in place.
    GuessRule rule
    uint8_t* proven
    uint8_t* redrawn
    uint8_t* is_redrawn


cdef inline bint is_playing(const Games* games, Py_ssize_t j) noexcept nogil:
    return not (games.won[j] | games.lost[j])


cdef inline bint is_new(const Games* games, Py_ssize_t j) noexcept nogil:
    """Whether a game has had no click, and so no deal."""
    return is_playing(games, j) & (games.safe_left[j] == games.safe_cells)


cdef inline void restart_slot(const Games* games, Py_ssize_t j) noexcept nogil:
    """A game that has had no click is kept, so that no game of the seed is skipped."""
    if not is_new(games, j):
        memset(games.views + j * games.cells, HIDDEN, games.cells)
        games.indices[j] += games.strides[j]
        games.safe_left[j], games.won[j], games.lost[j] = games.safe_cells, False, False


@cython.final
cdef class Worker:
    cdef const Games* games
    cdef Py_ssize_t first, last
    cdef Dealer dealer
    cdef Flood flood

    cdef int deal_all(self) except -1 nogil
    cdef int decide_all(self) except -1
    cdef int play_all(self, bint dealt) except -1 nogil


cdef Worker new_worker(const Games* games, Dealer dealer, Py_ssize_t first, Py_ssize_t last)
