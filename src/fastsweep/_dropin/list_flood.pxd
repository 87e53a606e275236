from fastsweep._model.cell cimport Cell


cdef int open_blank(object board, Py_ssize_t rows, Py_ssize_t cols, Cell click) except -1
