"""Reads and writes boards that lie in memory, for the flood. Arrays, games and batches use it."""

from libc.string cimport memset

from fastsweep._core.bits cimport bit, has, lowest, without_lowest, word
from fastsweep._core.simd cimport Rows, vector
from fastsweep._flood.tile cimport RUN_TILES, TILE_COLS, TILE_ROWS, Stroke, count_at, find_strokes

cdef Py_ssize_t TILE_WORDS = sizeof(Tile) // sizeof(word)
cdef Py_ssize_t STROKE_WORDS = sizeof(Stroke) // sizeof(word)


cdef int flood_from(Grid* grid, Flood flood, Py_ssize_t row, Py_ssize_t col) except -1 nogil:
    """Find what a click on a blank cell opens. Nothing is written until `paint`."""
    flood.begin(grid.rows, grid.cols, read_tile, grid)
    if is_packed(grid):
        flood.read_run = read_run
    return flood.spread_from(row, col)


cdef Py_ssize_t paint(Grid* grid, Flood flood, int32_t* opened) noexcept nogil:
    """Open the cells that the flood reached, and return their number.

    `opened`, unless NULL, gets their flat indices; `flood.count_reached()` slots are enough.
    """
    cdef Py_ssize_t start = 0, total = 0, count
    while start < flood.loaded_count:
        count = flood.run_length(start) if is_packed(grid) else 1
        if flood.is_plain(start) and is_packed(grid) and not opened:
            total += open_plain_run(grid, flood, start, count)
        else:
            total += open_run(grid, flood, start, count, opened + total if opened else NULL)
        start += count
    return total


cdef Py_ssize_t open_plain_run(const Grid* grid, Flood flood, Py_ssize_t start,
                               Py_ssize_t count) noexcept nogil:
    """Plain tiles have no counts to show, so they need not be read again."""
    cdef Tile tile
    cdef int r
    flood.result(start, &tile)
    for r in range(TILE_ROWS):
        memset(grid.cells + offset(grid, tile.top + r, tile.left), grid.blank, count * TILE_COLS)
    return count * TILE_ROWS * TILE_COLS


cdef inline Py_ssize_t open_run(const Grid* grid, Flood flood, Py_ssize_t start, Py_ssize_t count,
                                int32_t* opened) noexcept nogil:
    """The mines are read again, which spares keeping them and fetches the bytes to write."""
    cdef Tile tiles[RUN_TILES]
    cdef Stroke strokes[RUN_TILES][TILE_ROWS]
    cdef const word* reached[RUN_TILES]
    cdef Py_ssize_t total = 0, cells, i
    for i in range(count):
        reached[i] = flood.result(start + i, tiles + i)
    read_run(<void*>grid, tiles, count)
    for i in range(count):
        cells = find_strokes(tiles + i, reached[i], strokes[i])
        if opened:
            list_cells(grid, tiles + i, strokes[i], opened + total)
        total += cells
    paint_run(grid, tiles, count, strokes[0])
    return total


cdef inline bint is_packed(const Grid* grid) noexcept nogil:
    """Whether a row is one span of bytes, which the vector primitives need."""
    return grid.col_step == 1 and not grid.wide


cdef int read_tile(void* grid, Tile* tile) except -1 nogil:
    read_run(grid, tile, 1)
    return 0


cdef void read_run(void* source, Tile* tiles, Py_ssize_t count) noexcept nogil:
    """Read a lone tile from top to bottom, and a longer run along each of its rows."""
    cdef const Grid* grid = <Grid*>source
    # The rows to read, counted from the one above the tiles.
    cdef int start = tiles.top == 0
    cdef int stop = tiles.height + 1 + (tiles.top + tiles.height < grid.rows)
    cdef Py_ssize_t i, below = tiles.height + 1
    for i in range(count):
        tiles[i].mines[0] = tiles[i].mines[below] = 0
    if count == 1:
        pack(grid, tiles, start, stop - start, grid.row_step, 1)
    else:
        for i in range(start, stop):
            pack(grid, tiles, i, count, TILE_COLS, TILE_WORDS)
    find_flanks(grid, tiles, count, start, stop)


