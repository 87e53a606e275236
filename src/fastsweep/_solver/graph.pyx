"""Builds the graph whose paths are the ways to fill the boxes. No weights are summed here.

The boxes are taken in order. Partial layouts merge into one *state* when they agree on how many
mines each unfinished number still needs, since whatever completes one completes them all. Those
needs are the state's key: four bits for each, in a slot that is reused once the number is done.
"""

cimport cython
from libc.stdlib cimport free
from libc.string cimport memset

from fastsweep._core.interrupts cimport poll
from fastsweep._core.runtime cimport room, zeroed
from fastsweep._solver.frontier cimport Constraint

cdef enum:
    MOST_EDGES = 0x7ffffff0
    EDGE_WORK = 16  # making an edge takes about as long as this many multiplications


@cython.final
cdef class Graph:
    def __cinit__(self, Frontier frontier):
        self.frontier = frontier

    def __dealloc__(self):
        cdef int i
        free(self.table)
        for i in range(7):
            free(self.buffers[i].data)

    cdef int build(self, int64_t budget, int weight_size) except -1 nogil:
        """Return COUNTED, IMPOSSIBLE, or TOO_HARD once `bytes` or `work` passes the budget."""
        cdef int i, component, status, first_source
        cdef int64_t polled = 0
        self.serial += self.state_count + 1
        self.state_count = self.edge_count = self.contradiction = 0
        self.weight_count = self.widest_layer = self.bytes = self.work = 0
        self.budget, self.weight_size = budget, weight_size
        self.probe_component = -1
        self.steps = <Step*>room(&self.buffers[0], self.frontier.box_count, sizeof(Step))
        # One slot more than the width, since the probe never gives its own back.
        self.key_words = self.frontier.width // 16 + 1
        self.changes = <word*>room(&self.buffers[1], 2 * self.key_words, sizeof(word))
        self.free_slots = <int32_t*>room(&self.buffers[2], self.frontier.width + 1, 4)
        self.free_count = self.frontier.width + 1
        for i in range(self.free_count):
            self.free_slots[i] = self.frontier.width - i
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
                poll(&self.frontier.position.meter, self.work - polled)
                polled = self.work
            self.find_outcomes(self.steps + self.frontier.starts[component + 1] - 1, component)
        return COUNTED

    cdef inline int begin_component(self) except -1 nogil:
        """Add the state in which nothing is begun, and return it."""
        self.states = <State*>room(&self.buffers[3], self.state_count + 1, sizeof(State))
        self.keys = <word*>room(&self.buffers[4], self.key_words, sizeof(word))
        memset(self.keys, 0, self.key_words * sizeof(word))
        self.states[self.state_count] = State(0, 0, self.weight_count)
        self.weight_count += 1
        self.state_count += 1
        return self.state_count - 1

    cdef int add_box(self, const Box* box, Step* step, int first_source) except -1 nogil:
        cdef int words = self.key_words, n = box.constraint_count, j, w, mines, fewest, most, need
        cdef word* begun = self.changes
        cdef word* one_mine = self.changes + words
        cdef int slots[8]
        cdef int spare[8]  # how many mines each number can still get from later boxes
        cdef Constraint* constraint
        for w in range(2 * words):
            self.changes[w] = 0
        for j in range(n):
            constraint = self.frontier.constraints + box.constraints[j]
            if constraint.cells_left == constraint.cells:
                self.free_count -= 1
                constraint.slot = self.free_slots[self.free_count]
                begun[constraint.slot >> 4] |= <word>constraint.mines << 4 * (constraint.slot & 15)
            constraint.cells_left -= box.size
            slots[j] = constraint.slot
            spare[j] = 8 if box.constraints[j] == self.frontier.probe else constraint.cells_left
            one_mine[slots[j] >> 4] |= <word>1 << 4 * (slots[j] & 15)
        for j in range(n):
            self.free_slots[self.free_count] = slots[j]
            self.free_count += spare[j] == 0

        cdef int first_target = self.state_count, source, target
        cdef int64_t mask = self.make_room((first_target - first_source) * <int64_t>(box.size + 1))
        if not mask:
            return TOO_HARD
        cdef State* states = self.states
        cdef Edge* edge = self.edges + self.edge_count
        cdef int64_t* table = self.table
        cdef int64_t place, layer = self.serial + first_target  # older entries count as empty
        cdef word* new_keys = <word*>self.buffers[5].data
        cdef word* key = self.keys
        cdef word* new_key
        cdef word code
        cdef int made = 0
        cdef int64_t work_before = self.work
        for source in range(first_source, first_target):
            for w in range(words):
                key[w] += begun[w]
            fewest, most = 0, box.size
            for j in range(n):
                need = key[slots[j] >> 4] >> 4 * (slots[j] & 15) & 15
                fewest, most = max(fewest, need - spare[j]), min(most, need)
            for mines in range(fewest, most + 1):
                new_key, code = new_keys + made * <int64_t>words, 0
                for w in range(words):
                    new_key[w] = key[w] - mines * one_mine[w]
                    code = (code ^ new_key[w]) * 0x9e3779b97f4a7c15ULL
                    code ^= code >> 32
                place = (code * 0x9e3779b97f4a7c15ULL >> 24) & mask
                while table[place] >= layer and not same_key(
                    new_keys + (table[place] - layer) * words, new_key, words
                ):
                    place = (place + 1) & mask
                if table[place] < layer:
                    table[place] = layer + made
                    states[first_target + made] = State(0x7fffffff, 0, 0)
                    made += 1
                target = first_target + (table[place] - layer)
                states[target].least = min(states[target].least, states[source].least + mines)
                states[target].most = max(states[target].most, states[source].most + mines)
                edge[0] = Edge(source, target, mines)
                edge += 1
                self.work += EDGE_WORK * words + states[source].most - states[source].least
            key += words

        self.state_count += made
        step[0] = Step(
            self.edge_count, edge - self.edges, first_source, first_target, self.state_count,
            self.work - work_before,
        )
        self.finish_layer(step)
        if not made:
            self.contradiction = self.frontier.constraints[box.constraints[0]].square
            return IMPOSSIBLE
        return TOO_HARD if max(self.bytes, self.work) > self.budget else COUNTED

    cdef inline int64_t make_room(self, int64_t edges) except -1 nogil:
        """Allow for so many new edges and states. Return the hash mask, or 0 past the budget."""
        cdef int64_t size = 16
        cdef int64_t each = sizeof(Edge) + sizeof(State) + (self.key_words + 2) * sizeof(word)
        if self.bytes + edges * each > self.budget or self.state_count + edges > MOST_EDGES:
            return 0
        if self.edge_count + edges > MOST_EDGES:
            return 0
        self.states = <State*>room(&self.buffers[3], self.state_count + edges, sizeof(State))
        self.edges = <Edge*>room(&self.buffers[6], self.edge_count + edges, sizeof(Edge))
        room(&self.buffers[5], edges * self.key_words, sizeof(word))
        while size <= edges + edges // 4:
            size *= 2
        if size > self.table_size:
            free(self.table)
            self.table, self.table_size = NULL, 0
            self.table = <int64_t*>zeroed(size, sizeof(int64_t))
            self.table_size = size
        return size - 1

    cdef inline void finish_layer(self, const Step* step) noexcept nogil:
        """Give the new states their weights, and make their keys the current ones."""
        cdef int64_t before = self.weight_count
        cdef int i
        for i in range(step.first_target, step.last_target):
            self.states[i].at = self.weight_count
            self.weight_count += self.states[i].most - self.states[i].least + 1
        self.widest_layer = max(self.widest_layer, self.weight_count - before)
        self.edge_count = step.last_edge
        self.buffers[4], self.buffers[5] = self.buffers[5], self.buffers[4]
        self.keys = <word*>self.buffers[4].data
        self.bytes = (
            self.state_count * sizeof(State)
            + self.edge_count * sizeof(Edge)
            + (self.weight_count + 2 * self.widest_layer) * self.weight_size
        )

    cdef inline void find_outcomes(self, const Step* last, int component) noexcept nogil:
        """A component ends in one state, but the probe's in one for each number it may show."""
        if self.frontier.probe < 0 or self.probe_component >= 0:
            return
        cdef Constraint* probe = self.frontier.constraints + self.frontier.probe
        cdef int i, need
        if probe.cells_left:
            return
        self.probe_component = component
        memset(self.outcomes, -1, sizeof(self.outcomes))
        for i in range(last.last_target - last.first_target):
            need = self.keys[i * self.key_words + (probe.slot >> 4)] >> 4 * (probe.slot & 15) & 15
            self.outcomes[probe.mines - need] = last.first_target + i


cdef inline bint same_key(const word* a, const word* b, int words) noexcept nogil:
    cdef int w
    for w in range(words):
        if a[w] != b[w]:
            return False
    return True
