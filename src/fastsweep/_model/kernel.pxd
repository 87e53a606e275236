cimport numpy as cnp
from libc.stdint cimport uint8_t

from fastsweep._model.cell cimport Cell
from fastsweep._model.prior cimport Prior


cpdef cnp.ndarray layout_array(object layout)
cpdef cnp.ndarray checked_layouts(object layout)
cpdef cnp.ndarray checked_layout(object layout)
cpdef cnp.ndarray checked_view(object view)
cpdef cnp.ndarray rectangular(str kind, object cells)
cpdef cnp.ndarray within(object limit, str kind, object cells)
cpdef int check_out(object out, cnp.dtype dtype, cnp.ndarray cells, str kind) except -1
cdef Py_ssize_t checked_mines(object mines, Py_ssize_t cells) except -1
cdef int read_prior(object mines, Py_ssize_t cells, Prior* prior) except -1
cdef cnp.ndarray read_position(object view, object mines, Prior* prior)
cdef void* items(cnp.ndarray array, int dtype, int axes) except NULL
cdef cnp.ndarray canonical_image(cnp.ndarray view, Cell* click, Prior* prior, bint trust_flags)


cdef inline bint is_within(const void* cells, Py_ssize_t n, int least, int most) noexcept nogil:
    """Whether n bytes all lie in a range. Those below `least` wrap round to the top."""
    cdef uint8_t highest = 0
    cdef Py_ssize_t i
    for i in range(n):
        highest = max(highest, <uint8_t>((<uint8_t*>cells)[i] - least))
    return highest <= most - least


cdef inline bint is_packed_array(object array, int dtype) noexcept:
    """Whether this is a C-contiguous ndarray, and no subclass, of the given one-byte type."""
    return (
        cnp.PyArray_CheckExact(array) and cnp.PyArray_TYPE(<cnp.ndarray>array) == dtype
        and cnp.PyArray_IS_C_CONTIGUOUS(<cnp.ndarray>array)
    )