cdef inline void pack(const Grid* grid, Tile* tile, int i, int count, Py_ssize_t step,
                      Py_ssize_t word_step) noexcept nogil:
    """Fill in `count` words of mines and of hidden cells, from index i of this tile on."""
    cdef Py_ssize_t corner = offset(grid, tile.top - 1 + i, tile.left)
    cdef Rows rows = Rows(
        grid.mines + corner, grid.cells + corner, step, word_step, 2 * grid.row_step,
        count, tile.width, grid.mine, grid.hidden, &tile.mines[i], &tile.hidden[i],
    )
    if is_packed(grid):
        vector.pack(&rows)
    else:
        pack_strided(grid, &rows)


cdef void pack_strided(const Grid* grid, const Rows* rows) noexcept nogil:
    cdef word mines, hidden
    cdef int r, c
    for r in range(rows.rows):
        mines = hidden = 0
        for c in range(rows.n):
            mines |= bit(c) * holds(grid, rows.mines, r, c, grid.mine)
            hidden |= bit(c) * holds(grid, rows.cells, r, c, grid.hidden)
        rows.mine_words[r], rows.hidden_words[r] = mines, hidden


cdef inline void find_flanks(const Grid* grid, Tile* tiles, Py_ssize_t count, int start,
                             int stop) noexcept nogil:
    """Within a run the flanks are in the next tile's words. At its ends they are on the board."""
    cdef const uint8_t* corner = grid.mines + offset(grid, tiles.top, tiles.left)
    cdef int width = count * TILE_COLS
    cdef Py_ssize_t i, r
    memset(tiles.flanks, 0, sizeof(tiles.flanks))
    for i in range(1, count):
        for r in range(tiles.height + 2):
            tiles[i].flanks[r] = has(tiles[i - 1].mines[r], TILE_COLS - 1)
            tiles[i - 1].flanks[r] |= tiles[i].mines[r] << (TILE_COLS - 1)
    if tiles.left:
        for r in range(start, stop):
            tiles.flanks[r] |= holds(grid, corner, r - 1, -1, grid.mine)
    if tiles.left + width < grid.cols:
        for r in range(start, stop):
            tiles[count - 1].flanks[r] |= (
                bit(TILE_COLS - 1) * holds(grid, corner, r - 1, width, grid.mine)
            )


cdef inline void paint_run(const Grid* grid, const Tile* tiles, Py_ssize_t count,
                           const Stroke* strokes) noexcept nogil:
    cdef uint8_t* cells = grid.cells + offset(grid, tiles.top, tiles.left)
    cdef int r
    if not is_packed(grid):
        paint_strided(grid, cells, tiles.height, strokes)
    elif count == 1:
        vector.paint(cells, grid.row_step, tiles.height, tiles.width, strokes, STROKE_WORDS,
                     grid.blank, grid.zero)
    else:
        for r in range(tiles.height):
            vector.paint(cells + offset(grid, r, 0), TILE_COLS, count, TILE_COLS, strokes + r,
                         TILE_ROWS * STROKE_WORDS, grid.blank, grid.zero)


cdef void paint_strided(const Grid* grid, uint8_t* cells, int height,
                        const Stroke* strokes) noexcept nogil:
    cdef word rest
    cdef int r, count
    for r in range(height):
        rest = strokes[r].cells
        while rest:
            count = count_at(strokes + r, lowest(rest))
            put(grid, cells + offset(grid, r, lowest(rest)),
                grid.zero + count if count else grid.blank)
            rest = without_lowest(rest)


cdef inline void list_cells(const Grid* grid, const Tile* tile, const Stroke* strokes,
                            int32_t* out) noexcept nogil:
    cdef word rest
    cdef Py_ssize_t r, first_cell
    for r in range(tile.height):
        rest, first_cell = strokes[r].cells, (tile.top + r) * grid.cols + tile.left
        while rest:
            out[0] = first_cell + lowest(rest)
            out += 1
            rest = without_lowest(rest)
