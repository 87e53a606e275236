"""All the tables that solving one size of board takes, kept from one call to the next.

Making them costs more than a count does. Only memory is kept: every call loads its view afresh.
A workspace whose call ends in an error is not given back, so none is reused half way through a job.
"""

cimport cython
from libc.math cimport NAN

from fastsweep._solver.counter cimport DEFAULT_BUDGET
from fastsweep._solver.frontier cimport Box
from fastsweep._solver.graph cimport COUNTED
from fastsweep._solver.pairs cimport deduce
from fastsweep._solver.position cimport (
    FACTS, MINED, OPEN, OUTSIDE, SAFE, UNKNOWN, Square, cell_of, spend, square_at,
)

from collections import deque

from fastsweep._model.level import checked_integer

cdef enum:
    KEPT_WORKSPACES = 8
    KEPT_SQUARES = 1 << 14
    KEPT_BYTES = 1 << 20  # of the tables that grow with the hardest count so far

cdef object MOST_BUDGET = 2**60  # more could never be spent, and sums of steps must not overflow
cdef object spares = deque(maxlen=KEPT_WORKSPACES)  # whose methods are safe on any thread
cdef object take_spare = spares.pop, keep_spare = spares.append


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


cdef Workspace borrow(Py_ssize_t rows, Py_ssize_t cols, object budget):
    """A workspace that no other thread, and no call further up the stack, is using."""
    cdef Workspace workspace
    try:
        workspace = take_spare()
    except IndexError:
        workspace = None
    if workspace is None or workspace.position.rows != rows or workspace.position.cols != cols:
        workspace = Workspace(rows, cols)
    if budget is None:
        workspace.counter.budget = DEFAULT_BUDGET
    else:
        workspace.counter.budget = min(checked_integer("budget", budget, 1), MOST_BUDGET)
    return workspace


cdef int give_back(Workspace workspace) except -1:
    cdef Counter counter = workspace.counter
    cdef size_t grown = counter.graph.edge_buffer.size + counter.forward.size + counter.tree.size
    if workspace.position.area <= KEPT_SQUARES and grown <= KEPT_BYTES:
        keep_spare(workspace)
    return 0


cdef Workspace counted(cnp.ndarray view, Py_ssize_t mines, bint trust_flags, object budget):
    """Borrow a workspace, and count a checked position in it."""
    cdef Workspace workspace = borrow(view.shape[0], view.shape[1], budget)
    cdef const int8_t* cells = <int8_t*>view.data
    with nogil:
        workspace.count(cells, mines, trust_flags)
    return workspace
