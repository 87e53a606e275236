cimport numpy as cnp


cdef int check_array(cnp.ndarray array) except -1
cdef Py_ssize_t click_array(cnp.ndarray array, object click) except -1
