# A view as one-hot planes, channels first: planes 0 to 8 are the counts, and these two follow.

from libc.stdint cimport int8_t

cdef enum:
    HIDDEN_PLANE = 9
    MINE_PLANE = 10  # those that a loss shows, and the one that was hit
    PLANES = 11


cdef inline Py_ssize_t observation_size(Py_ssize_t cells, bint as_planes) noexcept nogil:
    return PLANES * cells if as_planes else cells


cdef void observe(const int8_t* views, Py_ssize_t count, Py_ssize_t cells, bint as_planes,
                  int8_t* out) noexcept nogil
