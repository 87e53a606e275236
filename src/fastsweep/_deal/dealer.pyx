"""Deals layouts. Games, batches and simulations all come here, so a seed means the same to all."""

cimport cython
from libc.string cimport memchr

from fastsweep._core.interrupts cimport poll
from fastsweep._core.rng cimport start
from fastsweep._core.runtime cimport ensure
from fastsweep._core.scatter cimport scatter
from fastsweep._deal.explorer cimport CLEARED
from fastsweep._model.cell cimport parse_cell
from fastsweep._solver.position cimport MOST_SOLVER_CELLS, square_at

import numpy as np

from fastsweep._model.errors import BudgetExceeded, numbered
from fastsweep._model.level import checked_level
from fastsweep._model.plural import several

RULES = ("safe", "windows", "opening", "any")

# In the order of RULES.
cdef enum:
    SAFE_RULE
    WINDOWS_RULE
    OPENING_RULE
    ANY_RULE

# How far round the first click a deal keeps free.
cdef enum:
    NOT_EVEN_THE_CLICK = -1
    THE_CLICK = 0
    ITS_NEIGHBOURS = 1

cdef enum:
    # No-guess levels up to this size and density are dealt afresh until one is solvable, which
    # is uniform. The rest are repaired.
    UNIFORM_CELLS = 512
    UNIFORM_PERCENT = 21
    DEALS = 10_000
    # A repair starts over from a new deal after so many passes. It gives up after so many in all,
    # or when its budget of steps is spent, which on a large board comes first.
    PASSES_A_DEAL = 200
    LEAST_PASSES = 200
    PASS_CELLS = 1 << 23  # more passes, as long as passes times cells stays below this
    MOST_PASSES = 100_000


@cython.final
cdef class Dealer:
    """Deals one level under one rule. One thread at a time may use it."""

    def __cinit__(self, level, first_click, no_guess):
        self.level = checked_level(level)
        self.rows, self.cols, self.mines = self.level
        self.cells = self.rows * self.cols
        if not isinstance(first_click, str) or first_click not in RULES:
            raise ValueError(f"first_click is one of {', '.join(RULES)}, not {first_click!r:.40}")
        self.rule = RULES.index(first_click)
        self.first_click, self.no_guess = RULES[self.rule], no_guess
        if self.no_guess:
            if self.rule == WINDOWS_RULE or self.rule == ANY_RULE:
                raise ValueError(
                    f"no_guess needs first_click 'safe' or 'opening', not {first_click!r}"
                )
            self.explorer = Explorer(self.rows, self.cols, self.mines)
            self.repair = Repair(self.explorer)

    def __reduce__(self):
        return Dealer, (self.level, self.first_click, self.no_guess)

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

    def fill(self, uint8_t[:, :, ::1] layouts, click, uint64_t seed, uint64_t index, first):
        """The same into a piece of a stack. Unless `first` is None, an error counts from that."""
        cdef Cell cell
        cdef Py_ssize_t i = 0
        cell.row, cell.col = self.check(click)
        ensure(layouts.shape[1] == self.rows and layouts.shape[2] == self.cols)
        try:
            with nogil:
                for i in range(layouts.shape[0]):
                    self.deal(seed, index + i, cell, &layouts[i, 0, 0])
                    self.count_deal()
        except BudgetExceeded as error:
            if first is None:
                raise
            raise numbered(error, "layout", first + i) from None

    cdef int count_deal(self) except -1 nogil:
        """Call this after each of many deals. A short deal never looks for Ctrl-C by itself."""
        return poll(&self.meter, self.cells)

    cdef int deal(self, uint64_t seed, uint64_t index, Cell click,
                  uint8_t* layout) except -1 nogil:
        cdef Rng rng
        cdef int radius = self.radius(click)
        cdef uint8_t* clicked = layout + click.row * self.cols + click.col
        start(&rng, seed, index)
        if self.no_guess:
            return self.deal_solvable(&rng, click, radius, layout)
        self.deal_round(&rng, click, radius, layout)
        if self.rule == WINDOWS_RULE and clicked[0]:
            # A level has a safe cell, so there is a free one to find.
            (<uint8_t*>memchr(layout, 0, self.cells))[0] = 1
            clicked[0] = 0
        return 0

    cdef int radius(self, Cell click) except -2 nogil:
        """How far round the click the deal keeps free."""
        cdef Py_ssize_t cells[9]
        cdef Py_ssize_t room
        if self.rule == OPENING_RULE or self.no_guess:
            room = self.cells - self.block(click, ITS_NEIGHBOURS, cells)
            if self.mines <= room:
                return ITS_NEIGHBOURS
            if self.rule == OPENING_RULE:
                with gil:
                    raise ValueError(
                        f"an opening at ({click.row}, {click.col}) of a {self.rows}x{self.cols} "
                        f"board leaves room for {several(room, 'mine')}, not {self.mines}"
                    )
        return THE_CLICK if self.rule == SAFE_RULE else NOT_EVEN_THE_CLICK

    cdef inline Py_ssize_t block(self, Cell click, int radius, Py_ssize_t* cells) noexcept nogil:
        """List the cells within `radius` of the click in reading order, and return how many."""
        cdef Py_ssize_t row, col, n = 0
        for row in range(max(click.row - radius, 0), min(click.row + radius + 1, self.rows)):
            for col in range(max(click.col - radius, 0), min(click.col + radius + 1, self.cols)):
                cells[n] = row * self.cols + col
                n += 1
        return n

    cdef int deal_round(self, Rng* rng, Cell click, int radius, uint8_t* layout) except -1 nogil:
        """Deal as if the free cells were the last ones, then swap them into place."""
        cdef Py_ssize_t free[9]
        cdef Py_ssize_t i, n = self.block(click, radius, free)
        cdef uint8_t* tail = layout + self.cells - n
        scatter(rng, layout, self.cells - n, self.mines)
        for i in range(n):
            tail[i] = 0
        for i in range(n):
            tail[i] = layout[free[i]]
            layout[free[i]] = 0
        return 0

    cdef int deal_solvable(self, Rng* rng, Cell click, int radius,
                           uint8_t* layout) except -1 nogil:
        cdef int square = square_at(self.explorer.position, click.row, click.col), i
        cdef int passes = max(<Py_ssize_t>LEAST_PASSES, min(PASS_CELLS // self.cells, MOST_PASSES))
        if self.cells <= UNIFORM_CELLS and 100 * self.mines <= UNIFORM_PERCENT * self.cells:
            for _ in range(DEALS):
                self.deal_round(rng, click, radius, layout)
                self.explorer.lay(layout)
                self.explorer.begin(square)
                if self.explorer.explore(MOST_SOLVER_CELLS) == CLEARED:
                    return 0
        self.repair.renew_budget()
        for i in range(passes):
            if i % PASSES_A_DEAL == 0:
                self.deal_round(rng, click, radius, layout)
                self.explorer.lay(layout)
            if self.repair.play(rng, square, radius):
                self.explorer.copy_layout(layout)
                return 0
            if self.repair.steps_left < 0:
                break
        with gil:
            raise self.none_found(click, passes)

    cdef object none_found(self, Cell click, int passes):
        if self.repair.steps_left < 0:
            ending = "within the budget of steps; try fewer mines or a smaller board"
        else:
            ending = f"in {passes:,} passes; there may be none"
        return BudgetExceeded(
            f"found no {self.rows}x{self.cols} board with {several(self.mines, 'mine')} that "
            f"logic clears from ({click.row}, {click.col}), {ending}"
        )
