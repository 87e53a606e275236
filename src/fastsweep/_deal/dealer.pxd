cimport cython
from libc.stdint cimport uint64_t, uint8_t

from fastsweep._core.kernel cimport Meter
from fastsweep._core.rng cimport Rng
from fastsweep._model.cell cimport Cell


@cython.final
cdef class Dealer:
    cdef readonly object level
    cdef readonly str first_click
    cdef readonly object rule
    cdef readonly bint no_guess
    cdef readonly str difficulty
    cdef Py_ssize_t rows, cols, cells, mines
    cdef int rule_radius  # `rule.radius`
    cdef bint moves_mine
    cdef int grade
    cdef LogicPlayer logic
    cdef Repair repair
    cdef Meter meter

    cdef int count_deal(self) except -1 nogil
    cdef int deal(self, uint64_t seed, uint64_t index, Cell click,
                  uint8_t* layout) except -1 nogil
    cdef int radius(self, Cell click) except -2 nogil
    cdef Py_ssize_t block(self, Cell click, int radius, Py_ssize_t* cells) noexcept nogil
    cdef int deal_avoiding(self, Rng* rng, Cell click, int radius, uint8_t* layout) except -1 nogil
    cdef int deal_solvable(self, Rng* rng, Cell click, int radius,
                           uint8_t* layout) except -1 nogil
    cdef bint draw_solvable(self, Rng* rng, Cell click, int radius,
                            uint8_t* layout) except -1 nogil
    cdef bint has_grade(self) noexcept nogil
    cdef object none_found(self, Cell click, int passes)
