cimport cython
from libc.stdint cimport uint64_t, uint8_t

from fastsweep._core.kernel cimport Meter
from fastsweep._core.rng cimport Rng
from fastsweep._model.cell cimport Cell

cdef enum:
    LANES = 4  # the games that `deal_four` takes

# One game to deal.
cdef struct Order:
    uint64_t seed, index
    Cell click
    uint8_t* layout


@cython.final
cdef class Dealer:
    cdef readonly object level
    cdef readonly str first_click
    cdef readonly object rule
    cdef readonly bint no_guess
    cdef readonly str difficulty
    cdef readonly str guesses
    cdef GuessRule guess_rule
    cdef Py_ssize_t rows, cols, cells, mines
    cdef int rule_radius  # `rule.radius`
    cdef bint moves_mine
    cdef int grade
    cdef bint uniform  # no-guess boards are dealt afresh until one is solvable
    cdef LogicPlayer logic
    cdef Repair repair
    cdef Meter meter

    cdef int count_deal(self) except -1 nogil
    cdef int deal(self, uint64_t seed, uint64_t index, Cell click,
                  uint8_t* layout) except -1 nogil
    cdef int deal_four(self, const Order* orders) except -1 nogil
    cdef void keep_rule(self, Cell click, uint8_t* layout) noexcept nogil
    cdef void keep_free(self, const Py_ssize_t* free, Py_ssize_t n, uint8_t* layout) noexcept nogil
    cdef int radius(self, Cell click) except -2 nogil
    cdef Py_ssize_t block(self, Cell click, int radius, Py_ssize_t* cells) noexcept nogil
    cdef int deal_avoiding(self, Rng* rng, Cell click, int radius, uint8_t* layout) except -1 nogil
    cdef int deal_solvable(self, Rng* rng, Cell click, int radius,
                           uint8_t* layout) except -1 nogil
    cdef bint draw_solvable(self, Rng* rng, Cell click, int radius,
                            uint8_t* layout) except -1 nogil
    cdef bint is_solvable(self, void* play, Cell click, const uint8_t* layout) except -1 nogil
    cdef bint has_grade(self) noexcept nogil
    cdef object none_found(self, Cell click, int passes)
