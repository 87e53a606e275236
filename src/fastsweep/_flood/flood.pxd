cimport cython
from libc.stdint cimport uint16_t, uint8_t

from fastsweep._core.bits cimport word
from fastsweep._core.kernel cimport Meter
from fastsweep._flood.tile cimport Tile

# Fills in the words of a tile whose place and size are set. Cells off the board are no mines.
ctypedef int (*ReadTile)(void* source, Tile* tile) except -1 nogil
# The same for a run of tiles.
ctypedef void (*ReadRun)(void* source, Tile* tiles, Py_ssize_t count) noexcept nogil

cdef struct Ring:
    Py_ssize_t* slots
    Py_ssize_t capacity
    Py_ssize_t head
    Py_ssize_t length

cdef struct Filling:
    word* blank
    word* reached
    int height
    # Sets of rows: bit r is row r.
    word pending           # those that may have a cell to enter
    word to_west, to_east  # those whose westmost and eastmost cell has been entered

# What is known of one tile. Bit r of each set of rows is row r of the tile.
cdef struct State:
    uint16_t pending     # rows to look at again; while there are any, the tile is in the ring
    uint16_t edges[2]    # rows whose westmost and eastmost cell has been reached
    uint8_t loaded
    uint8_t all_blank    # it is of full size and all blank, and the flood has filled it


@cython.final
cdef class Flood:
    cdef ReadTile read
    cdef ReadRun read_run  # set it after `begin`, to let a large flood read ahead
    cdef void* source
    cdef Py_ssize_t rows, cols
    cdef Py_ssize_t bands, strips  # tiles down and across
    cdef double per_strip          # 1 / strips
    cdef Py_ssize_t height         # of a full tile: 16, unless the board has fewer rows
    cdef word* words
    cdef Py_ssize_t tile_words     # from the words of one tile to those of the next
    cdef Py_ssize_t word_capacity
    cdef State* states
    cdef Ring ring
    cdef Py_ssize_t* loaded  # the tiles that were read, in order
    cdef Py_ssize_t loaded_count
    cdef Py_ssize_t visits   # tiles taken from the ring so far
    cdef Meter meter

    cdef int begin(self, Py_ssize_t rows, Py_ssize_t cols, ReadTile read,
                   void* source) except -1 nogil
    cdef int spread_from(self, Py_ssize_t row, Py_ssize_t col) except -1 nogil
    cdef Py_ssize_t spread_everywhere(self) except -1 nogil
    cdef word* result(self, Py_ssize_t i, Tile* tile) noexcept nogil
    cdef bint is_all_blank(self, Py_ssize_t i) noexcept nogil
    cdef Py_ssize_t run_length(self, Py_ssize_t i) noexcept nogil
    cdef Py_ssize_t count_reached(self) noexcept nogil

    cdef word* blank(self, Py_ssize_t index) noexcept nogil
    cdef word* reached(self, Py_ssize_t index) noexcept nogil
    cdef int reserve(self, Py_ssize_t words, Py_ssize_t tiles) except -1 nogil
    cdef void release(self) noexcept nogil
    cdef void clear(self) noexcept nogil
    cdef Py_ssize_t band(self, Py_ssize_t index) noexcept nogil
    cdef Py_ssize_t strip(self, Py_ssize_t index) noexcept nogil
    cdef void locate(self, Py_ssize_t index, Tile* tile) noexcept nogil
    cdef int load(self, Py_ssize_t index, Tile* tile) except -1 nogil
    cdef void load_run(self, Py_ssize_t index) noexcept nogil
    cdef void keep(self, Py_ssize_t index, const Tile* tile) noexcept nogil
    cdef int drain(self) except -1 nogil
    cdef Filling filling(self, Py_ssize_t index, const Tile* tile, word pending) noexcept nogil
    cdef void fill(self, Py_ssize_t index, const Tile* tile) noexcept nogil
    cdef void spill(self, Py_ssize_t index, const Tile* tile, const Filling* done) noexcept nogil
    cdef void cross(self, Py_ssize_t index, const Tile* tile, word rows, int side) noexcept nogil
    cdef void reach(self, Py_ssize_t index, int row, word cells) noexcept nogil
    cdef void wake(self, Py_ssize_t index, word rows, bint next) noexcept nogil
    cdef void touch(self, Py_ssize_t index) noexcept nogil
    cdef void wipe(self, Py_ssize_t index) noexcept nogil


cdef void* take_flood() except NULL nogil
cdef void keep_flood(void* flood) noexcept nogil
cdef Flood borrow()
cdef int give_back(Flood flood) except -1
cdef void flood_one_tile(const Tile* tile, int row, int col, word* reached) noexcept nogil
