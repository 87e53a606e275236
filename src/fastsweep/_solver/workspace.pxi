"""All the memory that solving one size of board takes, kept from one call to the next.

Allocating it costs more than a count does. No result is kept: every call loads its view afresh.
A workspace whose call ends in an error is not given back, so none is reused half way through a job.
"""

cimport cython
from libc.math cimport NAN

from fastsweep._core.pool cimport Pool, drop, from_reference, new_reference, put_into, take_from
from fastsweep._model.kernel cimport items, read_prior
from fastsweep._model.prior cimport BOTTOM, LEFT, RIGHT, TOP

from fastsweep._model.integers import checked_integer
from fastsweep._model.limits import SOLVER_LIMIT

cdef enum:
    KEPT_SQUARES = 1 << 14
    KEPT_BYTES = 1 << 20  # the limit on the buffers that grow with the hardest count so far

cdef object MOST_BUDGET = 2**60  # more could never be spent, and sums of steps must not overflow
cdef Pool pool


@cython.final
cdef class Workspace:
    def __cinit__(self, rows, cols):
        self.position = Position(rows, cols, 0)
        self.loader, self.counter = Loader(self.position), Counter(self.position)

    cdef int count(self, const int8_t* view, bint trust_flags) except -1 nogil:
        """Load a view and count it, or raise ImpossiblePosition or BudgetExceeded."""
        self.loader.scan(view, trust_flags)
        self.loader.load()
        deduce(self.position)
        return self.recount()

    cdef int recount(self) except -1 nogil:
        cdef int status = self.counter.count()
        if status != COUNTED:
            with gil:
                self.counter.require(status)
        return 0

    cdef int write_risks(self, double* out) except -1 nogil:
        """Write the chance of a mine on each cell: as if no cell were in a box, then the boxes."""
        cdef double risk_of[<int>FACTS]
        cdef const Square* line
        cdef const Box* box
        cdef Py_ssize_t row, col, i, cols = self.position.seen.cols
        risk_of[<int>UNKNOWN] = self.counter.free_risk
        risk_of[<int>SAFE], risk_of[<int>MINED] = 0, 1
        risk_of[<int>OPEN] = risk_of[<int>OUTSIDE] = NAN
        for row in range(self.position.seen.rows):
            line = self.position.squares + square_of(self.position, Cell(row, 0))
            for col in range(cols):
                out[row * cols + col] = risk_of[line[col].state]
            spend(self.position, cols)
        for i in range(self.counter.frontier.box_count):
            box = self.counter.frontier.boxes + i
            for col in range(box.size):
                if not is_unseen(self.position, box.squares[col]):
                    out[cell_of(self.position, box.squares[col])] = box.risk
        return 0


cdef void* take_workspace(Py_ssize_t rows, Py_ssize_t cols, Prior prior) except NULL nogil:
    """A reference to a workspace for views of this size, which nobody else is using. It has the
    default budget."""
    cdef Window seen = Window(prior.cut & TOP != 0, prior.cut & LEFT != 0, rows, cols, prior.cut)
    cdef Py_ssize_t height = rows + seen.top + (prior.cut & BOTTOM != 0)
    cdef Py_ssize_t width = cols + seen.left + (prior.cut & RIGHT != 0)
    cdef void* it = take_from(&pool)
    if it and ((<Workspace>it).position.rows != height or (<Workspace>it).position.cols != width):
        drop(it)
        it = NULL
    if not it:
        with gil:
            if rows * cols > MOST_SOLVER_CELLS:
                SOLVER_LIMIT.check(rows, cols)
            it = new_reference(Workspace(height, width))
    (<Workspace>it).counter.budget, (<Workspace>it).position.seen = DEFAULT_BUDGET, seen
    (<Workspace>it).position.total_mines = prior.total
    (<Workspace>it).position.density = prior.density
    return it


cdef void keep_workspace(void* workspace) noexcept nogil:
    """Return a workspace to the pool, or free a large one. It steals the reference."""
    if (<Workspace>workspace).position.area > KEPT_SQUARES:
        drop(workspace)
    elif grown_bytes((<Workspace>workspace).counter) > KEPT_BYTES:
        drop(workspace)
    else:
        put_into(&pool, workspace)


cdef inline size_t grown_bytes(Counter counter) noexcept nogil:
    return counter.graph.edge_buffer.size + counter.forward.size + counter.tree.size


cdef Workspace borrow(Py_ssize_t rows, Py_ssize_t cols, Prior prior, object budget):
    """`take_workspace`, for a caller that holds the GIL and may have another budget."""
    cdef Workspace workspace = from_reference(take_workspace(rows, cols, prior))
    if budget is not None:
        workspace.counter.budget = min(checked_integer("budget", budget, 1), MOST_BUDGET)
    return workspace


cdef int give_back(Workspace workspace) except -1:
    keep_workspace(new_reference(workspace))
    return 0


cdef Workspace counted(object view, Prior prior, bint trust_flags, object budget):
    """Borrow a workspace, and count a checked position in it."""
    cdef cnp.ndarray array = view
    cdef Workspace workspace = borrow(array.shape[0], array.shape[1], prior, budget)
    cdef const int8_t* cells = <int8_t*>array.data
    with nogil:
        workspace.count(cells, trust_flags)
    return workspace


cdef Workspace borrow_for_stack(object views, object mines, const int64_t** totals, object budget):
    """`borrow`, for checked views with an array of totals, or one Uncounted and then NULL."""
    cdef Prior prior = Prior(0, 0, 0)
    totals[0] = <int64_t*>items(mines, cnp.NPY_INT64, 1) if cnp.PyArray_Check(mines) else NULL
    if not totals[0]:
        read_prior(mines, 0, &prior)
    return borrow((<cnp.ndarray>views).shape[1], (<cnp.ndarray>views).shape[2], prior, budget)
