cdef struct Cell:
    Py_ssize_t row, col


cdef int parse_cell(object cell, Py_ssize_t rows, Py_ssize_t cols, Cell* out) except -1
cdef int check_case(Py_UCS4 letter, Cell click) except -1 nogil
