"""Perfect play, once the layouts are few enough to list.

A set of layouts is worth the number of them that the best play wins. A click splits the set by the
number shown and loses those with a mine there, so the set is worth the best, over cells, of the sum
of its parts. A cell that can show only one number is *dead*: it tells nothing, and never needs to
be clicked before the layout is known. With only dead cells left, exactly one layout is won.
"""

cimport cython
from libc.stdlib cimport free
from libc.string cimport memset

from fastsweep._core.bits cimport bit, first, has, lowest, size, without_lowest
from fastsweep._core.rng cimport mix
from fastsweep._core.runtime cimport ensure, room, zeroed
from fastsweep._solver.position cimport MINED, NO_SQUARE, NUMBERS, SAFE, UNKNOWN, spend, touches

cdef enum:
    IS_MINE = 1 << NUMBERS
    LANES = 8  # a row of `shown` is padded to whole vectors of so many
    MEMO_SIZE = 1 << 15
    PLACE_BITS = 16  # of a key: enough for a place in the memo, and for the index of a layout
    NODE_WORK = 16  # a node costs as much as looking at this many more layouts


@cython.final
cdef class Endgame:
    def __cinit__(self, Position position):
        self.position = position
        self.memo = <Entry*>zeroed(MEMO_SIZE, sizeof(Entry))

    def __dealloc__(self):
        free(self.memo)
        free(self.layout_buffer.data)
        free(self.key_buffer.data)
        free(self.shown_buffer.data)
        free(self.set_buffer.data)

    cdef int solve(self, const int32_t* squares, int cells, int mines, int layouts,
                   int64_t work) except -1 nogil:
        """Search these unknown squares, which hold `mines` mines in at most `layouts` ways and
        touch no other unknown square. False if that takes more than `work`."""
        cdef int i, best_cell = 0
        ensure(cells <= ENDGAME_CELLS and layouts <= ENDGAME_LAYOUTS)
        for i in range(cells):
            self.squares[i] = squares[i]
        self.cell_count, self.stride = cells, (cells + LANES - 1) // LANES * LANES
        self.most_layouts, self.work_left = layouts, work
        self.mines_elsewhere = self.position.mines - mines
        self.unknown_elsewhere = self.position.unknown - cells
        self.layouts = <word*>room(&self.layout_buffer, layouts, sizeof(word))
        self.keys = <word*>room(&self.key_buffer, layouts, sizeof(word))
        self.shown = <uint16_t*>room(&self.shown_buffer, layouts * self.stride, sizeof(uint16_t))
        # Each level of the search keeps one split set, and opens one more cell.
        self.sets = <int16_t*>room(&self.set_buffer, layouts * (cells + 2), sizeof(int16_t))
        self.layout_count = 0
        self.list_layouts(0)
        if self.work_left < 0:
            return False
        self.tabulate()
        self.wins = self.search(
            self.sets, self.layout_count, 0, self.sets + self.layout_count, &best_cell
        )
        self.best_square = self.squares[best_cell]
        spend(self.position, NODE_WORK * (work - self.work_left))
        return self.work_left >= 0

    cdef int list_layouts(self, int cell) except -1 nogil:
        """List every way to fill the squares that are still unknown, none before this one."""
        cdef int mines = self.position.mines - self.mines_elsewhere, i
        cdef int unknown = self.position.unknown - self.unknown_elsewhere
        cdef word layout = 0
        self.work_left -= NODE_WORK
        if self.position.contradiction != NO_SQUARE or not 0 <= mines <= unknown:
            return 0
        if self.work_left < 0:
            return 0
        if unknown:
            while self.position.squares[self.squares[cell]].state != UNKNOWN:
                cell += 1
            if mines < unknown:
                self.list_if(cell, SAFE)
            if mines > 0:
                self.list_if(cell, MINED)
        elif self.layout_count == self.most_layouts:
            self.work_left = -1
        else:
            for i in range(self.cell_count):
                layout |= bit(i) * (self.position.squares[self.squares[i]].state == MINED)
            self.layouts[self.layout_count] = layout
            self.layout_count += 1
        return 0

    cdef inline int list_if(self, int cell, Fact state) except -1 nogil:
        cdef int marked = self.position.marked
        self.position.mark(self.squares[cell], state)
        self.position.settle()
        self.list_layouts(cell + 1)
        self.position.undo(marked)
        return 0

    cdef void tabulate(self) noexcept nogil:
        cdef word near[ENDGAME_CELLS]
        cdef uint16_t* row
        cdef word layout
        cdef int i, j
        for i in range(self.cell_count):
            near[i] = 0
            for j in range(self.cell_count):
                near[i] |= bit(j) * touches(self.position, self.squares[i], self.squares[j])
        self.solves += 1
        for i in range(self.layout_count):
            row, layout = self.shown + i * self.stride, self.layouts[i]
            for j in range(self.cell_count):
                row[j] = IS_MINE if has(layout, j) else 1 << size(layout & near[j])
            for j in range(self.cell_count, self.stride):
                row[j] = IS_MINE
            # The low bits of a key pick its place in the memo, and never vary, so that the work
            # done does not either. The high bits keep out the entries of earlier searches.
            self.keys[i] = (
                mix(i) & first(PLACE_BITS) | mix(self.solves << PLACE_BITS | i) << PLACE_BITS
            )
            self.sets[i] = i

    cdef int search(self, int16_t* layouts, int n, int floor, int16_t* spare,
                    int* best_cell) noexcept nogil:
        """The wins of a set if they are above `floor`; else an upper bound, at most `floor`."""
        cdef word key = 0
        cdef int i, j
        for i in range(n):
            key += self.keys[layouts[i]]
        cdef Entry* entry = self.memo + key % MEMO_SIZE
        if entry.key == key and (entry.exact or entry.wins <= floor):
            return entry.wins
        self.work_left -= n + NODE_WORK
        if self.work_left < 0:
            return 0

        cdef uint16_t numbers[ENDGAME_CELLS]
        cdef uint16_t mines[ENDGAME_CELLS]
        cdef const uint16_t* row
        cdef int stride = self.stride
        memset(numbers, 0, sizeof(numbers))
        memset(mines, 0, sizeof(mines))
        for i in range(n):
            row = self.shown + layouts[i] * stride
            for j in range(stride):
                numbers[j] |= row[j]
                mines[j] += row[j] >> NUMBERS

        cdef int moves[ENDGAME_CELLS]  # the live cells, each as its mines, and then the cell
        cdef int live = 0, move, safest = 0
        for j in range(self.cell_count):
            moves[live] = mines[j] * ENDGAME_CELLS + j
            live += without_lowest(numbers[j] & ~IS_MINE) != 0
        if best_cell:
            for j in range(self.cell_count):
                if mines[j] < mines[safest]:
                    safest = j
            best_cell[0] = safest

        cdef int best = 1, wins, safe
        while live:
            safest = 0
            for i in range(1, live):
                if moves[i] < moves[safest]:
                    safest = i
            move = moves[safest]
            live -= 1
            moves[safest] = moves[live]
            safe = n - move // ENDGAME_CELLS
            if safe <= max(best, floor):
                best = max(best, safe)
                break
            wins = self.try_cell(layouts, n, move % ENDGAME_CELLS, safe, max(best, floor), spare)
            if wins > best:
                best = wins
                if best_cell:
                    best_cell[0] = move % ENDGAME_CELLS
            if safe == n:  # a safe click never hurts
                break
        entry[0] = Entry(key, best, best > floor)
        return best

    cdef int try_cell(self, const int16_t* layouts, int n, int cell, int safe, int floor,
                      int16_t* spare) noexcept nogil:
        """Like `search`, for a click on this cell, which `safe` of the layouts survive."""
        cdef const uint16_t* shown = self.shown + cell
        cdef int ends[NUMBERS + 1]  # of the parts, one for each number and the last for a mine
        cdef int i, number, start = 0, part, stride = self.stride
        memset(ends, 0, sizeof(ends))
        for i in range(n):
            ends[lowest(shown[layouts[i] * stride])] += 1
        for number in range(NUMBERS + 1):
            start, ends[number] = start + ends[number], start
        for i in range(n):
            number = lowest(shown[layouts[i] * stride])
            spare[ends[number]] = layouts[i]
            ends[number] += 1
        self.work_left -= n

        cdef int bound = safe  # falls as the parts turn out to lose layouts
        start = 0
        for number in range(NUMBERS):
            part = ends[number] - start
            if part > 1:
                bound -= part
                bound += self.search(spare + start, part, floor - bound, spare + n, NULL)
                if bound <= floor:
                    break
            start = ends[number]
        return bound
