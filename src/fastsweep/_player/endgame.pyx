"""Perfect play, once the layouts are few enough to list.

A set of layouts is worth the number of them that the best play wins. A click splits the set by the
number shown and loses those with a mine there, so the set is worth the best, over cells, of the sum
of its parts. A cell that can show only one number is *dead*: it tells nothing, and never needs to
be clicked before the layout is known. With only dead cells left, exactly one layout is won.
"""

cimport cython
from libc.stdlib cimport free
from libc.string cimport memset

from fastsweep._core.bits cimport bit, has, lowest, size, without_lowest
from fastsweep._core.rng cimport mix
from fastsweep._core.runtime cimport room, zeroed
from fastsweep._solver.position cimport MINE, SAFE, UNKNOWN, touches

cdef enum:
    IS_MINE = 1 << 9
    MEMO_SIZE = 1 << 15
    NODE_WORK = 16  # a node costs as much as looking at this many more layouts


@cython.final
cdef class Endgame:
    def __cinit__(self, Position position):
        self.position = position
        self.memo = <Entry*>zeroed(MEMO_SIZE, sizeof(Entry))

    def __dealloc__(self):
        cdef int i
        free(self.memo)
        for i in range(4):
            free(self.buffers[i].data)

    cdef int solve(self, const int32_t* squares, int cells, int mines, int layouts,
                   int64_t work) except -1 nogil:
        """Search these unknown squares, which hold `mines` mines in at most `layouts` ways and
        touch no other unknown square. False if that takes more than `work`."""
        cdef int i, best_cell = 0
        for i in range(cells):
            self.squares[i] = squares[i]
        self.cell_count, self.stride, self.work_left = cells, (cells + 7) & ~7, work
        self.layouts = <word*>room(&self.buffers[0], layouts, sizeof(word))
        self.keys = <word*>room(&self.buffers[1], layouts, sizeof(word))
        self.shown = <uint16_t*>room(&self.buffers[2], layouts * self.stride, sizeof(uint16_t))
        # Each level of the search keeps one split set, and opens one more cell.
        self.sets = <int16_t*>room(&self.buffers[3], layouts * (cells + 2), sizeof(int16_t))
        self.layout_count = 0
        self.list_layouts(0, self.position.mines - mines, self.position.unknown - cells, layouts)
        if self.work_left < 0:
            return False
        self.tabulate()
        self.wins = self.search(
            self.sets, self.layout_count, 0, self.sets + self.layout_count, &best_cell
        )
        self.best_square = self.squares[best_cell]
        return self.work_left >= 0

    cdef void list_layouts(self, int cell, int mines_elsewhere, int unknown_elsewhere,
                           int most) noexcept nogil:
        cdef int mines = self.position.mines - mines_elsewhere, marked = self.position.marked
        cdef int unknown = self.position.unknown - unknown_elsewhere, i, state
        cdef word layout = 0
        self.work_left -= NODE_WORK
        if self.position.contradiction or not 0 <= mines <= unknown or self.work_left < 0:
            return
        if unknown == 0:
            for i in range(self.cell_count):
                layout |= bit(i) * (self.position.squares[self.squares[i]].state == MINE)
            if self.layout_count == most:
                self.work_left = -1
            else:
                self.layouts[self.layout_count] = layout
                self.layout_count += 1
            return
        while self.position.squares[self.squares[cell]].state != UNKNOWN:
            cell += 1
        for state in range(SAFE + (mines == unknown), MINE + (mines > 0)):
            self.position.mark(self.squares[cell], state)
            self.position.settle()
            self.list_layouts(cell + 1, mines_elsewhere, unknown_elsewhere, most)
            self.position.undo(marked)

    cdef void tabulate(self) noexcept nogil:
        cdef word near[MOST_CELLS]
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
            self.keys[i] = mix(i) & 0xffff | mix(self.solves << 16 | i) << 16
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

        cdef uint16_t numbers[MOST_CELLS]
        cdef uint16_t mines[MOST_CELLS]
        cdef const uint16_t* row
        cdef int stride = self.stride
        memset(numbers, 0, sizeof(numbers))
        memset(mines, 0, sizeof(mines))
        for i in range(n):
            row = self.shown + layouts[i] * stride
            for j in range(stride):
                numbers[j] |= row[j]
                mines[j] += row[j] >> 9

        cdef int moves[MOST_CELLS]  # the live cells, each as its mines times 64 plus the cell
        cdef int live = 0, move, safest = 0
        for j in range(self.cell_count):
            moves[live] = mines[j] * MOST_CELLS + j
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
            safe = n - move // MOST_CELLS
            if safe <= max(best, floor):
                best = max(best, safe)
                break
            wins = self.try_cell(layouts, n, move % MOST_CELLS, safe, max(best, floor), spare)
            if wins > best:
                best = wins
                if best_cell:
                    best_cell[0] = move % MOST_CELLS
            if safe == n:  # a safe click never hurts
                break
        entry[0] = Entry(key, best, best > floor)
        return best

    cdef int try_cell(self, const int16_t* layouts, int n, int cell, int safe, int floor,
                      int16_t* spare) noexcept nogil:
        """Like `search`, for a click on this cell, which `safe` of the layouts survive."""
        cdef const uint16_t* shown = self.shown + cell
        cdef int ends[10]
        cdef int i, number, start = 0, part, stride = self.stride
        memset(ends, 0, sizeof(ends))
        for i in range(n):
            ends[lowest(shown[layouts[i] * stride])] += 1
        for number in range(10):
            start, ends[number] = start + ends[number], start
        for i in range(n):
            number = lowest(shown[layouts[i] * stride])
            spare[ends[number]] = layouts[i]
            ends[number] += 1
        self.work_left -= n

        cdef int bound = safe  # falls as the parts turn out to lose layouts
        start = 0
        for number in range(9):
            part = ends[number] - start
            if part > 1:
                bound -= part
                bound += self.search(spare + start, part, floor - bound, spare + n, NULL)
                if bound <= floor:
                    break
            start = ends[number]
        return bound
