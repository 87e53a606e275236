cimport cython
from libc.stdint cimport int32_t, int64_t, uint16_t

from fastsweep._core.bits cimport word
from fastsweep._core.runtime cimport Buffer
from fastsweep._solver.kernel cimport Fact, Position

cdef enum:
    ENDGAME_CELLS = 64       # the most that a player searches, and that `list_moves` counts at once
    THOROUGH_CELLS = 2048    # the most for a thorough search, which may recurse that deep
    ENDGAME_LAYOUTS = 65535  # an index or a count of layouts is a uint16_t
    SAFE_CELL = -1           # in place of the index of a cell

cdef struct Entry:
    word key
    uint16_t size, first  # of the set; they make a false match of keys less likely still
    uint16_t wins
    uint16_t exact        # else `wins` is an upper bound


# A click to try, and the most layouts that it could win.
cdef struct Move:
    int32_t rank  # the sort key: layouts with a mine there * THOROUGH_CELLS + the cell
    int32_t most


@cython.final
cdef class Endgame:
    cdef int best_square, wins, layout_count  # the results

    cdef Position position
    cdef const int32_t* squares
    cdef int cell_count, stride
    cdef int mines_elsewhere, unknown_elsewhere, most_layouts
    cdef int64_t work_left
    cdef bint thorough
    cdef int64_t budget, reserve  # of a thorough search, in steps
    cdef word* keys               # a random word for each layout; a set's key is their sum
    cdef uint16_t* shown          # by layout and cell: bit n for the number n, or IS_MINE
    cdef uint16_t* sets
    cdef Move* moves      # where the next level of the search may keep its own
    # Scratch for `list_moves`. As locals, they could swell each of thousands of stack frames.
    cdef uint16_t numbers[ENDGAME_CELLS]
    cdef uint16_t mines[ENDGAME_CELLS]
    cdef Entry* memo
    cdef word memo_size, solves
    cdef Buffer key_buffer, shown_buffer, set_buffer, move_buffer

    cdef int solve(self, const int32_t* squares, int cells, int mines, int layouts,
                   int64_t work) except -1 nogil
    cdef int begin_thorough(self, const int32_t* squares, int cells, int layouts,
                            int64_t budget) except -1 nogil
    cdef int wins_after(self, int cell) except -1 nogil
    cdef int tabulate(self, const int32_t* squares, int cells, int layouts) except -1 nogil
    cdef bint may_go_on(self) except -1 nogil
    cdef int list_layouts(self, int cell) except -1 nogil
    cdef int list_if(self, int cell, Fact state) except -1 nogil
    cdef void add_layout(self) noexcept nogil
    cdef int search(self, uint16_t* layouts, int n, int floor, uint16_t* scratch,
                    int* best_cell) except -1 nogil
    cdef Entry* place_of(self, word key, int n) noexcept nogil
    cdef int list_moves(self, const uint16_t* layouts, int n, Move* moves,
                        int* safest) noexcept nogil
    cdef int try_cell(self, const uint16_t* layouts, int n, int cell, int floor, uint16_t* scratch,
                      const Move* safe_moves, int safe_count) except -1 nogil
    cdef void tighten_bounds(self, const uint16_t* mined, int n, int wins, Move* moves,
                             int live) noexcept nogil
