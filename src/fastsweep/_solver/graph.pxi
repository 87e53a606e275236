"""Builds the graph whose paths are the ways to fill the boxes. No weights are summed here.

The boxes are taken in order. Partial layouts merge into one *state* when they agree on how many
mines each unfinished number still needs, since whatever completes one completes them all. Those
needs are the state's key (keys.pxi), each in a slot that is reused once the number is done.
"""

cimport cython
from libc.stdint cimport INT32_MAX
from libc.stdlib cimport free

from fastsweep._core.runtime cimport ensure, room

cdef enum:
    MOST_EDGES = 0x7ffffff0  # and states, since an edge names them in 32 bits
    EDGE_WORK = 16           # making an edge takes about as long as this many multiplications


@cython.final
cdef class Graph:
    def __cinit__(self, Frontier frontier):
        self.frontier = frontier

    def __dealloc__(self):
        free(self.table.serials)
        free(self.source_keys.data)
        free(self.target_keys.data)
        free(self.state_buffer.data)
        free(self.edge_buffer.data)
        free(self.step_buffer.data)
        free(self.change_buffer.data)
        free(self.slot_buffer.data)

    cdef int build(self, int64_t budget, int weight_size) except -1 nogil:
        """Return COUNTED, IMPOSSIBLE, or TOO_HARD once `bytes` or `work` passes the budget."""
        cdef int i, component, status, first_source
        self.state_count = self.edge_count = 0
        self.weight_count = self.widest_layer = self.bytes = self.work = 0
        self.budget, self.weight_size = budget, weight_size
        self.counted = 0 if self.frontier.position.density else ~0
        self.probe_component, self.contradiction = NONE, NO_SQUARE
        self.steps = <Step*>room(&self.step_buffer, self.frontier.box_count, sizeof(Step))
        # One slot more than the width, since the probe never gives its own back.
        self.free_count = self.frontier.width + 1
        self.free_slots = <int32_t*>room(&self.slot_buffer, self.free_count + 1, sizeof(int32_t))
        for i in range(self.free_count):
            self.free_slots[i] = self.frontier.width - i
        self.key_words = self.frontier.width // SLOTS_A_WORD + 1
        self.begun = <word*>room(&self.change_buffer, 2 * self.key_words, sizeof(word))
        self.one_mine = self.begun + self.key_words
        for i in range(self.frontier.constraint_count):
            self.frontier.constraints[i].cells_left = self.frontier.constraints[i].cells

        for component in range(self.frontier.component_count):
            first_source = self.begin_component()
            for i in range(self.frontier.starts[component], self.frontier.starts[component + 1]):
                status = self.add_box(
                    self.frontier.boxes + self.frontier.order[i], self.steps + i, first_source
                )
                if status != COUNTED:
                    return status
                first_source = self.steps[i].first_target
            self.find_outcomes(self.steps + self.frontier.starts[component + 1] - 1, component)
        return COUNTED

    cdef inline int begin_component(self) except -1 nogil:
        """Add the state in which nothing is begun, and return it."""
        self.states = <State*>room(&self.state_buffer, self.state_count + 1, sizeof(State))
        clear_key(<word*>room(&self.source_keys, self.key_words, sizeof(word)), self.key_words)
        self.states[self.state_count] = State(0, 0, self.weight_count)
        self.weight_count += 1
        self.state_count += 1
        return self.state_count - 1

    cdef inline int add_box(self, const Box* box, Step* step, int first_source) except -1 nogil:
        """Add a layer: the states that the last one's lead to, by each way to fill this box."""
        cdef Demands demands
        cdef int first_edge = self.edge_count, first_target = self.state_count
        cdef int64_t work_before = self.work
        self.take_slots(box, &demands)
        if not self.make_room((first_target - first_source) * <int64_t>(box.size + 1)):
            return TOO_HARD
        if self.key_words == 1:  # the usual case; as a constant, it removes the loops over words
            self.add_edges(&demands, box.size, first_source, first_target, 1)
        else:
            self.add_edges(&demands, box.size, first_source, first_target, self.key_words)
        self.state_count += self.table.count
        step[0] = Step(
            first_edge, self.edge_count, first_source, first_target, self.state_count,
            self.work - work_before,
        )
        self.finish_layer(step)
        spend(self.frontier.position, step.work)
        if not self.table.count:
            self.contradiction = self.frontier.constraints[box.constraints[0]].square
            return IMPOSSIBLE
        return TOO_HARD if max(self.bytes, self.work) > self.budget else COUNTED

    cdef inline void take_slots(self, const Box* box, Demands* demands) noexcept nogil:
        """Give a slot to each number that the box begins, and free those of the ones it ends."""
        cdef Constraint* constraint
        cdef int j
        clear_key(self.begun, self.key_words)
        clear_key(self.one_mine, self.key_words)
        demands.count = box.constraint_count
        for j in range(demands.count):
            constraint = self.frontier.constraints + box.constraints[j]
            if constraint.cells_left == constraint.cells:
                ensure(self.free_count > 0)
                self.free_count -= 1
                constraint.slot = self.free_slots[self.free_count]
                set_need(self.begun, constraint.slot, constraint.mines)
            constraint.cells_left -= box.size
            set_need(self.one_mine, constraint.slot, 1)
            demands.slots[j] = constraint.slot
            demands.spare[j] = (
                PROBE_MINES if box.constraints[j] == self.frontier.probe else constraint.cells_left
            )
        for j in range(demands.count):
            self.free_slots[self.free_count] = demands.slots[j]
            self.free_count += demands.spare[j] == 0

    cdef inline bint make_room(self, int64_t edges) except -1 nogil:
        """Allow for so many new edges and states. False if that is past the budget."""
        cdef int64_t each = sizeof(Edge) + sizeof(State) + (self.key_words + 2) * sizeof(word)
        if self.bytes + edges * each > self.budget:
            return False
        if max(self.state_count, self.edge_count) + edges > MOST_EDGES:
            return False
        self.states = <State*>room(&self.state_buffer, self.state_count + edges, sizeof(State))
        self.edges = <Edge*>room(&self.edge_buffer, self.edge_count + edges, sizeof(Edge))
        room(&self.target_keys, edges * self.key_words, sizeof(word))
        begin_layer(&self.table, edges)
        return True

    cdef inline void add_edges(self, const Demands* demands, int size, int first_source,
                               int last_source, int words) noexcept nogil:
        """From each of these states, an edge for each number of mines that the box may hold."""
        cdef State* states = self.states
        cdef State* targets = states + self.state_count
        cdef Edge* edge = self.edges + self.edge_count
        cdef word* key = <word*>self.source_keys.data
        cdef word* new_keys = <word*>self.target_keys.data
        cdef KeyTable table = self.table  # a copy, which the writes below cannot alias
        cdef int source, target, made, mines, fewest, most, need, j, w
        cdef int counted = self.counted
        cdef int64_t work = 0
        cdef State start
        for source in range(first_source, last_source):
            start, fewest, most = states[source], 0, size
            for w in range(words):
                key[w] += self.begun[w]
            for j in range(demands.count):
                need = need_in(key, demands.slots[j])
                fewest, most = max(fewest, need - demands.spare[j]), min(most, need)
            for mines in range(fewest, most + 1):
                made = table.count
                for w in range(words):
                    new_keys[made * <int64_t>words + w] = key[w] - mines * self.one_mine[w]
                targets[made] = State(INT32_MAX, 0, 0)
                target = find_or_add(&table, new_keys, words)
                targets[target].least = min(targets[target].least, start.least + (mines & counted))
                targets[target].most = max(targets[target].most, start.most + (mines & counted))
                edge[0] = Edge(source, self.state_count + target, mines)
                edge += 1
                work += EDGE_WORK * words + start.most - start.least
            key += words
        self.table.count, self.edge_count = table.count, edge - self.edges
        self.work += work

    cdef inline void finish_layer(self, const Step* step) noexcept nogil:
        """Give the new states their weights, and make them the sources of the next layer."""
        cdef int64_t before = self.weight_count
        cdef int i
        for i in range(step.first_target, step.last_target):
            self.states[i].at = self.weight_count
            self.weight_count += self.states[i].most - self.states[i].least + 1
        self.widest_layer = max(self.widest_layer, self.weight_count - before)
        self.source_keys, self.target_keys = self.target_keys, self.source_keys
        self.bytes = (
            self.state_count * sizeof(State)
            + self.edge_count * sizeof(Edge)
            + (self.weight_count + 2 * self.widest_layer) * self.weight_size
        )

    cdef inline void find_outcomes(self, const Step* last, int component) noexcept nogil:
        """A component ends in one state, but the probe's in one for each number it may show."""
        cdef int i, ends = last.last_target - last.first_target
        if (
            self.frontier.probe == NONE or self.probe_component != NONE
            or self.frontier.constraints[self.frontier.probe].cells_left
        ):
            ensure(ends == 1)
            return
        cdef const word* keys = <word*>self.source_keys.data
        cdef int slot = self.frontier.constraints[self.frontier.probe].slot, need
        self.probe_component = component
        for i in range(NUMBERS):
            self.outcomes[i] = NONE
        for i in range(ends):
            need = need_in(keys + i * self.key_words, slot)
            self.outcomes[PROBE_MINES - need] = last.first_target + i


cdef inline void clear_key(word* key, int words) noexcept nogil:
    """The first word is cleared outside the loop, so that a one-word key needs no memset."""
    cdef int w
    key[0] = 0
    for w in range(1, words):
        key[w] = 0
