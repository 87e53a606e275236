# The games of a batch, as `Batch` and the environments drive them. A caller converts its arguments,
# which may run the user's code, then takes the `turn`, and gives it back when all is done.

cimport cython
cimport numpy as cnp
from libc.stdint cimport int8_t, uint8_t, uint64_t
from libc.string cimport memcpy

from fastsweep._deal.dealer cimport Dealer
from fastsweep._game.turn cimport Turn
from fastsweep._game.worker cimport Table


@cython.final
cdef class Slots:
    cdef readonly object level
    cdef readonly Py_ssize_t size
    cdef readonly uint64_t seed
    cdef Table table
    cdef Turn turn
    cdef dict arrays  # the owners of the table's memory
    cdef object live_views
    cdef Dealer dealer
    cdef int threads
    cdef list workers
    cdef bint quick, large

    # Before the turn.
    cdef cnp.ndarray checked_actions(self, object actions)
    cpdef cnp.ndarray checked_mask(self, str name, object mask)

    # During the turn.
    cdef int set_actions(self, cnp.ndarray actions) except -1
    cdef int set_action(self, Py_ssize_t j, object action) except -1
    cdef int advance(self, const uint8_t* restarting, int8_t* observed) except -1
    cdef void restart(self, const uint8_t* mask) noexcept
    cdef void start_seed(self, uint64_t seed, const uint8_t* mask) noexcept
    cdef void start_own_seed(self, Py_ssize_t j, uint64_t seed) noexcept
    cdef cnp.ndarray dealt_layouts(self)

    cdef void* column(self, str name, object dtype, Py_ssize_t width) except NULL
    cdef cnp.ndarray per_game(self, str name, object values)


cdef inline cnp.ndarray new_column(Py_ssize_t size, int dtype):
    """An array with an entry for each slot, not filled in."""
    cdef cnp.npy_intp length = size
    return cnp.PyArray_SimpleNew(1, &length, dtype)


cdef inline cnp.ndarray copied_column(Py_ssize_t size, int dtype, const void* values):
    cdef cnp.ndarray copy = new_column(size, dtype)
    memcpy(copy.data, values, cnp.PyArray_NBYTES(copy))
    return copy
