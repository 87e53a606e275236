"""Reads and writes boards that lie in memory, for the flood. Arrays, games and batches use it."""

from libc.string cimport memset

from fastsweep._core.bits cimport bit, has, lowest, without_lowest, word
from fastsweep._core.kernel cimport Sides, prefetch, vector
from fastsweep._core.runtime cimport ensure
from fastsweep._flood.log cimport log_cells, log_room
from fastsweep._flood.strokes cimport Stroke, count_at
from fastsweep._flood.tile cimport RUN_TILES, TILE_COLS, TILE_ROWS, find_strokes

cdef Py_ssize_t TILE_WORDS = sizeof(Tile) // sizeof(word)


cdef Py_ssize_t open_blank(const Grid* grid, Py_ssize_t row, Py_ssize_t col, Flood flood,
                           Log* log) except -1 nogil:
    """Open a blank cell and all that its flood reaches, and return the number of cells.

    If `flood` is None and one is needed, it comes from the pool. `log` may be NULL. An error
    changes nothing.
    """
    cdef Rows board
    if is_packed(grid) and grid.row_step == grid.cols and can_fold(grid.rows, grid.cols):
        # Changed cells are logged tile by tile, but the folded path logs in reading order. The two
        # agree only on a board of one tile.
        if not log or grid.rows <= TILE_ROWS:
            board = rows_at(grid, 0, 0, grid.rows, grid.cols)
            return open_folded(&board, row, col, log)
    return open_tiles(grid, row, col, flood, log)


cdef Py_ssize_t open_tiles(const Grid* grid, Py_ssize_t row, Py_ssize_t col, Flood flood,
                           Log* log) except -1 nogil:
    """`open_blank` for any board. Nothing is written until all that can fail is done."""
    cdef Py_ssize_t start = 0, total = 0, count
    if flood is None:
        return open_with_pooled(grid, row, col, log)
    flood.begin(grid.rows, grid.cols, read_tile, <void*>grid)
    if is_packed(grid):
        flood.read_run = read_run
    flood.spread_from(row, col)
    if log:
        log_room(log, flood.count_reached())
    while start < flood.loaded_count:
        count = flood.run_length(start) if is_packed(grid) else 1
        total += open_run(grid, flood, start, count)
        if log:
            log_run(grid, flood, start, count, log)
        start += count
    return total


cdef Py_ssize_t open_with_pooled(const Grid* grid, Py_ssize_t row, Py_ssize_t col,
                                 Log* log) except -1 nogil:
    cdef void* pooled = take_flood()
    cdef Py_ssize_t opened
    try:
        opened = open_tiles(grid, row, col, <Flood>pooled, log)
    finally:
        keep_flood(pooled)
    return opened


cdef inline Py_ssize_t open_run(const Grid* grid, Flood flood, Py_ssize_t start,
                                Py_ssize_t count) noexcept nogil:
    """Open the hidden cells among those reached, leave only them in the flood, and count them.

    The mines are read a second time: that saves storing them, and warms the cache for the writes.
    """
    cdef Tile tile
    cdef word* reached = flood.result(start, &tile)
    cdef Rows rows = rows_at(grid, tile.top, tile.left, tile.height, count * tile.width)
    if tile.width < TILE_COLS or not is_packed(grid):
        ensure(count == 1)
        return open_tile(grid, &tile, &rows, reached)
    if flood.is_all_blank(start):
        return open_all_blank(&rows)
    cdef Sides sides = Sides(
        above=tile.top > 0, below=tile.top + tile.height < grid.rows,
        west=tile.left > 0, east=tile.left + rows.n < grid.cols,
    )
    ensure(count <= RUN_TILES)
    ensure(tile.left + rows.n <= grid.cols)
    rows.word_step = flood.tile_words
    return vector.paint_run(&rows, sides, reached)


cdef inline int open_all_blank(const Rows* rows) noexcept nogil:
    """Tiles that are all blank have no counts to show, so they need not be read again."""
    cdef Rows run = rows[0]
    cdef uint8_t* cells
    cdef Py_ssize_t r, i
    for r in range(TILE_ROWS):
        for i in range(run.n // TILE_COLS):
            cells = run.cells + r * run.step + i * TILE_COLS
            prefetch(cells, 2 * run.step)
            memset(cells, run.codes.blank, TILE_COLS)
    return TILE_ROWS * run.n


cdef inline int open_tile(const Grid* grid, Tile* tile, const Rows* rows,
                          word* reached) noexcept nogil:
    cdef Stroke strokes[TILE_ROWS]
    cdef int r
    read_run(<void*>grid, tile, 1)
    cdef int opened = find_strokes(tile, reached, strokes)
    if is_packed(grid):
        vector.paint(rows, strokes)
    else:
        paint_strided(grid, rows, strokes)
    for r in range(tile.height):
        reached[r] = strokes[r].cells
    return opened


cdef void log_run(const Grid* grid, Flood flood, Py_ssize_t start, Py_ssize_t count,
                  Log* log) noexcept nogil:
    cdef Tile tile
    cdef const word* opened
    cdef Py_ssize_t i, r
    for i in range(start, start + count):
        opened = flood.result(i, &tile)
        for r in range(tile.height):
            log_cells(log, opened[r], (tile.top + r) * grid.cols + tile.left)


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
    cdef Rows rows = rows_at(grid, tile.top - 1 + i, tile.left, count, tile.width)
    rows.step, rows.word_step = step, word_step
    if is_packed(grid):
        vector.pack(&rows, &tile.mines[i], &tile.hidden[i], 2 * grid.row_step)
    else:
        pack_strided(grid, &rows, &tile.mines[i], &tile.hidden[i])


cdef void pack_strided(const Grid* grid, const Rows* rows, word* mine_words,
                       word* hidden_words) noexcept nogil:
    cdef word mines, hidden
    cdef int r, c
    for r in range(rows.rows):
        mines = hidden = 0
        for c in range(rows.n):
            mines |= bit(c) * holds(grid, rows.mines, r, c, grid.mine)
            hidden |= bit(c) * holds(grid, rows.cells, r, c, grid.hidden)
        mine_words[r], hidden_words[r] = mines, hidden


cdef inline void find_flanks(const Grid* grid, Tile* tiles, Py_ssize_t count, int start,
                             int stop) noexcept nogil:
    """Find the mines just west and east of each tile.

    Within a run they are in the next tile's words. At its two ends they are read from the board.
    """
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


cdef void paint_strided(const Grid* grid, const Rows* rows, const Stroke* strokes) noexcept nogil:
    cdef word rest
    cdef int r, count
    for r in range(rows.rows):
        rest = strokes[r].cells
        while rest:
            count = count_at(strokes + r, lowest(rest))
            put(grid, rows.cells + offset(grid, r, lowest(rest)),
                grid.zero + count if count else grid.blank)
            rest = without_lowest(rest)
