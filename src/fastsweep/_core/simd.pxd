from libc.stdint cimport uint8_t, uint64_t


cdef extern from "simd.h" nogil:
    # Rows are `step` bytes apart and `n` cells wide, at most 64. Cell i of a row is bit i.
    ctypedef struct Vector "fs_vector":
        const char* name
        # Set the bits of the bytes that equal `value`, one word a row.
        void pack(const uint8_t* cells, Py_ssize_t step, int rows, int n, uint8_t value,
                  uint64_t* out) nogil
        # The same for one row of pointers.
        uint64_t pack_pointers(void** cells, int n, const void* value) nogil
        # `bits` has four words a row: the cells to write, then bits 0, 1 and 2 of their counts.
        # A count of 0 is written as `blank`, and any other as `zero` plus the count.
        void paint(uint8_t* cells, Py_ssize_t step, int rows, int n, const void* bits,
                   uint8_t blank, uint8_t zero) nogil


cdef Vector vector
