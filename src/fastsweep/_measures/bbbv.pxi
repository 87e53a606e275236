"""3BV: one click for each opening, and one for each safe cell that no opening reaches."""

from libc.stdint cimport int64_t, int8_t, uint8_t
from libc.string cimport memset

from fastsweep._core.bits cimport bit, first, lowest, size, word
from fastsweep._core.counts cimport count_mines
from fastsweep._core.kernel cimport Meter, Rows, for_avx2, poll, vector
from fastsweep._flood.folded cimport (
    MOST_COLS, Fold, Folded, Words, all_cells, around, find_blank, fits, fold_board, fold_for,
    from_north, from_west, grow,
)
from fastsweep._flood.kernel cimport Flood, Grid, borrow, give_back, read_tile, rows_at
from fastsweep._game.click cimport game_grid
from fastsweep._model.kernel cimport items


def count_clicks(cnp.ndarray layouts):
    """Return the 3BV of each layout."""
    cdef const uint8_t* mines = <uint8_t*>items(layouts, cnp.NPY_BOOL, 3)
    cdef Py_ssize_t i, n = layouts.shape[0], rows = layouts.shape[1], cols = layouts.shape[2]
    cdef cnp.ndarray result = cnp.PyArray_SimpleNew(1, layouts.shape, cnp.NPY_INT64)
    cdef int64_t* out = <int64_t*>result.data
    cdef Meter meter = 0
    cdef Flood flood = borrow()
    cdef Fold fold = fold_for(min(cols, <Py_ssize_t>MOST_COLS))
    cdef Grid grid
    with nogil:
        for i in range(n):
            # The flood only reads, so the layout can stand in for the view: 0 is a hidden cell.
            grid = game_grid(mines, <int8_t*>mines, rows, cols)
            grid.hidden = 0
            if cols > MOST_COLS or not fits(&fold, rows):
                out[i] = count_in_tiles(&grid, flood)
            elif vector.avx2:
                count_folded_avx2(&grid, &fold, &out[i])
            else:
                count_folded(&grid, &fold, &out[i])
            mines += rows * cols
            poll(&meter, rows * cols)
    give_back(flood)
    return result


cdef Py_ssize_t count_in_tiles(Grid* grid, Flood flood) except -1 nogil:
    flood.begin(grid.rows, grid.cols, read_tile, grid)
    cdef Py_ssize_t openings = flood.spread_everywhere()
    cdef Py_ssize_t cells = grid.rows * grid.cols
    return openings + cells - count_mines(grid.mines, cells) - flood.count_reached()


cdef for_avx2 count_folded_avx2(const Grid* grid, const Fold* fold, int64_t* clicks) noexcept nogil:
    count_folded(grid, fold, clicks)


cdef inline void count_folded(const Grid* grid, const Fold* fold, int64_t* clicks) noexcept nogil:
    cdef Rows board = rows_at(grid, 0, 0, grid.rows, grid.cols)
    cdef Folded folded
    cdef Words blank
    cdef int i, lone = 0
    fold_board(&board, fold[0], &folded)
    find_blank(&folded, blank)
    for i in range(1, folded.count + 1):
        lone += size(folded.hidden[i] & ~around(folded.fold, blank + i))
    clicks[0] = lone + euler_number(&folded, blank) + count_holes(&folded, blank)


cdef inline int euler_number(const Folded* folded, const word* blank) noexcept nogil:
    """The number of openings less the number of holes in them, which takes no flood.

    A run of blank cells in a row adds one, and each run that it touches in the row above takes one
    off. Together that is the runs of the two rows laid over each other, less those of the upper.
    """
    cdef Fold fold = folded.fold
    cdef word above
    cdef int i, total = 0
    for i in range(1, folded.count + 1):
        above = from_north(fold, blank[i - 1], blank[i]) & all_cells(folded, i)
        total += count_runs(fold, above | blank[i]) - count_runs(fold, above)
    return total


cdef inline int count_runs(Fold fold, word cells) noexcept nogil:
    return size(cells & ~from_west(fold, cells))


cdef inline int count_holes(const Folded* folded, const word* blank) noexcept nogil:
    """The patches of other cells that blank ones cut off from the edge. Most layouts have none."""
    cdef Fold fold = folded.fold
    cdef int i, holes = 0, last = folded.count
    cdef Words others, found
    memset(found, 0, sizeof(Words))
    found[1] = first(fold.cols)
    found[last] |= first(fold.cols) << (folded.last_span - fold.cols)
    for i in range(1, last + 1):
        others[i] = all_cells(folded, i) & ~blank[i]
        found[i] = others[i] & (found[i] | ~(fold.has_west & fold.has_east))
    grow(fold, last, found, others, False)
    for i in range(1, last + 1):
        while others[i] != found[i]:
            holes += 1
            found[i] |= bit(lowest(others[i] ^ found[i]))
            grow(fold, last, found, others, False)
    return holes
