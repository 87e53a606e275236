"""Checks on the layouts and views that a caller passes in.

An array that already has the right type and is C-contiguous is checked in one pass over its bytes.
Anything else takes the slow path in irregular.py.
"""

from cpython.long cimport PyLong_AsLongAndOverflow

from fastsweep._model.view cimport HIGHEST_NUMBER, VOID

import numpy as np

from fastsweep._model import irregular
from fastsweep._model.limits import SOLVER_LIMIT
from fastsweep._model.uncounted import EDGES, UNCOUNTED, Uncounted


cpdef cnp.ndarray layout_array(object layout):
    """Return one layout or a stack as a C-contiguous bool array, copied only if need be."""
    if is_packed_array(layout, cnp.NPY_BOOL) and 2 <= (<cnp.ndarray>layout).ndim <= 3:
        return layout
    return irregular.packed_layouts(layout)


cpdef cnp.ndarray checked_layouts(object layout):
    """Like `layout_array`, and every true byte is 1. A bool view of other bytes may hold 2."""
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
        if holds_only(<cnp.ndarray>view, VOID, HIGHEST_NUMBER):
            return view
    return irregular.packed_view(view)


cdef Py_ssize_t checked_mines(object mines, Py_ssize_t cells) except -1:
    """Return a number of mines that fits in so many cells."""
    cdef int overflow = 0
    cdef long small = PyLong_AsLongAndOverflow(mines, &overflow) if type(mines) is int else -1
    return small if 0 <= small <= cells else irregular.mine_count(mines, cells)


cdef int read_prior(object mines, Py_ssize_t cells, Prior* prior) except -1:
    """Check a total, an Uncounted or None, for a view of so many cells."""
    cdef int i
    prior[0] = Prior(0, 0, 0)
    if mines is None:
        mines = UNCOUNTED
    if type(mines) is int or not isinstance(mines, Uncounted):
        prior.total = checked_mines(mines, cells)
        return 0
    prior.density = mines.density
    for edge in mines.cut:
        i = EDGES.index(edge)
        prior.cut |= 1 << i
    return 0


cdef cnp.ndarray read_position(object view, object mines, Prior* prior):
    """Check both arguments of a call to the solver, and return the view."""
    cdef cnp.ndarray cells = checked_view(within(SOLVER_LIMIT, "view", view))
    read_prior(mines, cnp.PyArray_SIZE(cells), prior)
    return cells


def checked_position(view, mines):
    """Return a view as `checked_view` does, and either its total as an int or an Uncounted."""
    view = checked_view(view)
    if mines is None or isinstance(mines, Uncounted):
        return view, mines or UNCOUNTED
    return view, checked_mines(mines, view.size)


cpdef int check_out(object out, cnp.dtype dtype, cnp.ndarray cells, str kind) except -1:
    """Check that `out` can take a result of this type for each of a view's or a layout's cells."""
    if not (
        cnp.PyArray_Check(out) and cnp.PyArray_EquivTypes((<cnp.ndarray>out).descr, dtype)
        and cnp.PyArray_SAMESHAPE(<cnp.ndarray>out, cells)
        and cnp.PyArray_ISWRITEABLE(<cnp.ndarray>out)
    ):
        raise irregular.bad_out(out, dtype, cells, kind)
    return 0


cpdef cnp.ndarray rectangular(str kind, cells):
    """Return `cells`, which are meant for a view or a layout, as an array of any type."""
    if cnp.PyArray_CheckExact(cells) and (<cnp.ndarray>cells).ndim >= 2:
        return cells
    return irregular.as_array(kind, cells)


cpdef cnp.ndarray within(object limit, str kind, object cells):
    """Like `rectangular`, and refuse a board, or a stack of boards, that is past a `Limit`."""
    cdef cnp.ndarray array = rectangular(kind, cells)
    if array.ndim >= 2 and cnp.PyArray_SIZE(array) > <Py_ssize_t>(<tuple>limit)[0]:
        limit.check(array.shape[array.ndim - 2], array.shape[array.ndim - 1])
    return array


cdef inline bint is_one_grid(cnp.ndarray array) noexcept:
    return array.ndim == 2 and array.shape[0] > 0 and array.shape[1] > 0


cdef inline bint holds_only(cnp.ndarray packed, int least, int most) noexcept:
    return is_within(packed.data, cnp.PyArray_SIZE(packed), least, most)


cdef void* items(cnp.ndarray array, int dtype, int axes) except NULL:
    """The data pointer of an array, after a check of its type, its axes and that it is contiguous.

    It stands in for a typed memoryview, whose support code is slow to compile. The arrays come from
    our own Python code, so the error would be our bug and not the user's.
    """
    if array is None or array.ndim != axes or not cnp.PyArray_ISCARRAY_RO(array) or (
        not cnp.PyArray_EquivTypenums(cnp.PyArray_TYPE(array), dtype)
    ):
        raise TypeError("a kernel was given an array of the wrong type or layout")
    return array.data
