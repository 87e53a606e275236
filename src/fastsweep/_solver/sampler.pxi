"""Draws layouts that fit a view, by walking back through a finished count.

Each choice (the mines outside the free cells, their split between two nodes, an edge into a state)
is made in proportion to the layouts behind it, so every layout is equally likely.
"""

cimport cython
from libc.stdint cimport int32_t, uint64_t, uint8_t
from libc.stdlib cimport free
from libc.string cimport memcpy

from fastsweep._core.rng cimport Rng, start, uniform
from fastsweep._core.runtime cimport zeroed
from fastsweep._core.scatter cimport scatter
from fastsweep._model.kernel cimport read_position
from fastsweep._solver.weight cimport Weight, Wide, assign, is_zero, plus, ratio, scaled, times


def sample(view, mines, Py_ssize_t count, uint64_t seed, budget, uint64_t first=0):
    """The layouts of the seed from index `first` on."""
    cdef Prior prior
    cdef cnp.ndarray seen = read_position(view, mines, &prior)
    cdef Workspace workspace = counted(seen, prior, False, budget)
    cdef Sampler sampler = Sampler(workspace.counter)
    cdef cnp.npy_intp[3] shape = [count, seen.shape[0], seen.shape[1]]
    cdef cnp.ndarray layouts = cnp.PyArray_SimpleNew(3, shape, cnp.NPY_BOOL)
    cdef uint8_t* out = <uint8_t*>layouts.data
    cdef Py_ssize_t i, cells = shape[1] * shape[2], work = sampler.counter.graph.edge_count + cells
    with nogil:
        for i in range(count):
            start(&sampler.rng, seed, first + i)
            sampler.out = out + i * cells
            memcpy(sampler.out, sampler.known, cells)
            if sampler.counter.wide:
                draw_layout(sampler, <Wide*>sampler.counter.tree.data)
            else:
                draw_layout(sampler, <double*>sampler.counter.tree.data)
            spend(sampler.counter.position, 4 * work)
    give_back(workspace)
    return layouts


@cython.final
@cython.internal
cdef class Sampler:
    cdef Counter counter
    cdef Rng rng
    cdef uint8_t* out
    cdef uint8_t* known  # the mines that all layouts share
    cdef int32_t* free_cells  # those that are seen
    cdef int free_count
    cdef uint8_t* scratch

    def __cinit__(self, Counter counter):
        cdef Position position = counter.position
        cdef int square
        self.counter = counter
        self.known = <uint8_t*>zeroed(position.rows * position.cols, 1)
        self.free_cells = <int32_t*>zeroed(counter.free_cells, sizeof(int32_t))
        self.scratch = <uint8_t*>zeroed(counter.free_cells + 8, 1)
        for square in range(position.area):
            if is_unseen(position, square):
                pass
            elif position.squares[square].state == MINED:
                self.known[cell_of(position, square)] = True
            elif position.squares[square].state == UNKNOWN and not box_at(counter.frontier, square):
                self.free_cells[self.free_count] = cell_of(position, square)
                self.free_count += 1
            spend(position, 4)

    def __dealloc__(self):
        free(self.known)
        free(self.free_cells)
        free(self.scratch)


cdef inline bint is_chosen(Sampler sampler, Weight* total, Weight weight) noexcept nogil:
    """Weighted reservoir sampling: add an option to `total`, and say whether it is now chosen."""
    if is_zero(weight):
        return False
    total[0] = plus(total[0], weight)
    return uniform(&sampler.rng) < ratio(weight, total[0])


cdef int draw_layout(Sampler sampler, const Weight* tree) except -1 nogil:
    cdef const Node* root = sampler.counter.nodes + sampler.counter.node_count - 1
    cdef int n = root.most - root.least + 1, mines = root.least, m
    cdef double density = sampler.counter.position.density
    cdef Weight total
    assign(&total, 0)
    for m in range(n):
        if is_chosen(sampler, &total, times(tree[root.at + m], tree[root.at + n + m])):
            mines = root.least + m
    if density:
        for m in range(sampler.free_count):
            sampler.scratch[m] = uniform(&sampler.rng) < density
    else:
        scatter(&sampler.rng, sampler.scratch, sampler.free_count, sampler.counter.mines - mines)
    for m in range(sampler.free_count):
        sampler.out[sampler.free_cells[m]] = sampler.scratch[m]
    return draw_node(sampler, tree, sampler.counter.node_count - 1, mines)


cdef int draw_node(Sampler sampler, const Weight* tree, int index, int mines) except -1 nogil:
    cdef const Node* node = sampler.counter.nodes + index
    if node.left == NONE:  # the node with no cells
        return 0
    if node.right == NONE:
        return draw_component(
            sampler, <Weight*>sampler.counter.forward.data, index - 1, node.left, mines
        )
    cdef const Node* a = sampler.counter.nodes + node.left
    cdef const Node* b = sampler.counter.nodes + node.right
    cdef int in_a = 0, m
    cdef Weight total
    assign(&total, 0)
    for m in range(max(a.least, mines - b.most), min(a.most, mines - b.least) + 1):
        if is_chosen(
            sampler, &total, times(tree[a.at + m - a.least], tree[b.at + mines - m - b.least])
        ):
            in_a = m
    draw_node(sampler, tree, node.left, in_a)
    return draw_node(sampler, tree, node.right, mines - in_a)


cdef int draw_component(Sampler sampler, const Weight* ways, int component, int state,
                        int mines) except -1 nogil:
    cdef const int32_t* starts = sampler.counter.frontier.starts
    cdef const Step* step
    cdef const State* source
    cdef const Box* box
    cdef Edge edge, chosen = Edge(0, 0, 0)
    cdef Weight total, weight
    cdef const double* choices
    cdef int i, e, j, before, counted = sampler.counter.graph.counted
    for i in range(starts[component + 1] - 1, starts[component] - 1, -1):
        step = sampler.counter.graph.steps + i
        box = sampler.counter.frontier.boxes + sampler.counter.frontier.order[i]
        choices = ways_to_fill(sampler.counter, box.size)
        assign(&total, 0)
        for e in range(step.first_edge, step.last_edge):
            edge = sampler.counter.graph.edges[e]
            source = sampler.counter.graph.states + edge.source
            before = mines - (edge.mines & counted)
            if edge.target == state and source.least <= before <= source.most:
                weight = ways[source.at + before - source.least]
                if is_chosen(sampler, &total, scaled(weight, choices[edge.mines])):
                    chosen = edge
        state, mines = chosen.source, mines - (chosen.mines & counted)
        scatter(&sampler.rng, sampler.scratch, box.size, chosen.mines)
        for j in range(box.size):
            if not is_unseen(sampler.counter.position, box.squares[j]):
                sampler.out[cell_of(sampler.counter.position, box.squares[j])] = sampler.scratch[j]
    return 0
