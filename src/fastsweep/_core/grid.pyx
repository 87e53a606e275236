"""Reads and writes boards that lie in memory, for the flood. Arrays, games and batches use it."""

from libc.string cimport memset

from fastsweep._core.bits cimport bit, lowest, size, without_lowest, word
from fastsweep._core.simd cimport vector
from fastsweep._core.tile cimport TILE_COLS, TILE_ROWS, Stroke, find_strokes


cdef int flood_from(Grid* grid, Flood flood, Py_ssize_t row, Py_ssize_t col) except -1 nogil:
    """Find what a click on a blank cell opens. Nothing is written until `paint`."""
    flood.begin(grid.rows, grid.cols, read_tile, grid)
    return flood.spread_from(row, col)


cdef Py_ssize_t paint(Grid* grid, Flood flood, int32_t* opened) noexcept nogil:
    """Open the cells that the flood reached, and return their number.

    `opened`, unless NULL, gets their flat indices; `flood.count_reached()` slots are enough.
    """
    cdef Tile tile
    cdef Stroke strokes[TILE_ROWS]
    cdef const word* reached
    cdef Py_ssize_t i, total = 0
    cdef int r
    for i in range(flood.loaded_count):
        reached = flood.result(i, &tile)
        pack_tile(grid, &tile)
        find_strokes(&tile, reached, strokes)
        paint_tile(grid, &tile, strokes)
        if opened:
            total += list_cells(grid, &tile, strokes, opened + total)
        else:
            for r in range(tile.height):
                total += size(strokes[r].cells)
    return total


cdef int read_tile(void* grid, Tile* tile) except -1 nogil:
    pack_tile(<Grid*>grid, tile)
    return 0


cdef void pack_tile(const Grid* grid, Tile* tile) noexcept nogil:
    # The rows to read, counted from the one above the tile.
    cdef int start = tile.top == 0
    cdef int rows = tile.height + 1 + (tile.top + tile.height < grid.rows) - start
    cdef const uint8_t* mines = grid.mines + offset(grid, tile.top - 1 + start, tile.left)
    cdef const uint8_t* cells = grid.cells + offset(grid, tile.top, tile.left)
    tile.mines[0] = tile.mines[tile.height + 1] = 0
    pack(grid, mines, rows, tile.width, grid.mine, tile.mines + start)
    pack(grid, cells, tile.height, tile.width, grid.hidden, tile.hidden)
    memset(tile.flanks, 0, sizeof(tile.flanks))
    if tile.left:
        pack_column(grid, mines - grid.col_step, rows, 0, tile.flanks + start)
    if tile.left + tile.width < grid.cols:
        pack_column(grid, mines + TILE_COLS * grid.col_step, rows, TILE_COLS - 1,
                    tile.flanks + start)


cdef inline bint is_packed(const Grid* grid) noexcept nogil:
    """Whether a row is one run of bytes, which the vector primitives need."""
    return grid.col_step == 1 and not grid.wide


cdef inline void pack(const Grid* grid, const uint8_t* cells, int rows, int width, uint8_t value,
                      word* out) noexcept nogil:
    cdef int r, c
    if is_packed(grid):
        vector.pack(cells, grid.row_step, rows, width, value, out)
        return
    for r in range(rows):
        out[r] = 0
        for c in range(width):
            out[r] |= bit(c) * (get(grid, cells + offset(grid, r, c)) == value)


cdef inline void pack_column(const Grid* grid, const uint8_t* mines, int rows, int position,
                             word* out) noexcept nogil:
    cdef Py_ssize_t step = grid.row_step
    cdef uint8_t mine = grid.mine
    cdef int r
    for r in range(rows):
        out[r] |= bit(position) * (get(grid, mines + r * step) == mine)


cdef inline void paint_tile(const Grid* grid, const Tile* tile,
                            const Stroke* strokes) noexcept nogil:
    cdef uint8_t* cells = grid.cells + offset(grid, tile.top, tile.left)
    cdef uint8_t letters[TILE_COLS]
    cdef word rest
    cdef int r
    if is_packed(grid):
        vector.paint(cells, grid.row_step, tile.height, tile.width, strokes, grid.blank, grid.zero)
        return
    memset(letters, 0, TILE_COLS)
    for r in range(tile.height):
        vector.paint(letters, 0, 1, TILE_COLS, strokes + r, grid.blank, grid.zero)
        rest = strokes[r].cells
        while rest:
            put(grid, cells + offset(grid, r, lowest(rest)), letters[lowest(rest)])
            rest = without_lowest(rest)


cdef inline int list_cells(const Grid* grid, const Tile* tile, const Stroke* strokes,
                           int32_t* out) noexcept nogil:
    cdef word rest
    cdef int r, count = 0
    for r in range(tile.height):
        rest = strokes[r].cells
        while rest:
            out[count] = (tile.top + r) * grid.cols + tile.left + lowest(rest)
            count += 1
            rest = without_lowest(rest)
    return count
