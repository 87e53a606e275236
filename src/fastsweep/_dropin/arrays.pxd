from libc.stdint cimport uint8_t

cdef Py_ssize_t click_letters(uint8_t* board, Py_ssize_t rows, Py_ssize_t cols, Py_ssize_t row,
                              Py_ssize_t col) except -1 nogil
