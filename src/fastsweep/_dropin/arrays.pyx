"""A click on a board of letters held in a numpy array, whatever its strides."""

from libc.stdint cimport uint8_t, uint32_t

from fastsweep._flood.flood cimport Flood, borrow, give_back
from fastsweep._flood.grid cimport Grid, flood_from, get, offset, open_number, paint, put
from fastsweep._model.cell cimport Cell, check_case, parse_cell

import numpy as np

cnp.import_array()

cdef enum:
    # On a smaller board, handing the GIL over would cost more than the flood.
    RELEASE_GIL_CELLS = 1 << 14

# The arrays of the clicks that may be without the GIL now, each under a key of its own.
cdef dict busy = {}


def reveal(array, click):
    """Click a cell of a uint8 board array, in place, and return the number of cells changed.

    The rules are those of `updateBoard`. After an error or Ctrl-C the board is either unchanged
    or complete.
    """
    if not cnp.PyArray_Check(array) or cnp.PyArray_TYPE(array) != cnp.NPY_UINT8:
        found = getattr(array, "dtype", type(array).__name__)
        raise TypeError(
            f"reveal takes a uint8 array of letters, not {found}; "
            "to_array converts a board, and to_board a layout"
        )
    return click_array(array, click)


cdef int check_array(cnp.ndarray array) except -1:
    """Refuse an array that cannot be changed in place as a board."""
    if array.ndim != 2:
        raise ValueError(f"a board has 2 dimensions, and this array has {array.ndim}")
    if array.shape[0] == 0 or array.shape[1] == 0:
        raise ValueError("the board is empty")
    if not cnp.PyArray_ISWRITEABLE(array):
        raise ValueError("the board is read-only, and a click changes it in place; pass a copy")
    if not cnp.PyArray_ISONESEGMENT(array) and overlaps_itself(array):
        raise ValueError("cells of the board share memory with each other; pass a copy")
    return 0


cdef bint overlaps_itself(cnp.ndarray array) except -1:
    cdef Py_ssize_t extent = cnp.PyArray_ITEMSIZE(array)
    cdef int inner = abs(array.strides[1]) <= abs(array.strides[0])
    cdef int axis
    for axis in (inner, 1 - inner):
        if array.shape[axis] > 1 and abs(array.strides[axis]) < extent:
            return True
        extent += abs(array.strides[axis]) * (array.shape[axis] - 1)
    return False


cdef Py_ssize_t click_array(cnp.ndarray array, object click) except -1:
    """Click a cell of a uint8, S1 or native U1 array."""
    cdef Cell cell
    cdef Grid grid
    check_array(array)
    describe(array, &grid)
    parse_cell(click, grid.rows, grid.cols, &cell)
    if busy:
        return click_beside_others(array, &grid, cell)
    return click_grid(array, &grid, cell)


cdef Py_ssize_t click_beside_others(cnp.ndarray array, Grid* grid, Cell cell) except -1:
    """`shares_memory` lets go of the GIL, so the array is listed first, for later clicks to see."""
    key = object()
    others = list(busy.values())
    busy[key] = array
    try:
        for other in others:
            if np.shares_memory(array, other):
                raise RuntimeError("another thread is revealing this board; give each its own")
        return click_grid(array, grid, cell)
    finally:
        del busy[key]


cdef Py_ssize_t click_grid(cnp.ndarray array, Grid* grid, Cell cell) except -1:
    if not still_describes(array, grid):
        raise RuntimeError("the board was resized or retyped while the click was being read")

    cdef uint8_t* clicked = grid.cells + offset(grid, cell.row, cell.col)
    cdef uint32_t letter = get(grid, clicked)
    if letter == grid.mine:
        put(grid, clicked, b"X")
        return 1
    if letter != grid.hidden:
        check_other_letter(letter, grid.wide, cell)
        return 0
    if open_number(grid, cell.row, cell.col):
        return 1

    if grid.cols == 1 or (grid.rows > 1 and abs(grid.row_step) < abs(grid.col_step)):
        # The rules are the same for the transpose, whose rows lie along memory.
        grid.rows, grid.cols = grid.cols, grid.rows
        grid.row_step, grid.col_step = grid.col_step, grid.row_step
        cell.row, cell.col = cell.col, cell.row
    return open_blank(array, grid, cell)


cdef void describe(cnp.ndarray array, Grid* grid) noexcept:
    grid.mines = grid.cells = <uint8_t*>array.data
    grid.rows, grid.cols = array.shape[0], array.shape[1]
    grid.row_step, grid.col_step = array.strides[0], array.strides[1]
    grid.wide = cnp.PyArray_TYPE(array) == cnp.NPY_UNICODE
    grid.mine, grid.hidden, grid.blank, grid.zero = b"M", b"E", b"B", b"0"


cdef inline bint still_describes(cnp.ndarray array, const Grid* grid) noexcept:
    """Reading the click can run any code, and that code can change the array."""
    return (
        array.ndim == 2
        and <uint8_t*>array.data == grid.cells
        and array.shape[0] == grid.rows and array.shape[1] == grid.cols
        and array.strides[0] == grid.row_step and array.strides[1] == grid.col_step
        and cnp.PyArray_ITEMSIZE(array) == (4 if grid.wide else 1)
    )


cdef int check_other_letter(uint32_t letter, bint wide, Cell cell) except -1:
    if letter == 0 or not (wide or 32 <= letter < 127):
        raise ValueError(
            f"cell ({cell.row}, {cell.col}) holds the code {letter}, which is no printable "
            "character; if this is a layout, to_board converts it"
        )
    return check_case(letter, cell)


cdef Py_ssize_t open_blank(cnp.ndarray array, Grid* grid, Cell cell) except -1:
    cdef Flood flood = borrow()
    cdef Py_ssize_t opened
    if grid.rows * grid.cols < RELEASE_GIL_CELLS:
        flood_from(grid, flood, cell.row, cell.col)
        opened = paint(grid, flood, NULL)
    else:
        busy[flood] = array
        try:
            with nogil:
                flood_from(grid, flood, cell.row, cell.col)
                opened = paint(grid, flood, NULL)
        finally:
            del busy[flood]
    give_back(flood)
    return opened
