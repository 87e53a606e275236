# The games of a batch, as `Batch` and the environments drive them. A caller converts its arguments,
# which may run the user's code, then calls `lock`, and `unlock` when all is done.

cimport cython
cimport numpy as cnp
from libc.stdint cimport int8_t, uint64_t, uint8_t
from libc.string cimport memcpy

from fastsweep._core.kernel cimport CallLock
from fastsweep._deal.kernel cimport Dealer


@cython.final
cdef class BatchState:
    cdef readonly object level
    cdef readonly Py_ssize_t size
    cdef readonly uint64_t seed
    cdef Games games
    cdef CallLock call_lock
    cdef str owner             # what errors call it: "batch" or "environment"
    cdef readonly dict arrays  # the numpy arrays that `games` points into
    cdef cnp.ndarray guess_arrays  # the rest, which no pickle holds
    cdef object live_views
    cdef readonly Dealer dealer
    cdef readonly int threads
    cdef list workers
    cdef bint quick, large  # see QUICK_WORK and LARGE_CELLS

    cdef int lock(self) except -1
    cdef int lock_to_read(self) except -1
    cdef int unlock(self) except -1

    # Before the lock is taken.
    cdef cnp.ndarray checked_actions(self, object actions)
    cpdef cnp.ndarray checked_mask(self, str name, object mask)

    # While it is held.
    cdef int set_actions(self, cnp.ndarray actions) except -1
    cdef int set_action(self, Py_ssize_t j, object action) except -1
    cdef int advance(self, const uint8_t* restarting, int8_t* observed) except -1
    cdef void restart(self, const uint8_t* mask) noexcept
    cdef void start_seed(self, uint64_t seed, const uint8_t* mask) noexcept
    cdef void start_own_seed(self, Py_ssize_t j, uint64_t seed) noexcept
    cdef cnp.ndarray dealt_layouts(self)
    cdef tuple locked_snapshot(self)

    cdef void* column(self, str name) except NULL
    cdef cnp.ndarray per_game(self, str name, object values)


cdef inline cnp.ndarray new_column(Py_ssize_t size, int dtype):
    """An array with an entry for each slot, not filled in."""
    cdef cnp.npy_intp length = size
    return cnp.PyArray_SimpleNew(1, &length, dtype)


cdef inline cnp.ndarray copied_column(Py_ssize_t size, int dtype, const void* values):
    cdef cnp.ndarray copy = new_column(size, dtype)
    memcpy(copy.data, values, cnp.PyArray_NBYTES(copy))
    return copy
