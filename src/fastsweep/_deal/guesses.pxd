from libc.stdint cimport int8_t, uint64_t, uint8_t

from fastsweep._model.cell cimport Cell
from fastsweep._solver.kernel cimport Workspace

# In the order of GUESSES in _model/guesses.py.
cdef enum GuessRule:
    CHANCE
    FORGIVEN
    STRICT


# A move that may be a guess, before it opens its hidden cells: one, or up to eight in a chord.
cdef struct Guess:
    GuessRule rule
    Py_ssize_t rows, cols, mines, safe_left
    uint64_t seed, index
    const int8_t* view
    const uint8_t* layout
    uint8_t* proven  # true for each cell that was proved safe earlier in the game; all 0 will do
    const Cell* cells
    int count


cdef int guess_rule(object guesses, Py_ssize_t rows, Py_ssize_t cols) except -1
cdef bint is_plain(const Guess* guess) noexcept nogil
cdef bint redraw(Workspace workspace, const Guess* guess, uint8_t* layout) except -1 nogil
