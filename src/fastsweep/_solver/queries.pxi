"""The solver's entry points from Python: probabilities and forced guesses."""

cimport numpy as cnp
from libc.stdint cimport int8_t, int64_t

from fastsweep._model.kernel cimport checked_mines, checked_view, items

from fastsweep._model.errors import BudgetExceeded, ImpossiblePosition
from fastsweep._model.wording import numbered


def probabilities(view, mines, bint trust_flags, budget, cnp.ndarray out):
    """Return the probabilities: in `out`, if that is a packed float64 array of the view's shape."""
    cdef cnp.ndarray cells = checked_view(view)
    cdef Py_ssize_t count = checked_mines(mines, cnp.PyArray_SIZE(cells))
    cdef Workspace workspace = counted(cells, count, trust_flags, budget)
    out = risks(workspace, out)
    give_back(workspace)
    return out


def fill_probabilities(cnp.ndarray views, cnp.ndarray mines, bint trust_flags, budget,
                       cnp.ndarray out, Py_ssize_t first):
    """The same for a checked piece of a stack, which begins with view `first`."""
    cdef const int8_t* seen = <int8_t*>items(views, cnp.NPY_INT8, 3)
    cdef const int64_t* totals = <int64_t*>items(mines, cnp.NPY_INT64, 1)
    cdef double* chances = <double*>items(out, cnp.NPY_FLOAT64, 3)
    cdef Workspace workspace = borrow(views.shape[1], views.shape[2], budget)
    cdef Py_ssize_t i = 0, cells = views.shape[1] * views.shape[2]
    try:
        with nogil:
            for i in range(views.shape[0]):
                workspace.count(seen + i * cells, totals[i], trust_flags)
                workspace.write_risks(chances + i * cells)
    except (BudgetExceeded, ImpossiblePosition) as error:
        raise numbered(error, "view", first + i) from None
    give_back(workspace)


def probabilities_and_forced(view, mines, bint trust_flags, budget):
    """For a checked position."""
    cdef Workspace workspace = counted(view, mines, trust_flags, budget)
    result = risks(workspace, None)
    with nogil:
        if workspace.counter.mark_certain():
            workspace.recount()
    groups = forced_guesses(workspace.counter)
    give_back(workspace)
    return result, groups


cdef cnp.ndarray risks(Workspace workspace, cnp.ndarray out):
    cdef cnp.npy_intp[2] shape = [workspace.position.rows, workspace.position.cols]
    if out is None or not is_packed_risks(out, shape):
        out = cnp.PyArray_SimpleNew(2, shape, cnp.NPY_FLOAT64)
    workspace.write_risks(<double*>out.data)
    return out


cdef inline bint is_packed_risks(cnp.ndarray out, const cnp.npy_intp* shape) noexcept:
    return (
        cnp.PyArray_TYPE(out) == cnp.NPY_FLOAT64 and cnp.PyArray_ISCARRAY(out)
        and out.ndim == 2 and out.shape[0] == shape[0] and out.shape[1] == shape[1]
    )
