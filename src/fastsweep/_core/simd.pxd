from libc.stdint cimport uint8_t, uint64_t


cdef extern from "simd.h" nogil:
    # Rows are `n` cells wide, at most 64, and cell i of a row is bit i of its word. The rows are
    # `step` bytes apart and their words `word_step` words apart, so they can be the rows of one
    # tile, or one row of many tiles.
    ctypedef struct Rows "fs_rows":
        const uint8_t* mines
        const uint8_t* cells
        Py_ssize_t step, word_step
        Py_ssize_t ahead        # a hint: the bytes this far beyond each row are wanted next
        int rows, n
        uint8_t mine, hidden
        uint64_t* mine_words    # where `mines` holds `mine`
        uint64_t* hidden_words  # where `cells` holds `hidden`

    ctypedef struct Vector "fs_vector":
        bint avx2
        void pack(const Rows* rows) nogil
        # Two words for one row of pointers: those that equal `a`, and those that equal `b`.
        void pack_pointers(void* cells, int n, const void* a, const void* b, uint64_t* out) nogil
        # `bits` has four words a row: the cells to write, then bits 0, 1 and 2 of their counts.
        # A count of 0 is written as `blank`, and any other as `zero` plus the count.
        void paint(uint8_t* cells, Py_ssize_t step, int rows, int n, const void* bits,
                   Py_ssize_t word_step, uint8_t blank, uint8_t zero) nogil

    # A function with this in place of `void` is compiled for AVX2, and so is a copy of all that it
    # calls: one Cython loop serves both paths. Call it only if `vector.avx2` is set.
    ctypedef void for_avx2 "FS_FOR_AVX2"


cdef Vector vector
