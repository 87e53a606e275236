"""Sorts the unknown cells that touch a number into boxes, and the boxes into a good order.

The count is exponential in the *width* of the order: how many numbers are begun but unfinished at
one time. Along the rim of an opening, finishing whichever number has least left keeps that at 2
or 3. Where numbers fill an area, a straight sweep by rows or columns is far better, so a wide
component gets the cheapest of the three.
"""

cimport cython
from libc.stdlib cimport free, qsort
from libc.string cimport memcpy

from fastsweep._core.bits cimport lowest, without_lowest, word
from fastsweep._core.runtime cimport ensure, room, zeroed

cdef enum:
    NARROW = 7        # up to this width, looking for a better order costs more than it saves
    OLDEST = 32       # of the unfinished numbers, only so many are candidates to be finished next
    SORT_STEPS = 128  # the work of sorting, for each box


@cython.final
cdef class Frontier:
    def __cinit__(self, Position position):
        self.position = position
        self.branch_of = <int32_t*>zeroed(position.area, sizeof(int32_t))

    def __dealloc__(self):
        free(self.branch_of)
        free(self.box_buffer.data)
        free(self.branch_buffer.data)
        free(self.cell_buffer.data)
        free(self.constraint_buffer.data)
        free(self.order_buffer.data)
        free(self.sort_buffer.data)
        free(self.start_buffer.data)
        free(self.waiting_buffer.data)

    cdef int build(self, int probe) except -1 nogil:
        """Describe the position. `probe` is a SAFE square to be taken as open, or NO_SQUARE."""
        cdef int i, placed = 0, square = self.position.next_constraint(NO_SQUARE)
        for i in range(self.cell_count):
            self.branch_of[self.cells[i]] = ROOT
        self.constraint_count = self.cell_count = self.box_count = self.component_count = 0
        self.probe, self.width = NONE, 0
        while square != NO_SQUARE:
            self.add_constraint(square, self.position.squares[square].mines)
            square = self.position.next_constraint(square)
        if probe != NO_SQUARE and self.position.squares[probe].around:
            self.probe = self.constraint_count
            self.add_constraint(probe, PROBE_MINES)
        self.make_boxes()

        self.order = <int32_t*>room(&self.order_buffer, self.box_count, sizeof(int32_t))
        self.starts = <int32_t*>room(&self.start_buffer, self.box_count + 1, sizeof(int32_t))
        self.waiting = <int32_t*>room(
            &self.waiting_buffer, self.constraint_count + 1, sizeof(int32_t)
        )
        self.starts[0] = 0
        for i in range(self.constraint_count):
            if not self.boxes[self.constraints[i].boxes[0]].placed:
                placed = self.order_component(i, placed)
                self.component_count += 1
                self.starts[self.component_count] = placed
        return 0

    cdef inline int add_constraint(self, int square, int mines) except -1 nogil:
        self.constraints = <Constraint*>room(
            &self.constraint_buffer, self.constraint_count + 1, sizeof(Constraint)
        )
        cdef Constraint* it = self.constraints + self.constraint_count
        it.square, it.mines, it.cells, it.box_count = square, mines, 0, 0
        self.constraint_count += 1
        return spend(self.position, VISIT_STEPS)

    cdef int make_boxes(self) except -1 nogil:
        """Group the cells by partition refinement. Each constraint in turn moves its cells one
        branch down a tree, and the cells that end on the same branch are a box."""
        cdef int most = 8 * self.constraint_count, count = 1, i, square, at
        cdef Branch* branches = <Branch*>room(&self.branch_buffer, most + 1, sizeof(Branch))
        cdef int32_t* cells = <int32_t*>room(&self.cell_buffer, most, sizeof(int32_t))
        cdef int32_t* branch_of = self.branch_of
        cdef int cell_count = 0
        cdef Constraint* constraint
        cdef Box* box
        cdef word rest
        self.branches, self.cells = branches, cells
        branches[ROOT].child_constraint = NONE
        for i in range(self.constraint_count):
            constraint = self.constraints + i
            rest = self.position.squares[constraint.square].around
            while rest:
                square = constraint.square + self.position.steps[lowest(rest)]
                rest = without_lowest(rest)
                at = branch_of[square]
                cells[cell_count] = square
                cell_count += at == ROOT
                branches[count] = Branch(at, i, NONE, NONE, NONE)
                if branches[at].child_constraint != i:
                    branches[at].child_constraint, branches[at].child = i, count
                    count += 1
                branch_of[square] = branches[at].child
                constraint.cells += 1
            constraint.cells_left, constraint.slot = constraint.cells, NONE
            self.cell_count = cell_count
            spend(self.position, VISIT_STEPS)

        self.boxes = <Box*>room(&self.box_buffer, cell_count, sizeof(Box))
        for i in range(cell_count):
            if branches[branch_of[cells[i]]].box == NONE:
                self.begin_box(branch_of[cells[i]])
            box = box_at(self, cells[i])
            ensure(box.size < 8)
            box.squares[box.size] = cells[i]
            box.size += 1
            spend(self.position, VISIT_STEPS)
        return 0

    cdef inline void begin_box(self, int branch) noexcept nogil:
        """Add an empty box for the cells at a branch, and link it with the constraints above."""
        cdef int index = self.box_count, n = 0
        cdef Box* box = self.boxes + index
        cdef Constraint* constraint
        self.branches[branch].box = index
        self.box_count += 1
        while branch != ROOT:
            constraint = self.constraints + self.branches[branch].constraint
            ensure(n < 8 and constraint.box_count < 8)
            constraint.boxes[constraint.box_count] = index
            constraint.box_count += 1
            box.constraints[n] = self.branches[branch].constraint
            n += 1
            branch = self.branches[branch].parent
        box.size, box.constraint_count, box.placed = 0, n, False

    cdef int order_component(self, int first, int placed) except -1 nogil:
        """Add to `order`, from `placed` on, all boxes linked to one constraint; return the end."""
        cdef Constraint* constraints = self.constraints
        cdef int32_t* waiting = self.waiting
        cdef int start = placed, head = 0, tail = 1, width, widest = 1, i, j, best
        cdef Constraint* current
        cdef Constraint* other
        cdef Box* box
        waiting[0], constraints[first].slot = first, 0
        while head < tail:
            best = head
            for i in range(head + 1, min(tail, head + OLDEST)):
                if constraints[waiting[i]].cells_left < constraints[waiting[best]].cells_left:
                    best = i
            current = constraints + waiting[best]
            waiting[best] = waiting[head]
            head += 1
            for i in range(current.box_count if current.cells_left else 0):
                box = self.boxes + current.boxes[i]
                if box.placed:
                    continue
                box.placed = True
                self.order[placed] = current.boxes[i]
                placed += 1
                for j in range(box.constraint_count):
                    other = constraints + box.constraints[j]
                    waiting[tail] = box.constraints[j]
                    tail += other.slot == NONE
                    other.slot = 0
                    other.cells_left -= box.size
            widest = max(widest, tail - head + 1)
            spend(self.position, VISIT_STEPS)
        width = self.choose_order(start, placed) if widest > NARROW else widest
        self.width = max(self.width, width)
        return placed

    cdef int choose_order(self, int start, int stop) except -1 nogil:
        """Replace the order of one component by a straight sweep if that looks cheaper, and
        return its width."""
        cdef int n = stop - start, best_width, width, by_column, i
        cdef int64_t* keys = <int64_t*>room(&self.sort_buffer, 2 * n, sizeof(int64_t))
        cdef int32_t* sweep = <int32_t*>(keys + n)
        cdef double best = self.cost(self.order + start, n, &best_width), cost
        for by_column in range(2):
            self.sort_boxes(self.order + start, n, by_column, keys)
            for i in range(n):
                sweep[i] = <int32_t>keys[i]
            cost = self.cost(sweep, n, &width)
            if cost < best:
                best, best_width = cost, width
                memcpy(self.order + start, sweep, n * sizeof(int32_t))
            spend(self.position, SORT_STEPS * <int64_t>n)
        return best_width

    cdef double cost(self, const int32_t* order, int n, int* widest) except -1 nogil:
        """An upper bound on the states that counting in this order would make."""
        cdef Constraint* constraint
        cdef Box* box
        cdef double states = 1, total = 0
        cdef int i, j, width = 0
        widest[0] = 0
        for i in range(n):
            box = self.boxes + order[i]
            for j in range(box.constraint_count):
                constraint = self.constraints + box.constraints[j]
                constraint.cells_left = constraint.cells
        for i in range(n):
            box = self.boxes + order[i]
            widest[0] = max(widest[0], width + box.constraint_count)
            for j in range(box.constraint_count):
                constraint = self.constraints + box.constraints[j]
                width += constraint.cells_left == constraint.cells
                states /= needs(constraint)
                constraint.cells_left -= box.size
                states *= needs(constraint)
                width -= constraint.cells_left == 0
            total += states
            spend(self.position, VISIT_STEPS)
        return total

    cdef void sort_boxes(self, const int32_t* order, int n, bint by_column,
                         int64_t* keys) noexcept nogil:
        """Fill `keys` with the boxes in sweeping order, each in the low half of its key."""
        cdef int i, square
        for i in range(n):
            square = self.boxes[order[i]].squares[0]
            if by_column:
                square = (
                    col_of(self.position, square) * self.position.rows
                    + row_of(self.position, square)
                )
            keys[i] = <int64_t>square << 32 | order[i]
        qsort(keys, n, sizeof(int64_t), ascending)


cdef inline int needs(const Constraint* it) noexcept nogil:
    """How many different numbers of mines a half-counted constraint may still need."""
    cdef int least = max(it.mines - (it.cells - it.cells_left), 0)
    return max(min(it.mines, it.cells_left) - least + 1, 1)


cdef int ascending(const void* a, const void* b) noexcept nogil:
    return ((<int64_t*>a)[0] > (<int64_t*>b)[0]) - ((<int64_t*>a)[0] < (<int64_t*>b)[0])
