from libc.stdint cimport uint8_t, uint64_t, uintptr_t


cdef extern from "simd.h" nogil:
    # Rows are `step` bytes apart and `n` cells wide, at most 64. Cell i of a row is bit i.
    ctypedef struct Rows "fs_rows":
        const uint8_t* mines
        const uint8_t* cells
        Py_ssize_t step
        int rows, n
        bint west, east  # whether there is a column before the first, and after the 64th
        uint8_t mine, hidden
        uint64_t* mine_words    # where `mines` holds `mine`
        uint64_t* flank_words   # the same for those two columns, in bits 0 and 63
        uint64_t* hidden_words  # where `cells` holds `hidden`

    ctypedef struct Vector "fs_vector":
        const char* name
        void pack(const Rows* rows) nogil
        # Two words for one row of pointers: those that equal `a`, and those that equal `b`.
        void pack_pointers(void* cells, int n, const void* a, const void* b, uint64_t* out) nogil
        # `bits` has four words a row: the cells to write, then bits 0, 1 and 2 of their counts.
        # A count of 0 is written as `blank`, and any other as `zero` plus the count.
        void paint(uint8_t* cells, Py_ssize_t step, int rows, int n, const void* bits,
                   uint8_t blank, uint8_t zero) nogil

    # Start fetching memory that will be read soon. Any address is allowed.
    void prefetch "fs_prefetch"(uintptr_t address)


cdef Vector vector
