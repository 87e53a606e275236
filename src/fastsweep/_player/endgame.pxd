cimport cython
from libc.stdint cimport int16_t, int32_t, int64_t, uint16_t

from fastsweep._core.bits cimport word
from fastsweep._core.runtime cimport Buffer
from fastsweep._solver.position cimport Fact, Position

cdef enum:
    ENDGAME_CELLS = 64       # a layout is one word
    ENDGAME_LAYOUTS = 32767  # and its index is an int16_t


cdef struct Entry:
    word key
    int32_t wins
    bint exact  # else `wins` is an upper bound


@cython.final
cdef class Endgame:
    cdef int best_square, wins, layout_count  # the results

    cdef Position position
    cdef int32_t squares[ENDGAME_CELLS]
    cdef int cell_count, stride
    cdef int mines_elsewhere, unknown_elsewhere, most_layouts
    cdef int64_t work_left
    cdef word* layouts
    cdef word* keys       # a random word for each layout; a set's key is their sum
    cdef uint16_t* shown  # by layout and cell: bit n for the number n, or IS_MINE
    cdef int16_t* sets
    cdef Entry* memo
    cdef word solves
    cdef Buffer layout_buffer, key_buffer, shown_buffer, set_buffer

    cdef int solve(self, const int32_t* squares, int cells, int mines, int layouts,
                   int64_t work) except -1 nogil
    cdef int list_layouts(self, int cell) except -1 nogil
    cdef int list_if(self, int cell, Fact state) except -1 nogil
    cdef void tabulate(self) noexcept nogil
    cdef int search(self, int16_t* layouts, int n, int floor, int16_t* spare,
                    int* best_cell) noexcept nogil
    cdef int try_cell(self, const int16_t* layouts, int n, int cell, int safe, int floor,
                      int16_t* spare) noexcept nogil
