"""The solver's entry points from Python: probabilities and forced guesses."""

cimport numpy as cnp
from libc.float cimport FLT_EPSILON, FLT_MIN
from libc.stdint cimport int64_t, int8_t

from fastsweep._model.kernel cimport items, read_position
from fastsweep._model.prior cimport Prior

from fastsweep._model.errors import BudgetExceeded, ImpossiblePosition
from fastsweep._model.wording import numbered

default_budget = DEFAULT_BUDGET  # for Python, which cannot see an enum


def probabilities(view, mines, bint trust_flags, budget, cnp.ndarray out):
    """Return the probabilities: in `out`, if that is a packed float64 array of the view's shape."""
    cdef Prior prior
    cdef cnp.ndarray cells = read_position(view, mines, &prior)
    cdef Workspace workspace = counted(cells, prior, trust_flags, budget)
    out = risks(workspace, out)
    give_back(workspace)
    return out


def fill_probabilities(cnp.ndarray views, mines, bint trust_flags, budget,
                       cnp.ndarray out, Py_ssize_t first):
    """The same for a checked piece of a stack, which begins with view `first`."""
    cdef const int8_t* seen = <int8_t*>items(views, cnp.NPY_INT8, 3)
    cdef const int64_t* totals
    cdef double* chances = <double*>items(out, cnp.NPY_FLOAT64, 3)
    cdef Workspace workspace = borrow_for_stack(views, mines, &totals, budget)
    cdef Py_ssize_t i = 0, cells = views.shape[1] * views.shape[2]
    try:
        with nogil:
            for i in range(views.shape[0]):
                workspace.position.total_mines = totals[i] if totals else 0
                workspace.count(seen + i * cells, trust_flags)
                workspace.write_risks(chances + i * cells)
    except (BudgetExceeded, ImpossiblePosition) as error:
        raise numbered(error, "view", first + i) from None
    give_back(workspace)


def fit_for_float32(cnp.ndarray risks):
    """Move each uncertain chance, in place, far enough from 0 and 1 to stay so as a float32."""
    cdef double* chances = <double*>items(risks, cnp.NPY_FLOAT64, risks.ndim)
    cdef double least = FLT_MIN, most = 1 - FLT_EPSILON / 2.0, risk
    cdef Py_ssize_t i
    for i in range(cnp.PyArray_SIZE(risks)):
        risk = chances[i]
        if ((risk > 0) & (risk < least)) | ((risk > most) & (risk < 1)):  # seldom
            chances[i] = least if risk < least else most


def probabilities_and_forced(view, mines, bint trust_flags, budget):
    """For a checked position."""
    cdef Prior prior
    cdef cnp.ndarray cells = read_position(view, mines, &prior)
    cdef Workspace workspace = counted(cells, prior, trust_flags, budget)
    result = risks(workspace, None)
    with nogil:
        if workspace.counter.mark_certain():
            workspace.recount()
    groups = forced_guesses(workspace.counter)
    give_back(workspace)
    return result, groups


def total_range(view, bint trust_flags, budget):
    """Return the least and the most mines that the numbers allow, with walls all round, and how
    many cells touch no number."""
    cdef Prior prior
    cdef cnp.ndarray cells = read_position(view, 0, &prior)
    cdef Workspace workspace = borrow(cells.shape[0], cells.shape[1], prior, budget)
    cdef Counter counter = workspace.counter
    cdef int status
    with nogil:
        workspace.loader.scan(<int8_t*>cells.data, trust_flags)
        workspace.loader.load()
        deduce(workspace.position)
        status = counter.prepare(NO_SQUARE)
        status = plan_tree(counter, 0) if status == COUNTED else status
    counter.require(status)
    cdef Node root = counter.nodes[counter.node_count - 1]
    cdef int known = -workspace.position.mines
    return known + root.least, known + root.most + counter.free_cells, counter.free_cells


cdef cnp.ndarray risks(Workspace workspace, cnp.ndarray out):
    cdef cnp.npy_intp[2] shape = [workspace.position.seen.rows, workspace.position.seen.cols]
    if out is None or not is_packed_risks(out, shape):
        out = cnp.PyArray_SimpleNew(2, shape, cnp.NPY_FLOAT64)
    workspace.write_risks(<double*>out.data)
    return out


cdef inline bint is_packed_risks(cnp.ndarray out, const cnp.npy_intp* shape) noexcept:
    return (
        cnp.PyArray_TYPE(out) == cnp.NPY_FLOAT64 and cnp.PyArray_ISCARRAY(out)
        and out.ndim == 2 and out.shape[0] == shape[0] and out.shape[1] == shape[1]
    )
