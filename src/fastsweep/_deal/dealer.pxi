"""Deals layouts. Games, batches and simulations all come here, so a seed means the same to all."""

cimport cython
from libc.string cimport memchr

from fastsweep._core.kernel cimport poll
from fastsweep._core.rng cimport start
from fastsweep._core.runtime cimport ensure
from fastsweep._core.scatter cimport scatter
from fastsweep._model.cell cimport parse_cell
from fastsweep._model.kernel cimport items
from fastsweep._solver.kernel cimport MOST_SOLVER_CELLS, square_at

import numpy as np

from fastsweep._model.errors import BudgetExceeded
from fastsweep._model.first_click import RULES
from fastsweep._model.level import GRADES, checked_level
from fastsweep._model.wording import numbered, plural

cdef enum:
    ITS_NEIGHBOURS = 1  # the radius that keeps a click and its neighbours free

    MOST_LANE_CELLS = 1 << 14  # on more, `scatter_four` would often have to be done again

    # No-guess levels up to this size and density are dealt afresh until one is solvable, which
    # is uniform. The rest are repaired.
    UNIFORM_CELLS = 512
    UNIFORM_PERCENT = 21
    DEALS = 10_000
    # Further deals for each cell, when a grade is asked for. The rarest on the presets is easy on
    # expert: one deal in a few thousand.
    GRADED_DEALS_A_CELL = 256
    # A repair starts over from a new deal after so many passes. It gives up after so many in all,
    # or when its budget of steps is spent, which on a large board comes first.
    PASSES_A_DEAL = 200
    LEAST_PASSES = 200
    PASS_CELLS = 1 << 23  # more passes, as long as passes times cells stays below this
    MOST_PASSES = 100_000


