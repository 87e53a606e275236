cimport cython
from libc.stdint cimport int64_t, int8_t

from fastsweep._model.prior cimport Prior


@cython.final
cdef class Workspace:
    cdef Position position
    cdef Loader loader
    cdef Counter counter
    cdef object player  # the `Player` that _player caches here, or None

    cdef int count(self, const int8_t* view, bint trust_flags) except -1 nogil
    cdef int recount(self) except -1 nogil
    cdef int write_risks(self, double* out) except -1 nogil


cdef void* take_workspace(Py_ssize_t rows, Py_ssize_t cols, Prior prior) except NULL nogil
cdef void keep_workspace(void* workspace) noexcept nogil
cdef Workspace borrow(Py_ssize_t rows, Py_ssize_t cols, Prior prior, object budget)
cdef int give_back(Workspace workspace) except -1
cdef Workspace counted(object view, Prior prior, bint trust_flags, object budget)
cdef Workspace borrow_for_stack(object views, object mines, const int64_t** totals, object budget)
