"""Reads and writes boards that lie in memory, for the flood. Arrays, games and batches use it."""

from libc.stdint cimport uintptr_t
from libc.string cimport memset

from fastsweep._core.bits cimport bit, lowest, size, without_lowest, word
from fastsweep._core.simd cimport Rows, prefetch, vector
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
    cdef int start = tile.top == 0  # the first row to read, counted from the one above the tile
    cdef Py_ssize_t corner = offset(grid, tile.top - 1 + start, tile.left)
    cdef Rows rows
    rows.mines, rows.cells, rows.step = grid.mines + corner, grid.cells + corner, grid.row_step
    rows.rows = tile.height + 1 + (tile.top + tile.height < grid.rows) - start
    rows.n = tile.width
    rows.west, rows.east = tile.left > 0, tile.left + tile.width < grid.cols
    rows.mine, rows.hidden = grid.mine, grid.hidden
    rows.mine_words = &tile.mines[start]
    rows.flank_words = &tile.flanks[start]
    rows.hidden_words = &tile.hidden[start]
    tile.mines[0] = tile.mines[tile.height + 1] = tile.flanks[0] = tile.flanks[tile.height + 1] = 0
    if not is_packed(grid):
        pack_strided(grid, &rows)
        return
    vector.pack(&rows)
    if grid.cols > 4 * TILE_COLS:
        prefetch_band(grid, tile)


cdef inline bint is_packed(const Grid* grid) noexcept nogil:
    """Whether a row is one run of bytes, which the vector primitives need."""
    return grid.col_step == 1 and not grid.wide


cdef inline void prefetch_band(const Grid* grid, const Tile* tile) noexcept nogil:
    """The CPU does not foresee reads from 18 rows at once, so ask for the next tiles' bytes."""
    cdef int r
    for r in range(TILE_ROWS):
        prefetch(<uintptr_t>grid.mines + offset(grid, tile.top + TILE_ROWS + 1, (tile.left * TILE_ROWS) + r * 64))


cdef void pack_strided(const Grid* grid, const Rows* rows) noexcept nogil:
    cdef int r, c
    for r in range(rows.rows):
        rows.mine_words[r] = rows.flank_words[r] = rows.hidden_words[r] = 0
        for c in range(rows.n):
            rows.mine_words[r] |= bit(c) * holds(grid, rows.mines, r, c, grid.mine)
            rows.hidden_words[r] |= bit(c) * holds(grid, rows.cells, r, c, grid.hidden)
        if rows.west and holds(grid, rows.mines, r, -1, grid.mine):
            rows.flank_words[r] |= bit(0)
        if rows.east and holds(grid, rows.mines, r, TILE_COLS, grid.mine):
            rows.flank_words[r] |= bit(TILE_COLS - 1)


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
