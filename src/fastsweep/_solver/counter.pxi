"""Counts the layouts that fit a position, and how many of them have a mine on each cell.

A forward pass over the graph gives, for each state and each total of mines, the ways to
get there. Components are independent but for the total, so their results are multiplied together
in a balanced tree, at whose root the free cells take the mines that are left. On the way back down
each component learns the ways to fill everything outside it, and a backward pass turns that into
the weight of every edge, and so of every box.

With no total, each cell is a mine with the chance `density`, and a layout weighs its probability.
The components are then independent, and the same passes serve with a single weight for each state.
"""

cimport cython
from libc.math cimport frexp
from libc.stdlib cimport free
from libc.string cimport memset

from fastsweep._core.runtime cimport ensure, room
from fastsweep._solver.weight cimport (
    MOST_FOR_DOUBLES, Weight, assign, chance, is_zero, plus, scaled, times, widened,
)

from fastsweep._model.errors import BudgetExceeded
from fastsweep._solver.impossible import no_layout_for_number, no_layout_for_total

cdef double[(MOST_FOR_DOUBLES + 1) * (MOST_FOR_DOUBLES + 2) >> 1] PASCAL


cdef const double* binomials(int n) noexcept nogil:
    """The ways to choose 0, 1, ... n of n cells."""
    ensure(0 <= n <= MOST_FOR_DOUBLES)
    return &PASCAL[n * (n + 1) // 2]


cdef inline const double* ways_to_fill(Counter counter, int size) noexcept nogil:
    """The weight of 0, 1, ... mines in a box of this size."""
    if counter.position.density:
        return counter.chances[size]
    return binomials(size)


cdef void fill_pascal() noexcept:
    cdef double* row
    cdef int n, k
    for n in range(MOST_FOR_DOUBLES + 1):
        row = <double*>binomials(n)
        row[0] = row[n] = 1
        for k in range(1, n):
            row[k] = binomials(n - 1)[k - 1] + binomials(n - 1)[k]


fill_pascal()


@cython.final
cdef class Counter:
    def __cinit__(self, Position position):
        self.position, self.budget = position, DEFAULT_BUDGET
        self.frontier = Frontier(position)
        self.graph = Graph(self.frontier)

    def __dealloc__(self):
        free(self.forward.data)
        free(self.backward.data)
        free(self.tree.data)
        free(self.node_buffer.data)
        free(self.sampling.data)

    cdef int count(self) except -1 nogil:
        """Count the position as it stands. Return COUNTED, IMPOSSIBLE or TOO_HARD."""
        cdef int status = self.prepare(NO_SQUARE)
        return self.weigh(0) if status == COUNTED else status

    cdef int count_layouts(self) except -1 nogil:
        """Like `count`, for `layouts` alone."""
        cdef int status = self.prepare(NO_SQUARE)
        return self.total(0) if status == COUNTED else status

    cdef int prepare(self, int probe) except -1 nogil:
        """The first half of a count: the graph and the forward pass.

        `probe` is NO_SQUARE, or a SAFE square that is taken as open with its number undecided. The
        work is then shared by all the numbers that it may show.
        """
        self.graph.contradiction = NO_SQUARE
        if self.position.contradiction != NO_SQUARE:
            return IMPOSSIBLE
        spend(self.position, self.position.blocks)
        self.frontier.build(probe)
        self.wide = self.position.unknown > MOST_FOR_DOUBLES
        if self.position.density:
            self.tabulate_chances()
            self.wide = self.frontier.cell_count * self.bits_a_cell > MOST_FOR_DOUBLES
        self.mines = self.position.mines
        self.free_cells = self.position.unknown - self.frontier.cell_count
        cdef int size = sizeof(Wide) if self.wide else sizeof(double)
        cdef int status = self.graph.build(self.budget, size)
        if status != COUNTED:
            return status
        room(&self.forward, self.graph.weight_count, size)
        room(&self.backward, 2 * self.graph.widest_layer, size)
        if self.wide:
            return pass_forward(self, <Wide*>self.forward.data)
        return pass_forward(self, <double*>self.forward.data)

    cdef void tabulate_chances(self) noexcept nogil:
        cdef double mine = self.position.density
        cdef int n, k, exponent
        if mine == self.chances[1][1]:
            return
        self.chances[0][0] = 1
        for n in range(1, NUMBERS):
            self.chances[n][0] = self.chances[n - 1][0] * (1 - mine)
            for k in range(1, n + 1):
                self.chances[n][k] = self.chances[n - 1][k - 1] * mine
                self.chances[n][k] += self.chances[n - 1][k] * (1 - mine)
        frexp(min(mine, 1 - mine), &exponent)
        self.bits_a_cell = 1 - exponent

    cdef int weigh(self, int outcome) except -1 nogil:
        """The second half, given that `outcome` of the probe's unknown neighbours are mines."""
        cdef int status = self.total(outcome)
        if status != COUNTED:
            return status
        if self.wide:
            return pass_down(self, <Wide*>self.forward.data, <Wide*>self.tree.data)
        return pass_down(self, <double*>self.forward.data, <double*>self.tree.data)

    cdef int total(self, int outcome) except -1 nogil:
        """Like `weigh`, but it finds only `layouts` and the results for the free cells."""
        if self.graph.probe_component != NONE and self.graph.outcomes[outcome] == NONE:
            return IMPOSSIBLE
        cdef int status = plan_tree(self, outcome)
        if status != COUNTED:
            return status
        if self.wide:
            return pass_up(self, <Wide*>self.forward.data, <Wide*>self.tree.data)
        return pass_up(self, <double*>self.forward.data, <double*>self.tree.data)

    cdef bint mark_certain(self) except -1 nogil:
        """Mark the cells that the last count was sure of. True if there were any."""
        cdef int i, j, marked = self.position.marked
        cdef Box* box
        if self.free_cells and (self.free_risk == 0 or self.free_risk == 1):
            for i in range(self.position.area):
                if self.position.squares[i].state == UNKNOWN and not box_at(self.frontier, i):
                    self.position.mark(i, MINED if self.free_risk else SAFE)
                spend(self.position, 1)
        for i in range(self.frontier.box_count):
            box = self.frontier.boxes + i
            if box.risk == 0 or box.risk == 1:
                for j in range(box.size):
                    self.position.mark(box.squares[j], MINED if box.risk else SAFE)
                spend(self.position, VISIT_STEPS)
        return self.position.marked > marked

    cdef int require(self, int status) except -1:
        """Raise the error that explains a count that did not end in COUNTED."""
        if status == COUNTED:
            return 0
        if status == TOO_HARD:
            raise BudgetExceeded(
                f"counting this position exactly needs more than the budget of {self.budget:,} "
                "bytes and steps"
            )
        raise self.impossible()

    cdef object impossible(self):
        cdef Position position = self.position
        cdef int square = position.contradiction or self.graph.contradiction
        cdef int known = position.total_mines - position.mines
        cdef Cell cell = view_cell(position, square)
        cdef const Node* root
        if square != NO_SQUARE:
            return no_layout_for_number((cell.row, cell.col), position.seen.cut)
        root = self.nodes + self.node_count - 1
        return no_layout_for_total(
            position.total_mines, known + root.least, known + root.most + self.free_cells
        )


cdef int pass_forward(Counter counter, Weight* ways) except -1 nogil:
    cdef const State* states = counter.graph.states
    cdef const Step* step
    cdef const double* choices
    cdef const Weight* source
    cdef Weight* target
    cdef Edge edge
    cdef int counted = counter.graph.counted
    cdef int i, e, m
    memset(ways, 0, counter.graph.weight_count * sizeof(Weight))
    for i in range(counter.frontier.component_count):
        assign(ways + states[counter.graph.steps[counter.frontier.starts[i]].first_source].at, 1)
    for i in range(counter.frontier.box_count):
        step = counter.graph.steps + i
        choices = ways_to_fill(counter, counter.frontier.boxes[counter.frontier.order[i]].size)
        for e in range(step.first_edge, step.last_edge):
            edge = counter.graph.edges[e]
            source = ways + states[edge.source].at
            target = ways + states[edge.target].at + shift(states, edge, counted)
            for m in range(span(states + edge.source)):
                target[m] = plus(target[m], scaled(source[m], choices[edge.mines]))
        spend(counter.position, step.work)
    return COUNTED


cdef inline int span(const State* state) noexcept nogil:
    return state.most - state.least + 1


cdef inline int shift(const State* states, Edge edge, int counted) noexcept nogil:
    """The index, among the weights of an edge's target, that its source's first weight adds to."""
    return states[edge.source].least + (edge.mines & counted) - states[edge.target].least


cdef int plan_tree(Counter counter, int outcome) except -1 nogil:
    """Lay out the nodes: one with no cells, the components, then pairs of earlier nodes."""
    cdef int leaves = counter.frontier.component_count + 1, i, last
    cdef Node* nodes = <Node*>room(&counter.node_buffer, 2 * leaves, sizeof(Node))
    cdef Node* a
    cdef Node* b
    cdef int64_t at = 0, work = counter.graph.work
    cdef int size = sizeof(Wide) if counter.wide else sizeof(double)
    counter.nodes, counter.node_count = nodes, 2 * leaves - 1
    for i in range(counter.node_count):
        if i == 0:
            nodes[i] = Node(0, 0, at, NONE, NONE)
        elif i < leaves:
            last = counter.graph.steps[counter.frontier.starts[i] - 1].first_target
            if i - 1 == counter.graph.probe_component:
                last = counter.graph.outcomes[outcome]
            nodes[i] = Node(
                counter.graph.states[last].least, counter.graph.states[last].most, at, last, NONE
            )
        else:
            a, b = nodes + 2 * (i - leaves), nodes + 2 * (i - leaves) + 1
            nodes[i] = Node(a.least + b.least, a.most + b.most, at, a - nodes, b - nodes)
            work += 3 * <int64_t>length(a) * length(b)
        at += 2 * length(nodes + i)
    if max(work, counter.graph.bytes + at * size) > counter.budget:
        return TOO_HARD
    memset(room(&counter.tree, at, size), 0, at * size)
    return COUNTED


cdef inline int length(const Node* node) noexcept nogil:
    return node.most - node.least + 1


cdef int pass_up(Counter counter, Weight* ways, Weight* tree) except -1 nogil:
    cdef int leaves = counter.frontier.component_count + 1, i, m
    cdef const Node* nodes = counter.nodes
    assign(tree, 1)
    for i in range(1, leaves):
        for m in range(length(nodes + i)):
            tree[nodes[i].at + m] = ways[counter.graph.states[nodes[i].left].at + m]
    for i in range(leaves, counter.node_count):
        multiply(tree, nodes + i, nodes + nodes[i].left, nodes + nodes[i].right,
                 counter.position)
    if counter.position.density:
        weigh_by_density(counter, tree + nodes[counter.node_count - 1].at)
    elif not weigh_free_cells(counter, nodes + counter.node_count - 1, tree):
        return IMPOSSIBLE
    return COUNTED


cdef int pass_down(Counter counter, Weight* ways, Weight* tree) except -1 nogil:
    cdef int leaves = counter.frontier.component_count + 1, i
    cdef const Node* nodes = counter.nodes
    for i in range(counter.node_count - 1, leaves - 1, -1):
        hand_down(tree, nodes + i, nodes + nodes[i].left, nodes + nodes[i].right,
                  counter.position)
    for i in range(1, leaves):
        pass_backward(counter, i - 1, ways, tree + nodes[i].at + length(nodes + i))
    return COUNTED


cdef int multiply(Weight* tree, const Node* both, const Node* a, const Node* b,
                  Position position) except -1 nogil:
    cdef Weight* product = tree + both.at
    cdef int i, j
    for i in range(length(a)):
        for j in range(length(b)):
            product[i + j] = plus(product[i + j], times(tree[a.at + i], tree[b.at + j]))
        spend(position, length(b))
    return 0


cdef int hand_down(Weight* tree, const Node* both, const Node* a, const Node* b,
                   Position position) except -1 nogil:
    """The ways outside one child are those inside its sibling, times those outside their parent."""
    cdef const Weight* outside = tree + both.at + length(both)
    cdef Weight* outside_a = tree + a.at + length(a)
    cdef Weight* outside_b = tree + b.at + length(b)
    cdef int i, j
    for i in range(length(a)):
        for j in range(length(b)):
            outside_a[i] = plus(outside_a[i], times(tree[b.at + j], outside[i + j]))
            outside_b[j] = plus(outside_b[j], times(tree[a.at + i], outside[i + j]))
        spend(position, length(b))
    return 0


cdef bint weigh_free_cells(Counter counter, const Node* root, Weight* tree) except -1 nogil:
    """Fill in the ways outside the root, and the results that follow. False if there are none."""
    cdef Weight* outside = tree + root.at + length(root)
    cdef int cells = counter.free_cells, mines, m, k
    cdef int fewest = max(counter.mines - root.most, 0)
    cdef int most = min(counter.mines - root.least, cells)
    cdef Weight choices, layouts, total, mined, safe
    assign(&choices, 1)
    assign(&total, 0)
    mined = safe = total
    counter.free_least, counter.free_most = cells, 0
    if Weight is Wide:
        for k in range(min(fewest, cells - fewest)):
            choices = scaled(choices, <double>(cells - k) / (k + 1))
            spend(counter.position, 8)
    for mines in range(fewest, most + 1):
        if Weight is double:
            choices = binomials(cells)[mines]
        elif mines > fewest:
            choices = scaled(choices, <double>(cells - mines + 1) / mines)
        m = counter.mines - mines - root.least
        outside[m] = choices
        layouts = times(tree[root.at + m], choices)
        total = plus(total, layouts)
        mined = plus(mined, scaled(layouts, mines))
        safe = plus(safe, scaled(layouts, cells - mines))
        if not is_zero(layouts):
            counter.free_least, counter.free_most = min(counter.free_least, mines), mines
    counter.layouts, counter.free_risk = widened(total), chance(mined, safe)
    return not is_zero(total)


cdef void weigh_by_density(Counter counter, Weight* root) noexcept nogil:
    """The same with no total. Whatever the free cells hold, their chances sum to 1.

    `layouts` has the chances of the known cells in it, so that the ratio of two counts is the
    probability of what was marked between them.
    """
    cdef double density = counter.position.density
    cdef int cells = counter.position.rows * counter.position.cols
    cdef int mines = counter.position.total_mines - counter.position.mines
    cdef int safes = cells - counter.position.unknown - mines
    assign(root + 1, 1)
    counter.free_risk = density
    counter.free_least, counter.free_most = 0, counter.free_cells
    counter.layouts = times(
        widened(root[0]), times(power(density, mines), power(1 - density, safes))
    )


cdef Wide power(double base, int exponent) noexcept nogil:
    cdef Wide result = Wide(1, 0), factor = widened(base)
    while exponent:
        if exponent & 1:
            result = times(result, factor)
        factor, exponent = times(factor, factor), exponent >> 1
    return result


cdef int pass_backward(Counter counter, int component, const Weight* ways,
                       const Weight* outside) except -1 nogil:
    """Weigh one component's boxes. The ways to go on from a state are kept for two layers only."""
    cdef const State* states = counter.graph.states
    cdef Weight* before = <Weight*>counter.backward.data
    cdef Weight* after = before + counter.graph.widest_layer
    cdef int stop = counter.frontier.starts[component + 1], i, e, m
    cdef const Step* step = counter.graph.steps + stop - 1
    cdef const State* last = states + counter.nodes[component + 1].left
    cdef int64_t after_at = states[step.first_target].at, before_at
    cdef const double* choices
    cdef const Weight* onward
    cdef const Weight* source
    cdef Weight* back
    cdef Weight layouts, term, mined, safe
    cdef Edge edge
    cdef int counted = counter.graph.counted
    cdef Box* box
    clear(after, states[step.last_target - 1].at + span(states + step.last_target - 1) - after_at)
    for m in range(span(last)):
        after[last.at - after_at + m] = outside[m]

    for i in range(stop - 1, counter.frontier.starts[component] - 1, -1):
        step, box = counter.graph.steps + i, counter.frontier.boxes + counter.frontier.order[i]
        choices = ways_to_fill(counter, box.size)
        before_at = states[step.first_source].at
        clear(before, after_at - before_at)
        assign(&mined, 0)
        assign(&safe, 0)
        box.counts = 0
        for e in range(step.first_edge, step.last_edge):
            edge = counter.graph.edges[e]
            source = ways + states[edge.source].at
            back = before + (states[edge.source].at - before_at)
            onward = after + (states[edge.target].at - after_at) + shift(states, edge, counted)
            assign(&layouts, 0)
            for m in range(span(states + edge.source)):
                term = scaled(onward[m], choices[edge.mines])
                back[m] = plus(back[m], term)
                layouts = plus(layouts, times(source[m], term))
            mined = plus(mined, scaled(layouts, edge.mines))
            safe = plus(safe, scaled(layouts, box.size - edge.mines))
            box.counts |= (not is_zero(layouts)) << edge.mines
        box.risk = chance(mined, safe)
        before, after, after_at = after, before, before_at
        spend(counter.position, step.work)
    return 0


cdef inline void clear(Weight* weights, int64_t n) noexcept nogil:
    memset(weights, 0, n * sizeof(Weight))
