from libc.stdint cimport uint8_t


cdef void count_layout(const uint8_t* mines, uint8_t* out, Py_ssize_t rows,
                       Py_ssize_t cols) noexcept nogil
