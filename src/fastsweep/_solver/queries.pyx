"""From a caller's view to Python's answers: probabilities and forced guesses."""

cimport numpy as cnp
from libc.stdint cimport int8_t, int64_t

from fastsweep._model.checks cimport checked_mines, checked_view
from fastsweep._solver.groups cimport forced_guesses
from fastsweep._solver.workspace cimport Workspace, borrow, counted, give_back

from fastsweep._model.errors import BudgetExceeded, ImpossiblePosition, numbered

cnp.import_array()


def probabilities(view, mines, bint trust_flags, budget, cnp.ndarray out):
    """Return the probabilities: in `out`, if that is a packed float64 array of the view's shape."""
    cdef cnp.ndarray cells = checked_view(view)
    cdef Py_ssize_t count = checked_mines(mines, cnp.PyArray_SIZE(cells))
    cdef Workspace workspace = counted(cells, count, trust_flags, budget)
    out = risks(workspace, out)
    give_back(workspace)
    return out


def fill_probabilities(const int8_t[:, :, ::1] views, const int64_t[::1] mines, bint trust_flags,
                       budget, double[:, :, ::1] out, Py_ssize_t first):
    """The same for a checked piece of a stack, which begins with view `first`."""
    cdef Workspace workspace = borrow(views.shape[1], views.shape[2], budget)
    cdef Py_ssize_t i = 0
    try:
        with nogil:
            for i in range(views.shape[0]):
                workspace.count(&views[i, 0, 0], mines[i], trust_flags)
                workspace.write_risks(&out[i, 0, 0])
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
