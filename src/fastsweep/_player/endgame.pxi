"""Perfect play, once the layouts are few enough to list.

A set of layouts is worth the number of them that the best play wins. A click splits the set by the
number shown and loses those with a mine there, so the set is worth the best, over cells, of the sum
of its parts. A cell that can show only one number is *dead*: it tells nothing, and never needs to
be clicked before the layout is known. With only dead cells left, exactly one layout is won.

The player needs only the best click of a small position, and gives up if that takes long. A
*thorough* search, for `win_chances`, needs the worth of every click of a large one. It uses a
larger memo and more pruning, which pay off only at that size.
"""

cimport cython
from libc.stdlib cimport free
from libc.string cimport memset

from fastsweep._core.bits cimport first, lowest, without_lowest
from fastsweep._core.rng cimport mix
from fastsweep._core.runtime cimport ensure, room, zeroed
from fastsweep._solver.kernel cimport (
    MINED, NO_SQUARE, NUMBERS, SAFE, UNKNOWN, UNOPENED, Square, spend,
)

from fastsweep._model.errors import BudgetExceeded

cdef enum:
    IS_MINE = 1 << NUMBERS
    LANES = 8  # a row of `shown` is padded to whole vectors of so many
    LEAST_MEMO = 1 << 15
    MOST_MEMO = 1 << 23
    MEMO_A_LAYOUT = 512
    PLACE_BITS = 16   # of a key: enough for a place in the least memo, and for a layout's index
    NODE_WORK = 16    # a node costs as much as looking at this many more layouts
    WORK_STEPS = 16   # the steps of the budget in one unit of work, which reads one layout
    RATION = 1 << 16  # the work that a thorough search takes from its reserve at a time
    SLACK = 32        # `tighten_bounds` gives up on a bound this far above the other move's wins


