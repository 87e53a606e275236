"""All the memory that solving one size of board takes, kept from one call to the next.

Allocating it costs more than a count does. No result is kept: every call loads its view afresh.
A workspace whose call ends in an error is not given back, so none is reused half way through a job.
"""

cimport cython
from libc.math cimport NAN

from fastsweep._core.pool cimport Pool, drop, from_reference, new_reference, put_into, take_from

from fastsweep._model.integers import checked_integer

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

    cdef int count(self, const int8_t* view, int mines, bint trust_flags) except -1 nogil:
        """Load a view and count it, or raise ImpossiblePosition or BudgetExceeded."""
        self.loader.scan(view, mines, trust_flags)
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
        cdef Py_ssize_t row, col, i, cols = self.position.cols
        risk_of[<int>UNKNOWN] = self.counter.free_risk
        risk_of[<int>SAFE], risk_of[<int>MINED] = 0, 1
        risk_of[<int>OPEN] = risk_of[<int>OUTSIDE] = NAN
        for row in range(self.position.rows):
            line = self.position.squares + square_at(self.position, row, 0)
            for col in range(cols):
                out[row * cols + col] = risk_of[line[col].state]
            spend(self.position, cols)
        for i in range(self.counter.frontier.box_count):
            box = self.counter.frontier.boxes + i
            for col in range(box.size):
                out[cell_of(self.position, box.squares[col])] = box.risk
        return 0


cdef void* take_workspace(Py_ssize_t rows, Py_ssize_t cols) except NULL nogil:
    """A reference to a workspace with the default budget, which nobody else is using."""
    cdef void* pooled = take_from(&pool)
    if pooled:
        if (<Workspace>pooled).position.rows == rows and (<Workspace>pooled).position.cols == cols:
            (<Workspace>pooled).counter.budget = DEFAULT_BUDGET
            return pooled
        drop(pooled)
    with gil:
        return new_reference(Workspace(rows, cols))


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


cdef Workspace borrow(Py_ssize_t rows, Py_ssize_t cols, object budget):
    """`take_workspace`, for a caller that holds the GIL and may have another budget."""
    cdef Workspace workspace = from_reference(take_workspace(rows, cols))
    if budget is not None:
        workspace.counter.budget = min(checked_integer("budget", budget, 1), MOST_BUDGET)
    return workspace


cdef int give_back(Workspace workspace) except -1:
    keep_workspace(new_reference(workspace))
    return 0


cdef Workspace counted(object view, Py_ssize_t mines, bint trust_flags, object budget):
    """Borrow a workspace, and count a checked position in it."""
    cdef cnp.ndarray array = view
    cdef Workspace workspace = borrow(array.shape[0], array.shape[1], budget)
    cdef const int8_t* cells = <int8_t*>array.data
    with nogil:
        workspace.count(cells, mines, trust_flags)
    return workspace
