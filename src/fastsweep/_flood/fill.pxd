# The flood within one tile. It enters the cells that are in both `blank` and `reached`: those leave
# `blank`, and their neighbours join `reached`. Both have a word a row, and one more on each side.
#
# There are two ways to do it. `follow` takes one row at a time, and suits a narrow front. Each of
# its steps has to wait for the last, so on a broad front `sweep` goes first, with all rows at once.

from fastsweep._core.bits cimport (
    bit, dilate, east, first, has, lowest, only_if, size, spread, spread_evenly, west,
    without_lowest, word,
)
from fastsweep._core.runtime cimport ensure
from fastsweep._flood.tile cimport TILE_COLS, TILE_ROWS

cdef enum:
    BROAD = 3  # the rows in the narrowest front that is worth a sweep


cdef struct Filling:
    word* blank
    word* reached
    int height
    # Sets of rows: bit r is row r.
    word pending           # those that may have a cell to enter
    word to_west, to_east  # those whose westmost and eastmost cell has been entered


cdef inline void reach_edges(Filling* tile, word from_west, word from_east) noexcept nogil:
    """Reach the end cells of these rows, and find the rows that have a cell to enter."""
    cdef word pending = 0
    cdef Py_ssize_t r
    for r in range(tile.height):
        tile.reached[r] |= ((from_west >> r) & 1) | (from_east >> r << (TILE_COLS - 1))
        pending |= <word>((tile.reached[r] & tile.blank[r]) != 0) << r
    tile.pending = pending


cdef inline bint fill_plain(Filling* tile) noexcept nogil:
    """Enter every cell, if the tile is of full size and all blank."""
    cdef word everywhere = first(TILE_COLS)
    cdef Py_ssize_t r
    for r in range(tile.height):
        everywhere &= tile.blank[r]
    if tile.height < TILE_ROWS or everywhere != first(TILE_COLS):
        return False
    for r in range(TILE_ROWS):
        tile.blank[r] = 0
    for r in range(-1, TILE_ROWS + 1):
        tile.reached[r] = everywhere
    tile.pending, tile.to_west, tile.to_east = 0, first(TILE_ROWS), first(TILE_ROWS)
    return True


cdef inline void sweep(Filling* tile) noexcept nogil:
    """Spread along all rows, then down and up, for as long as the front stays broad."""
    cdef word padded[TILE_ROWS + 2]
    cdef word* entered = padded + 1
    cdef word along[TILE_ROWS]
    cdef word* blank = tile.blank
    cdef word* reached = tile.reached
    cdef word down, up, pending = 0, to_west = 0, to_east = 0
    cdef Py_ssize_t r, s, front = size(tile.pending)
    if front < BROAD or tile.height < TILE_ROWS:
        return
    padded[0] = padded[TILE_ROWS + 1] = 0
    for r in range(tile.height):
        entered[r] = reached[r] & blank[r]
    while front >= BROAD:
        for r in range(tile.height):
            entered[r] = along[r] = spread_evenly(entered[r], blank[r])
        down = up = front = 0
        for r in range(TILE_ROWS):
            s = TILE_ROWS - 1 - r
            down = entered[r] = entered[r] | (dilate(down) & blank[r])
            up = entered[s] = entered[s] | (dilate(up) & blank[s])
        for r in range(tile.height):
            front += entered[r] != along[r]

    (reached - 1)[0] |= dilate(entered[0])
    reached[TILE_ROWS] |= dilate(entered[TILE_ROWS - 1])
    for r in range(tile.height):
        blank[r] ^= entered[r]
        reached[r] |= dilate(entered[r - 1] | entered[r] | entered[r + 1])
        pending |= <word>((reached[r] & blank[r]) != 0) << r
        to_west |= (entered[r] & 1) << r
        to_east |= entered[r] >> (TILE_COLS - 1) << r
    tile.pending, tile.to_west, tile.to_east = pending, to_west, to_east


cdef inline void follow(Filling* tile) noexcept nogil:
    """Spread along a pending row, and so make those above and below it pending, until none is."""
    cdef word* blank = tile.blank
    cdef word* reached = tile.reached
    cdef word row, entered, halo
    cdef Py_ssize_t r
    while tile.pending:
        r = lowest(tile.pending)
        ensure(r < tile.height)
        row = tile.pending ^ without_lowest(tile.pending)
        entered = spread(reached[r] & blank[r], blank[r])
        halo = dilate(entered)
        blank[r] ^= entered
        reached[r - 1] |= halo
        reached[r] |= halo
        reached[r + 1] |= halo
        tile.pending = first(tile.height) & (
            without_lowest(tile.pending)
            | only_if(halo & blank[r - 1], west(row))
            | only_if(halo & blank[r + 1], east(row))
        )
        tile.to_west |= only_if(has(entered, 0), row)
        tile.to_east |= only_if(has(entered, TILE_COLS - 1), row)