@cython.final
cdef class Endgame:
    def __cinit__(self, Position position):
        self.position = position
        self.memo, self.memo_size = <Entry*>zeroed(LEAST_MEMO, sizeof(Entry)), LEAST_MEMO

    def __dealloc__(self):
        free(self.memo)
        free(self.key_buffer.data)
        free(self.shown_buffer.data)
        free(self.set_buffer.data)
        free(self.move_buffer.data)

    cdef int solve(self, const int32_t* squares, int cells, int mines, int layouts,
                   int64_t work) except -1 nogil:
        """Search these unknown squares, which hold `mines` mines in at most `layouts` ways and
        touch no other unknown square. False if that takes more than `work`."""
        cdef int best_cell = 0
        ensure(cells <= ENDGAME_CELLS and not self.thorough)
        self.work_left = work
        self.mines_elsewhere = self.position.mines - mines
        self.unknown_elsewhere = self.position.unknown - cells
        self.tabulate(squares, cells, layouts)
        if self.work_left < 0:
            return False
        self.wins = self.search(
            self.sets, self.layout_count, 0, self.sets + self.layout_count, &best_cell
        )
        self.best_square = squares[best_cell]
        spend(self.position, WORK_STEPS * (work - self.work_left))
        return self.work_left >= 0

    cdef int begin_thorough(self, const int32_t* squares, int cells, int layouts,
                            int64_t budget) except -1 nogil:
        """Give a new endgame all the unknown squares, and the safe ones that touch them. This and
        the calls of `wins_after` share the budget, and raise BudgetExceeded at its end."""
        ensure(self.solves == 0)
        self.thorough, self.budget, self.reserve = True, budget, budget
        cdef word size = LEAST_MEMO
        while size < <word>min(MEMO_A_LAYOUT * layouts, <int>MOST_MEMO):
            size *= 2
        cdef Entry* memo = <Entry*>zeroed(size, sizeof(Entry))
        free(self.memo)
        self.memo, self.memo_size = memo, size
        self.tabulate(squares, cells, layouts)
        ensure(self.layout_count == layouts)
        return 0

    cdef int wins_after(self, int cell) except -1 nogil:
        """The layouts won after a click on one of the squares, or on any safe one for SAFE_CELL."""
        cdef int n = self.layout_count
        if cell == SAFE_CELL:
            return self.search(self.sets, n, 0, self.sets + n, NULL)
        return self.try_cell(self.sets, n, cell, 0, self.sets + n, self.moves, 0)

    cdef int tabulate(self, const int32_t* squares, int cells, int layouts) except -1 nogil:
        ensure(cells <= THOROUGH_CELLS and layouts <= ENDGAME_LAYOUTS)
        self.squares, self.most_layouts = squares, layouts
        self.cell_count, self.stride = cells, (cells + LANES - 1) // LANES * LANES
        self.keys = <word*>room(&self.key_buffer, layouts, sizeof(word))
        self.shown = <uint16_t*>room(&self.shown_buffer, layouts * self.stride, sizeof(uint16_t))
        # Each level of the search keeps one split set and its moves, and opens one more cell.
        self.sets = <uint16_t*>room(&self.set_buffer, layouts * (cells + 2), sizeof(uint16_t))
        self.moves = <Move*>room(&self.move_buffer, (cells + 1) * (cells + 2) // 2, sizeof(Move))
        self.layout_count = 0
        self.solves += 1
        return self.list_layouts(0)

    cdef bint may_go_on(self) except -1 nogil:
        """Called when `work_left` runs out. A thorough search checks for Ctrl-C, and takes more."""
        if not self.thorough:
            return False
        cdef int64_t ration = min(self.reserve // WORK_STEPS, RATION - self.work_left)
        self.reserve -= WORK_STEPS * ration
        self.work_left += ration
        if self.work_left < 0:
            with gil:
                raise BudgetExceeded(
                    f"perfect play of these {self.most_layouts:,} layouts needs more steps than "
                    f"the budget of {self.budget:,}; give a larger one, fewer cells, or games="
                )
        spend(self.position, WORK_STEPS * ration)
        return True

    cdef int list_layouts(self, int cell) except -1 nogil:
        """List every way to fill the squares that are still unknown, none before this one."""
        cdef int mines = self.position.mines - self.mines_elsewhere
        cdef int unknown = self.position.unknown - self.unknown_elsewhere
        self.work_left -= NODE_WORK
        if self.position.contradiction != NO_SQUARE or not 0 <= mines <= unknown:
            return 0
        if self.work_left < 0 and not self.may_go_on():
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
            self.add_layout()
        return 0

    cdef inline int list_if(self, int cell, Fact state) except -1 nogil:
        cdef int marked = self.position.marked
        self.position.mark(self.squares[cell], state)
        self.position.settle()
        self.list_layouts(cell + 1)
        self.position.undo(marked)
        return 0

    cdef inline void add_layout(self) noexcept nogil:
        cdef int i = self.layout_count, j
        cdef uint16_t* row = self.shown + i * self.stride
        cdef Square it
        for j in range(self.cell_count):
            it = self.position.squares[self.squares[j]]
            row[j] = IS_MINE if it.state == MINED else 1 << (UNOPENED - it.mines)
        for j in range(self.cell_count, self.stride):
            row[j] = IS_MINE
        # The low bits of a key pick its place in the memo. They are the same in every search, so
        # that the work done is repeatable. The high bits differ, so that old entries never match.
        self.keys[i] = mix(i) & first(PLACE_BITS) | mix(self.solves << PLACE_BITS | i) << PLACE_BITS
        self.sets[i] = i
        self.layout_count += 1

    cdef int search(self, uint16_t* layouts, int n, int floor, uint16_t* scratch,
                    int* best_cell) except -1 nogil:
        """The wins of a set if they are above `floor`; else an upper bound, at most `floor`."""
        cdef word key = 0
        cdef int i
        for i in range(n):
            key += self.keys[layouts[i]]
        cdef Entry* entry = self.place_of(key, n)
        if entry.key == key and entry.size == n and entry.first == layouts[0]:
            if entry.exact or entry.wins <= floor:
                return entry.wins
        self.work_left -= (n + NODE_WORK) * ((self.stride - 1) // ENDGAME_CELLS + 1)
        if self.work_left < 0 and not self.may_go_on():
            return 0

        cdef Move* moves = self.moves
        cdef int live = self.list_moves(layouts, n, moves, best_cell)
        cdef int best = 1, wins, mines, safest, cell, safe_count = 0
        cdef Move move
        self.moves += live
        while live:
            safest = 0
            for i in range(1, live):
                if moves[i].rank < moves[safest].rank:
                    safest = i
            move = moves[safest]
            live -= 1
            moves[safest] = moves[live]
            mines, cell = move.rank // THOROUGH_CELLS, move.rank % THOROUGH_CELLS
            if move.most <= max(best, floor):
                best = max(best, move.most)
                if move.most == n - mines:  # and no riskier move could win more
                    break
                continue
            if self.thorough and not mines:  # gather the other safe moves
                for i in range(live):
                    moves[safe_count] = moves[i]
                    safe_count += moves[i].most == n
            wins = self.try_cell(layouts, n, cell, max(best, floor), scratch, moves, safe_count)
            if wins > best:
                best = wins
                if best_cell:
                    best_cell[0] = cell
            if not mines:  # a safe click never hurts
                break
            if self.thorough and n - mines > max(best, floor):
                self.tighten_bounds(scratch + n - mines, mines, wins, moves, live)
        self.moves = moves
        entry[0] = Entry(key, n, layouts[0], best, best > floor)
        return best

    cdef inline Entry* place_of(self, word key, int n) noexcept nogil:
        """A key's memo entry. A thorough search has two; the larger set keeps the first."""
        if not self.thorough:
            return self.memo + key % LEAST_MEMO
        cdef Entry* pair = self.memo + (key & (self.memo_size - 2))
        return pair + (pair.key != key and (pair[1].key == key or pair.size > n))

    cdef inline int list_moves(self, const uint16_t* layouts, int n, Move* moves,
                               int* safest) noexcept nogil:
        """List the cells that are not dead, and return how many. `safest` may be NULL."""
        cdef uint16_t* numbers = self.numbers
        cdef uint16_t* mines = self.mines
        cdef const uint16_t* row
        cdef int stride = self.stride, start = 0, width, live = 0, i, j
        while start < stride:
            width = min(stride - start, <int>ENDGAME_CELLS)
            memset(numbers, 0, sizeof(self.numbers))
            memset(mines, 0, sizeof(self.mines))
            for i in range(n):
                row = self.shown + layouts[i] * stride + start
                for j in range(width):
                    numbers[j] |= row[j]
                    mines[j] += row[j] >> NUMBERS
            for j in range(min(width, self.cell_count - start)):
                moves[live] = Move(mines[j] * THOROUGH_CELLS + start + j, n - mines[j])
                live += without_lowest(numbers[j] & ~IS_MINE) != 0
            start += width
        if safest:
            for j in range(self.cell_count):
                if mines[j] < mines[safest[0]]:
                    safest[0] = j
        return live

    cdef int try_cell(self, const uint16_t* layouts, int n, int cell, int floor, uint16_t* scratch,
                      const Move* safe_moves, int safe_count) except -1 nogil:
        """Like `search`, for a click on this cell.

        It leaves the set in `scratch`, sorted by the number shown, with the lost layouts last. A
        large part goes straight on to the next of the `safe_moves`, which saves listing its moves.
        """
        cdef const uint16_t* shown = self.shown + cell
        cdef int ends[NUMBERS + 1]  # of the parts, one for each number and the last for a mine
        cdef int i, number, start = 0, part, stride = self.stride
        memset(ends, 0, sizeof(ends))
        for i in range(n):
            ends[lowest(shown[layouts[i] * stride])] += 1
        cdef int bound = n - ends[NUMBERS]  # falls as the parts turn out to lose layouts
        for number in range(NUMBERS + 1):
            start, ends[number] = start + ends[number], start
        for i in range(n):
            number = lowest(shown[layouts[i] * stride])
            scratch[ends[number]] = layouts[i]
            ends[number] += 1
        self.work_left -= n

        start = 0
        for number in range(NUMBERS):
            part = ends[number] - start
            if part > 1:
                bound -= part
                if safe_count and part > NODE_WORK:
                    bound += self.try_cell(
                        scratch + start, part, safe_moves.rank, floor - bound, scratch + n,
                        safe_moves + 1, safe_count - 1,
                    )
                else:
                    bound += self.search(scratch + start, part, floor - bound, scratch + n, NULL)
                if bound <= floor:
                    break
            start = ends[number]
        return bound

    cdef void tighten_bounds(self, const uint16_t* mined, int n, int wins, Move* moves,
                             int live) noexcept nogil:
        """Lower the other moves' bounds, given a click that won at most `wins` and hit a mine in
        the layouts `mined`.

        Any other move could have been played after that click. So outside `mined` it wins at most
        `wins`, and within `mined` at most the layouts that it survives.
        """
        cdef const uint16_t* shown
        cdef int i = 0, j, most
        for j in range(live):
            shown, most = self.shown + moves[j].rank % THOROUGH_CELLS, wins
            for i in range(n):
                most += shown[mined[i] * self.stride] != IS_MINE
                if most > wins + SLACK:
                    break
            else:
                moves[j].most = min(moves[j].most, most)
            self.work_left -= i // LANES + 1
