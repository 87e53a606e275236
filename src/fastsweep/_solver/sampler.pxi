"""Draws layouts that fit a view, by walking back through a finished count.

Each choice (the mines outside the free cells, their split between two nodes, an edge into a state)
is made in proportion to the layouts behind it, so every layout is equally likely.
"""

from libc.stdint cimport int32_t, uint64_t, uint8_t
from libc.string cimport memcpy, memset

from fastsweep._core.rng cimport Rng, start, uniform
from fastsweep._core.runtime cimport room
from fastsweep._core.scatter cimport scatter
from fastsweep._model.kernel cimport read_position
from fastsweep._solver.weight cimport Weight, Wide, assign, is_zero, plus, ratio, scaled, times

cdef struct Sampler:
    Rng rng
    uint8_t* out
    uint8_t* known  # the mines that all layouts share
    int32_t* free_cells  # those that are seen
    int free_count
    uint8_t* scratch


def sample(view, mines, Py_ssize_t count, uint64_t seed, budget, uint64_t first=0):
    """The layouts of the seed from index `first` on."""
    cdef Prior prior
    cdef cnp.ndarray seen = read_position(view, mines, &prior)
    cdef Workspace workspace = counted(seen, prior, False, budget)
    cdef Counter counter = workspace.counter
    cdef cnp.npy_intp[3] shape = [count, seen.shape[0], seen.shape[1]]
    cdef cnp.ndarray layouts = cnp.PyArray_SimpleNew(3, shape, cnp.NPY_BOOL)
    cdef uint8_t* out = <uint8_t*>layouts.data
    cdef Py_ssize_t i, cells = shape[1] * shape[2]
    cdef Sampler sampler
    with nogil:
        set_up_sampler(counter, &sampler)
        for i in range(count):
            start(&sampler.rng, seed, first + i)
            sampler.out = out + i * cells
            draw_next(counter, &sampler)
    give_back(workspace)
    return layouts


cdef int draw_sample(Counter counter, Rng* rng, uint8_t* layout) except -1 nogil:
    """Draw one layout of a position whose layouts have been counted."""
    cdef Sampler sampler
    set_up_sampler(counter, &sampler)
    sampler.rng, sampler.out = rng[0], layout
    return draw_next(counter, &sampler)


cdef int set_up_sampler(Counter counter, Sampler* sampler) except -1 nogil:
    cdef int square, state, cells = counter.position.rows * counter.position.cols
    cdef size_t size = counter.free_cells * sizeof(int32_t) + cells + max(counter.free_cells, 8)
    sampler.free_cells, sampler.free_count = <int32_t*>room(&counter.sampling, size, 1), 0
    sampler.known = <uint8_t*>(sampler.free_cells + counter.free_cells)
    sampler.scratch = sampler.known + cells
    memset(sampler.known, False, cells)
    for square in range(counter.position.area):
        state = counter.position.squares[square].state
        if is_unseen(counter.position, square):
            pass
        elif state == MINED:
            sampler.known[cell_of(counter.position, square)] = True
        elif state == UNKNOWN and not box_at(counter.frontier, square):
            sampler.free_cells[sampler.free_count] = cell_of(counter.position, square)
            sampler.free_count += 1
        spend(counter.position, 4)
    return 0


cdef int draw_next(Counter counter, Sampler* sampler) except -1 nogil:
    cdef Py_ssize_t cells = counter.position.seen.rows * counter.position.seen.cols
    memcpy(sampler.out, sampler.known, cells)
    if counter.wide:
        draw_layout(counter, sampler, <Wide*>counter.tree.data)
    else:
        draw_layout(counter, sampler, <double*>counter.tree.data)
    return spend(counter.position, 4 * (counter.graph.edge_count + cells))


cdef inline bint is_chosen(Sampler* sampler, Weight* total, Weight weight) noexcept nogil:
    """Weighted reservoir sampling: add an option to `total`, and say whether it is now chosen."""
    if is_zero(weight):
        return False
    total[0] = plus(total[0], weight)
    return uniform(&sampler.rng) < ratio(weight, total[0])


cdef int draw_layout(Counter counter, Sampler* sampler, const Weight* tree) except -1 nogil:
    cdef const Node* root = counter.nodes + counter.node_count - 1
    cdef int n = root.most - root.least + 1, mines = root.least, m
    cdef double density = counter.position.density
    cdef Weight total
    assign(&total, 0)
    for m in range(n):
        if is_chosen(sampler, &total, times(tree[root.at + m], tree[root.at + n + m])):
            mines = root.least + m
    if density:
        for m in range(sampler.free_count):
            sampler.scratch[m] = uniform(&sampler.rng) < density
    else:
        scatter(&sampler.rng, sampler.scratch, sampler.free_count, counter.mines - mines)
    for m in range(sampler.free_count):
        sampler.out[sampler.free_cells[m]] = sampler.scratch[m]
    return draw_node(counter, sampler, tree, counter.node_count - 1, mines)


cdef int draw_node(Counter counter, Sampler* sampler, const Weight* tree, int index,
                   int mines) except -1 nogil:
    cdef const Node* node = counter.nodes + index
    if node.left == NONE:  # the node with no cells
        return 0
    if node.right == NONE:
        return draw_component(
            counter, sampler, <Weight*>counter.forward.data, index - 1, node.left, mines
        )
    cdef const Node* a = counter.nodes + node.left
    cdef const Node* b = counter.nodes + node.right
    cdef int in_a = 0, m
    cdef Weight total
    assign(&total, 0)
    for m in range(max(a.least, mines - b.most), min(a.most, mines - b.least) + 1):
        if is_chosen(
            sampler, &total, times(tree[a.at + m - a.least], tree[b.at + mines - m - b.least])
        ):
            in_a = m
    draw_node(counter, sampler, tree, node.left, in_a)
    return draw_node(counter, sampler, tree, node.right, mines - in_a)


cdef int draw_component(Counter counter, Sampler* sampler, const Weight* ways, int component,
                        int state, int mines) except -1 nogil:
    cdef const int32_t* starts = counter.frontier.starts
    cdef const Step* step
    cdef const State* source
    cdef const Box* box
    cdef Edge edge, chosen = Edge(0, 0, 0)
    cdef Weight total, weight
    cdef const double* choices
    cdef int i, e, j, before, counted = counter.graph.counted
    for i in range(starts[component + 1] - 1, starts[component] - 1, -1):
        step = counter.graph.steps + i
        box = counter.frontier.boxes + counter.frontier.order[i]
        choices = ways_to_fill(counter, box.size)
        assign(&total, 0)
        for e in range(step.first_edge, step.last_edge):
            edge = counter.graph.edges[e]
            source = counter.graph.states + edge.source
            before = mines - (edge.mines & counted)
            if edge.target == state and source.least <= before <= source.most:
                weight = ways[source.at + before - source.least]
                if is_chosen(sampler, &total, scaled(weight, choices[edge.mines])):
                    chosen = edge
        state, mines = chosen.source, mines - (chosen.mines & counted)
        scatter(&sampler.rng, sampler.scratch, box.size, chosen.mines)
        for j in range(box.size):
            if not is_unseen(counter.position, box.squares[j]):
                sampler.out[cell_of(counter.position, box.squares[j])] = sampler.scratch[j]
    return 0
