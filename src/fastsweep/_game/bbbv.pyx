"""3BV: one click for each opening, and one for each safe cell that no opening reaches."""

from libc.stdint cimport int8_t, int64_t, uint8_t

from fastsweep._core.interrupts cimport Meter, poll
from fastsweep._flood.flood cimport Flood, borrow, give_back
from fastsweep._flood.grid cimport Grid, read_tile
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
            flood.begin(rows, cols, read_tile, &grid)
            out[i] = flood.spread_everywhere()
            out[i] += count_safe(grid.mines, rows * cols) - flood.count_reached()
            poll(&meter, rows * cols)
    give_back(flood)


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
