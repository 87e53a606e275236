"""Writes views as an environment shows them. planes.pxd has the order of the planes."""

from libc.stdint cimport int8_t, uint8_t
from libc.string cimport memcpy

from fastsweep._model.view cimport HIDDEN


cdef void observe(const int8_t* views, Py_ssize_t count, Py_ssize_t cells, bint as_planes,
                  int8_t* out) noexcept nogil:
    """Write a stack of views, which hold no flags, as planes or as they are."""
    cdef Py_ssize_t j
    if as_planes:
        for j in range(count):
            fill_planes(views + j * cells, cells, <uint8_t*>out + j * PLANES * cells)
    else:
        memcpy(out, views, count * cells)


cdef inline void fill_planes(const int8_t* view, Py_ssize_t cells, uint8_t* out) noexcept nogil:
    cdef Py_ssize_t i
    cdef int plane
    cdef int8_t value  # a byte, so that a vector compares as many cells as it can hold
    for plane in range(MINE_PLANE):
        value = HIDDEN if plane == HIDDEN_PLANE else plane
        for i in range(cells):
            out[i] = view[i] == value
        out += cells
    for i in range(cells):
        out[i] = view[i] < HIDDEN
