"""3BV: one click for each opening, and one for each safe cell that no opening reaches."""

from libc.stdint cimport int8_t, int64_t, uint8_t
from libc.string cimport memset

from fastsweep._core.bits cimport bit, first, lowest, size, word
from fastsweep._core.interrupts cimport Meter, poll
from fastsweep._core.simd cimport Rows, for_avx2, vector
from fastsweep._flood.flood cimport Flood, borrow, give_back
from fastsweep._flood.folded cimport (
    Fold, Folded, Words, all_cells, around, find_blank, fold_board, folds, from_north, from_west,
    grow,
)
from fastsweep._flood.grid cimport Grid, read_tile, rows_at
from fastsweep._game.field cimport field


def count_clicks(const uint8_t[:, :, ::1] layouts, int64_t[::1] out):
    cdef Py_ssize_t i, rows = layouts.shape[1], cols = layouts.shape[2]
    cdef Meter meter = 0
    cdef Flood flood = borrow()
    cdef Grid grid
    with nogil:
        for i in range(layouts.shape[0]):
            # The flood only reads, so the layout can stand in for the view: 0 is a hidden cell.
            grid = field(&layouts[i, 0, 0], <int8_t*>&layouts[i, 0, 0], rows, cols)
            grid.hidden = 0
            if not folds(rows, cols):
                out[i] = count_in_tiles(&grid, flood)
            elif vector.avx2:
                count_folded_avx2(&grid, &out[i])
            else:
                count_folded(&grid, &out[i])
            poll(&meter, rows * cols)
    give_back(flood)


cdef Py_ssize_t count_in_tiles(Grid* grid, Flood flood) except -1 nogil:
    flood.begin(grid.rows, grid.cols, read_tile, grid)
    cdef Py_ssize_t openings = flood.spread_everywhere()
    return openings + count_safe(grid.mines, grid.rows * grid.cols) - flood.count_reached()


cdef inline Py_ssize_t count_safe(const uint8_t* layout, Py_ssize_t cells) noexcept nogil:
    """Sums of 240 cells fit a byte, which lets the compiler add 16 at a time."""
    cdef Py_ssize_t start, i, safe = cells
    cdef uint8_t mines
    for start in range(0, cells, 240):
        mines = 0
        for i in range(start, min(start + 240, cells)):
            mines += layout[i]
        safe -= mines
    return safe


cdef for_avx2 count_folded_avx2(const Grid* grid, int64_t* clicks) noexcept nogil:
    count_folded(grid, clicks)


cdef inline void count_folded(const Grid* grid, int64_t* clicks) noexcept nogil:
    cdef Rows board = rows_at(grid, 0, 0, grid.rows, grid.cols)
    cdef Folded folded
    cdef Words blank
    cdef int i, lone = 0
    fold_board(&board, &folded)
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
