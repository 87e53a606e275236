"""Checks on the layouts and views that a caller brings.

An array that is already right is passed in one look at its bytes. All else goes the long way,
through numpy, which converts it or finds the cell to name in the error.
"""

from cpython.long cimport PyLong_AsLongAndOverflow

from fastsweep._model.view cimport EXPLODED, HIGHEST_NUMBER

import numpy as np

from fastsweep._model.errors import ImpossiblePosition, ragged
from fastsweep._model.level import checked_integer
from fastsweep._model.plural import several

cnp.import_array()

cdef enum:
    MOST_THREADS = 1024


cpdef cnp.ndarray layout_array(object layout):
    """Return one layout or a stack as a C-contiguous bool array, copied only if need be."""
    if is_packed_array(layout, cnp.NPY_BOOL) and 2 <= (<cnp.ndarray>layout).ndim <= 3:
        return layout
    cells = rectangular("layout", layout)
    if cells.dtype != np.bool_ and cells.ndim and cells.size:
        hint = "a layout holds booleans or 0 and 1 (to_layout converts a board of letters)"
        check_range(cells, 0, 1, hint)
    if cells.ndim not in (2, 3):
        raise ValueError(
            f"a layout has shape (rows, cols) and a stack (n, rows, cols), not {cells.shape}"
        )
    return np.ascontiguousarray(cells, np.bool_)


cpdef cnp.ndarray checked_layouts(object layout):
    """Like `layout_array`, and every true byte is 1, which a reinterpreted array's need not be."""
    cdef cnp.ndarray mines = layout_array(layout)
    return mines if holds_only(mines, 0, 1) else mines.view(np.uint8).astype(np.bool_)


cpdef cnp.ndarray checked_layout(object layout):
    """Like `checked_layouts`, for exactly one layout with at least one cell."""
    cdef cnp.ndarray mines = checked_layouts(layout)
    if not is_one_grid(mines):
        raise ValueError(f"expected one layout with rows and columns, not shape {np.shape(mines)}")
    return mines


cpdef cnp.ndarray checked_view(object view):
    """Return a view as a C-contiguous int8 array, copied only if need be."""
    if is_packed_array(view, cnp.NPY_INT8) and is_one_grid(<cnp.ndarray>view):
        if holds_only(<cnp.ndarray>view, EXPLODED, HIGHEST_NUMBER):
            return view
    cells = rectangular("view", view)
    if not is_one_grid(cells):
        advice = "; pass one view of the stack at a time" if cells.ndim == 3 else ""
        raise ValueError(f"a view has rows and columns, not shape {cells.shape}{advice}")
    hint = "a view holds integers from -4 to 8 (to_view converts a board)"
    check_range(cells, EXPLODED, HIGHEST_NUMBER, hint)
    return np.ascontiguousarray(cells, np.int8)


cdef Py_ssize_t checked_mines(object mines, Py_ssize_t cells) except -1:
    """Return a number of mines that fits in so many cells."""
    cdef int overflow = 0
    cdef long small = PyLong_AsLongAndOverflow(mines, &overflow) if type(mines) is int else -1
    if 0 <= small <= cells:
        return small
    mines = checked_integer("mines", mines, 0)
    if mines > cells:
        raise ImpossiblePosition(
            f"a mine count of {mines} does not fit in {several(cells, 'cell')}"
        )
    return mines


def checked_position(view, mines):
    """Return a view as `checked_view` does, and a number of mines that it has the cells for."""
    view = checked_view(view)
    return view, checked_mines(mines, view.size)


def checked_threads(threads):
    if type(threads) is int and threads == 1:
        return threads
    return checked_integer("threads", threads, 1, MOST_THREADS)


cpdef int check_out(object out, cnp.dtype dtype, cnp.ndarray cells, str kind) except -1:
    """Check that `out` can take a result of this type for each of a view's or a layout's cells."""
    if not cnp.PyArray_Check(out) or not cnp.PyArray_EquivTypes((<cnp.ndarray>out).descr, dtype):
        found = getattr(out, "dtype", type(out).__name__)
        raise TypeError(f"out must be a {dtype} array, not {found}")
    if not cnp.PyArray_SAMESHAPE(<cnp.ndarray>out, cells):
        raise ValueError(f"out has shape {out.shape} and the {kind} has shape {np.shape(cells)}")
    if not cnp.PyArray_ISWRITEABLE(<cnp.ndarray>out):
        raise ValueError("out is read-only")
    return 0


def first_cell(mask):
    """Return the index of the first true cell, in reading order."""
    return tuple([int(i) for i in np.unravel_index(int(mask.argmax()), mask.shape)])


def rectangular(str kind, cells):
    """Return `cells`, which are meant for a view or a layout, as an array of any type."""
    if cnp.PyArray_CheckExact(cells) and (<cnp.ndarray>cells).ndim >= 2:
        return cells
    try:
        array = np.asarray(cells)
    except ValueError:
        lengths = [len(row) if hasattr(row, "__len__") else 0 for row in cells]
        for r, length in enumerate(lengths):
            if length != lengths[0]:
                raise ragged(kind, r, length, lengths[0]) from None
        raise ValueError(f"the {kind} is ragged") from None
    if array.shape == () and array.dtype == object:
        raise TypeError(f"a {kind} is an array or a list of rows, not {type(cells).__name__}")
    return array.reshape(0, 0) if array.shape == (0,) else array


cdef inline bint is_one_grid(cnp.ndarray array) noexcept:
    return array.ndim == 2 and array.shape[0] > 0 and array.shape[1] > 0


cdef inline bint holds_only(cnp.ndarray packed, int least, int most) noexcept:
    return is_within(packed.data, cnp.PyArray_SIZE(packed), least, most)


cdef int check_range(object cells, int least, int most, str rule) except -1:
    if cells.dtype.kind not in "iu":
        raise TypeError(f"{rule}, not values of dtype {cells.dtype}")
    if cells.min() < least or cells.max() > most:
        cell = first_cell((cells < least) | (cells > most))
        raise ValueError(f"cell {cell} is {cells[cell]}, but {rule}")
    return 0