@cython.final
cdef class Dealer:
    """Deals one level under one rule. One thread at a time may use it."""

    def __cinit__(self, level, first_click, no_guess, difficulty=None, guesses="chance"):
        self.level = checked_level(level)
        self.rows, self.cols, self.mines = self.level
        self.cells = self.rows * self.cols
        if not isinstance(first_click, str) or first_click not in RULES:
            raise ValueError(f"first_click is one of {', '.join(RULES)}, not {first_click!r:.40}")
        self.rule = RULES[first_click]
        self.rule_radius, self.moves_mine = self.rule.radius, self.rule.moves_mine
        self.first_click, self.no_guess = str.__str__(first_click), no_guess
        self.guess_rule = <GuessRule>guess_rule(guesses, self.rows, self.cols)
        self.guesses, self.grade = GUESS_RULES[<int>self.guess_rule], ANY_GRADE
        if difficulty is not None:
            if not isinstance(difficulty, str) or difficulty not in GRADES:
                raise ValueError(
                    f"difficulty is one of {', '.join(GRADES)}, not {difficulty!r:.40}"
                )
            self.grade = GRADES.index(difficulty)
            self.difficulty, self.no_guess = GRADES[self.grade], True
        if self.no_guess:
            if not self.rule.allows_no_guess:
                asked = "no_guess" if difficulty is None else "difficulty"
                names = " or ".join([repr(it) for it in RULES if RULES[it].allows_no_guess])
                raise ValueError(f"{asked} needs first_click {names}, not {first_click!r}")
            self.logic = LogicPlayer(self.rows, self.cols, self.mines)
            self.repair = Repair(self.logic)
            self.uniform = (
                self.cells <= UNIFORM_CELLS and 100 * self.mines <= UNIFORM_PERCENT * self.cells
            )
            if self.uniform:
                self.logic.loader = Loader(self.logic.position)

    def __reduce__(self):
        return Dealer, (self.level, self.first_click, self.no_guess, self.difficulty, self.guesses)

    def check(self, click):
        """Return the click as (row, col), if the rule can be kept for it."""
        cdef Cell cell
        parse_cell(click, self.rows, self.cols, &cell)
        self.radius(cell)
        return cell.row, cell.col

    def check_all(self):
        """Raise unless the rule can be kept for every click."""
        self.radius(Cell(self.rows // 2, self.cols // 2))  # no cell has more neighbours

    def stack(self, click, uint64_t seed, uint64_t index, Py_ssize_t count):
        """Return `count` layouts, from game `index` of the seed on."""
        self.check(click)
        layouts = np.empty((count, self.rows, self.cols), np.bool_)
        self.fill(layouts, click, seed, index, None)
        return layouts

    def fill(self, cnp.ndarray layouts, click, uint64_t seed, uint64_t index, first):
        """Like `stack`, into `layouts`. An error numbers them from `first`, unless it is None."""
        cdef Cell cell
        cdef uint8_t* out = <uint8_t*>items(layouts, cnp.NPY_BOOL, 3)
        cdef Py_ssize_t i = 0, count = layouts.shape[0]
        cell.row, cell.col = self.check(click)
        ensure(layouts.shape[1] == self.rows and layouts.shape[2] == self.cols)
        try:
            with nogil:
                for i in range(count):
                    self.deal(seed, index + i, cell, out + i * self.cells)
                    self.count_deal()
        except BudgetExceeded as error:
            if first is None:
                raise
            raise numbered(error, "layout", first + i) from None

    cdef int count_deal(self) except -1 nogil:
        """Call this after each of many deals. A short deal does not itself check for Ctrl-C."""
        return poll(&self.meter, self.cells)

    cdef int deal(self, uint64_t seed, uint64_t index, Cell click,
                  uint8_t* layout) except -1 nogil:
        cdef Rng rng
        cdef int radius = self.radius(click)
        start(&rng, seed, index)
        if self.no_guess:
            return self.deal_solvable(&rng, click, radius, layout)
        self.deal_avoiding(&rng, click, radius, layout)
        self.keep_rule(click, layout)
        return 0

    cdef int deal_four(self, const Order* orders) except -1 nogil:
        """The same layouts as from four calls of `deal`, but sooner."""
        cdef Py_ssize_t free[LANES][9]
        cdef Py_ssize_t sizes[LANES]
        cdef bint done = False
        cdef const Order* order
        cdef int k
        if not self.no_guess and self.cells <= MOST_LANE_CELLS:
            for k in range(LANES):
                order = orders + k
                sizes[k] = self.cells - self.block(order.click, self.radius(order.click), free[k])
            done = scatter_four(orders, sizes, self.mines)
        for k in range(LANES):
            order = orders + k
            if done:
                self.keep_free(free[k], self.cells - sizes[k], order.layout)
                self.keep_rule(order.click, order.layout)
            else:
                self.deal(order.seed, order.index, order.click, order.layout)
        return 0

    cdef inline void keep_rule(self, Cell click, uint8_t* layout) noexcept nogil:
        """Move a mine from under the click, if the rule says so."""
        cdef uint8_t* clicked = layout + click.row * self.cols + click.col
        if self.moves_mine and clicked[0]:
            # A level has a safe cell, so there is a free one to find.
            (<uint8_t*>memchr(layout, 0, self.cells))[0] = 1
            clicked[0] = 0

    cdef int radius(self, Cell click) except -2 nogil:
        """The radius round this click that gets no mine. Raise if an opening has no room."""
        cdef Py_ssize_t cells[9]
        cdef Py_ssize_t room
        if self.rule_radius == ITS_NEIGHBOURS or self.no_guess:
            room = self.cells - self.block(click, ITS_NEIGHBOURS, cells)
            if self.mines <= room:
                return ITS_NEIGHBOURS
            if self.rule_radius == ITS_NEIGHBOURS:
                with gil:
                    raise ValueError(
                        f"an opening at ({click.row}, {click.col}) of a {self.rows}x{self.cols} "
                        f"board leaves room for {plural(room, 'mine')}, not {self.mines}"
                    )
        return self.rule_radius

    cdef inline Py_ssize_t block(self, Cell click, int radius, Py_ssize_t* cells) noexcept nogil:
        """List the cells within `radius` of the click in reading order, and return how many."""
        cdef Py_ssize_t row, col, n = 0
        for row in range(max(click.row - radius, 0), min(click.row + radius + 1, self.rows)):
            for col in range(max(click.col - radius, 0), min(click.col + radius + 1, self.cols)):
                cells[n] = row * self.cols + col
                n += 1
        return n

    cdef int deal_avoiding(self, Rng* rng, Cell click, int radius, uint8_t* layout) except -1 nogil:
        """Deal with no mine within `radius` of the click."""
        cdef Py_ssize_t free[9]
        cdef Py_ssize_t n = self.block(click, radius, free)
        scatter(rng, layout, self.cells - n, self.mines)
        self.keep_free(free, n, layout)
        return 0

    cdef inline void keep_free(self, const Py_ssize_t* free, Py_ssize_t n,
                               uint8_t* layout) noexcept nogil:
        """The mines are on all but the last n cells. Swap those with the n that must be free."""
        cdef uint8_t* tail = layout + self.cells - n
        cdef Py_ssize_t i
        for i in range(n):
            tail[i] = 0
        for i in range(n):
            tail[i] = layout[free[i]]
            layout[free[i]] = 0

    cdef int deal_solvable(self, Rng* rng, Cell click, int radius,
                           uint8_t* layout) except -1 nogil:
        cdef int square = square_at(self.logic.position, click.row, click.col), i
        cdef int passes = max(<Py_ssize_t>LEAST_PASSES, min(PASS_CELLS // self.cells, MOST_PASSES))
        cdef bint cleared = False
        if self.uniform and self.draw_solvable(rng, click, radius, layout):
            return 0
        self.repair.renew_budget()
        for i in range(passes):
            if i % PASSES_A_DEAL == 0 or cleared:  # or it was cleared below the grade
                self.deal_avoiding(rng, click, radius, layout)
                self.logic.lay(layout)
            cleared = self.repair.play(rng, square, radius, self.grade)
            if cleared and self.has_grade():
                self.logic.copy_layout(layout)
                return 0
            if self.repair.steps_left < 0:
                break
        with gil:
            raise self.none_found(click, passes)

    cdef bint draw_solvable(self, Rng* rng, Cell click, int radius,
                            uint8_t* layout) except -1 nogil:
        """Rejection sampling: deal until logic clears a layout at the grade. False if none."""
        cdef Py_ssize_t more = 0 if self.grade == ANY_GRADE else GRADED_DEALS_A_CELL * self.cells
        cdef BitPlay play
        # A blank cell is no part of a forced guess, and any other first click may be.
        cdef bint by_bits = start_play(&play, self.rows, self.cols) and radius == ITS_NEIGHBOURS
        for _ in range(DEALS + more):
            self.deal_avoiding(rng, click, radius, layout)
            if self.is_solvable(&play if by_bits else NULL, click, layout):
                return True
            poll(&self.meter, self.cells)
        return False

    cdef inline bint is_solvable(self, void* bits, Cell click,
                                 const uint8_t* layout) except -1 nogil:
        """Whether logic clears a layout at the grade. `bits`, unless NULL, makes the easy steps."""
        cdef BitPlay* play = <BitPlay*>bits
        cdef int8_t view[UNIFORM_CELLS]
        if play:
            click_layout(play, layout, click)
            if has_forced_guess(play):
                return False
            use_single_numbers(play)
            if is_cleared(play):
                return self.grade == EASY or self.grade == ANY_GRADE
            if self.grade == EASY:
                return False
            while use_adjacent_numbers(play):
                use_single_numbers(play)
            if is_cleared(play):
                return self.grade != HARD
            write_view(play, layout, view)
            self.logic.resume(view)
        else:
            self.logic.begin(square_at(self.logic.position, click.row, click.col))
        self.logic.lay(layout)
        cdef int result = self.logic.explore_by_grade(self.grade, MOST_SOLVER_CELLS)
        return result == CLEARED and self.has_grade()

    cdef inline bint has_grade(self) noexcept nogil:
        """Whether the layout that was just cleared has the grade that was asked for."""
        return self.grade == ANY_GRADE or self.grade == self.logic.grade

    cdef object none_found(self, Cell click, int passes):
        if self.repair.steps_left < 0:
            other = "fewer mines" if self.difficulty is None else "another difficulty or density,"
            ending = f"within the budget of steps; try {other} or a smaller board"
        else:
            rare = "" if self.difficulty is None else ", or very few"
            ending = f"in {passes:,} passes; there may be none{rare}"
        kind = "" if self.difficulty is None else f"{self.difficulty} "
        return BudgetExceeded(
            f"found no {kind}{self.rows}x{self.cols} board with {plural(self.mines, 'mine')} "
            f"that logic clears from ({click.row}, {click.col}), {ending}"
        )
