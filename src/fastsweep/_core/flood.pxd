cimport cython
from libc.stdint cimport uint32_t

from fastsweep._core.bits cimport word
from fastsweep._core.ring cimport Ring
from fastsweep._core.tile cimport Tile

# Fills in the words of a tile whose place and size are set. Cells off the board are no mines.
ctypedef int (*ReadTile)(void* source, Tile* tile) except -1 nogil


@cython.final
cdef class Flood:
    cdef ReadTile read
    cdef void* source
    cdef Py_ssize_t rows, cols
    cdef Py_ssize_t bands, strips  # tiles down and across
    cdef Py_ssize_t word_capacity
    cdef word* blank     # blank cells that the flood has yet to enter
    cdef word* reached   # blank cells that it entered, and their neighbours
    cdef uint32_t* state
    cdef Ring ring
    cdef Py_ssize_t* loaded  # the tiles that were read, in order
    cdef Py_ssize_t loaded_count

    cdef int begin(self, Py_ssize_t rows, Py_ssize_t cols, ReadTile read,
                   void* source) except -1 nogil
    cdef int spread_from(self, Py_ssize_t row, Py_ssize_t col) except -1 nogil
    cdef Py_ssize_t spread_everywhere(self) except -1 nogil
    cdef const word* result(self, Py_ssize_t i, Tile* tile) noexcept nogil
    cdef Py_ssize_t count_reached(self) noexcept nogil

    cdef int reserve(self, Py_ssize_t words, Py_ssize_t tiles) except -1 nogil
    cdef void release(self) noexcept nogil
    cdef void clear(self) noexcept nogil
    cdef Py_ssize_t locate(self, Py_ssize_t index, Tile* tile) noexcept nogil
    cdef int load(self, Py_ssize_t index, Tile* tile, Py_ssize_t at) except -1 nogil
    cdef int drain(self) except -1 nogil
    cdef void fill(self, Py_ssize_t index, const Tile* tile, Py_ssize_t at,
                   word pending) noexcept nogil
    cdef void cross(self, Py_ssize_t index, const Tile* tile, Py_ssize_t at, word rows,
                    int column) noexcept nogil
    cdef void wake(self, Py_ssize_t index, word rows, bint next) noexcept nogil


cdef Flood borrow()
cdef int give_back(Flood flood) except -1
