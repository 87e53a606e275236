# cython: boundscheck=False, cdivision=True
# distutils: include_dirs=../../src/fastsweep/_core
# distutils: define_macros=FS_CHECKED=0
"""Plays on from a position after each of several guesses, to measure which is best.

Three things keep the noise low. All the guesses are tried on the same layouts. A game that reaches
the endgame is worth its exact chance. And the luck of each later guess, which is known to average
0, is taken out.
"""

cimport cython
from libc.math cimport NAN, log2
from libc.stdint cimport int8_t, uint8_t, uint64_t

import numpy as np

from fastsweep._core.bits cimport word
from fastsweep._core.rng cimport mix
from fastsweep._deal.kernel cimport CLEARED, STUCK, LogicPlayer
from fastsweep._player.kernel cimport ENDGAME, LOOK_AHEAD, Player
from fastsweep._solver.kernel cimport (
    MOST_SOLVER_CELLS, NO_SQUARE, OPEN, Position, cell_of, square_at,
)

cdef enum:
    MEMO_SIZE = 1 << 14
    SIZES = 40      # classes of positions, by their unknown cells
    DENSITIES = 25  # and by the share of mines among those


# What the player does in a position, and what came of that on the layout that last led there.
cdef struct Visit:
    word key
    int square  # NO_SQUARE in the endgame
    double risk, worth
    uint64_t layout


@cython.final
cdef class Playouts:
    cdef LogicPlayer logic
    cdef Position position
    cdef Player player
    cdef Visit memo[MEMO_SIZE]
    cdef uint64_t layouts  # that have been laid
    cdef double usual[SIZES][DENSITIES]  # the running mean of the worth after a guess

    def __cinit__(self, level, tuning):
        self.logic = LogicPlayer(*level)
        self.position, self.player = self.logic.position, Player(self.logic.counter, tuning)
        for i in range(SIZES):
            for j in range(DENSITIES):
                self.usual[i][j] = 0.5

    def guesses(self, const uint8_t[:, ::1] layout, click, double margin):
        """Play a game. Wherever the player looks ahead, yield the view, and the flat cells that
        score within `margin` of the best."""
        cdef int i, square = square_at(self.position, click[0], click[1])
        self.logic.lay(&layout[0, 0])
        self.logic.forget()
        while not self.logic.mines[square]:
            result = self.logic.click(square)
            if result == CLEARED:
                return
            square = self.player.choose(result == STUCK)
            if self.player.reason == LOOK_AHEAD:
                yield self.view(), [
                    cell_of(self.position, self.player.options[i].square)
                    for i in range(self.player.option_count)
                    if self.player.options[i].score > self.player.options[0].score - margin
                ]

    cdef view(self):
        cdef int8_t[:, ::1] view = np.empty((self.position.rows, self.position.cols), np.int8)
        self.logic.copy_view(&view[0, 0])
        return np.asarray(view)

    def worths(self, const int8_t[:, ::1] view, cells, const uint8_t[:, :, ::1] layouts):
        """An unbiased measure of the chance to win, by layout and flat cell; NaN for a mine."""
        cdef double[:, ::1] worths = np.empty((len(layouts), len(cells)))
        cdef int i, j, square, cols = self.position.cols
        self.logic.lay(&layouts[0, 0, 0])
        self.logic.begin_from(&view[0, 0])
        self.logic.explore(MOST_SOLVER_CELLS)
        cdef word key = self.key_of_trail(0)
        cdef bytearray start = self.logic.snapshot()
        for i in range(len(layouts)):
            self.layouts += 1
            for j in range(len(cells)):
                self.logic.restore(start)
                self.logic.lay(&layouts[i, 0, 0])
                square = square_at(self.position, cells[j] // cols, cells[j] % cols)
                worths[i, j] = NAN if self.logic.mines[square] else self.after(square, key)
        return np.asarray(worths)

    cdef word key_of_trail(self, int start) noexcept:
        cdef word key = 0
        cdef int i, square
        for i in range(start, self.position.marked):
            square = self.position.trail[i]
            if self.position.squares[square].state == OPEN:
                key += mix(16 * square + self.logic.numbers[square])
        return key

    cdef double after(self, int square, word key) except? -1:
        """The worth of the game once this safe square is clicked."""
        cdef int marked = self.position.marked
        cdef int result = self.logic.click(square)
        if result == CLEARED:
            return 1
        key += self.key_of_trail(marked)
        cdef Visit visit = self.memo[key % MEMO_SIZE]
        if visit.key != key:
            square = self.player.choose(result == STUCK)
            visit = Visit(key, square, self.player.survey.notes[square].risk, 0, 0)
            if self.player.reason == ENDGAME:
                visit.square, visit.worth = NO_SQUARE, self.player.win_chance
        if visit.square != NO_SQUARE and visit.layout != self.layouts:
            visit.worth, visit.layout = self.guess(visit.square, visit.risk, key), self.layouts
        self.memo[key % MEMO_SIZE] = visit
        return visit.worth

    cdef double guess(self, int square, double risk, word key) except? -1:
        cdef double* usual = &self.usual[min(<int>(3 * log2(self.position.unknown)), SIZES - 1)][
            DENSITIES * self.position.mines // self.position.unknown
        ]
        cdef double expected = usual[0]
        if self.logic.mines[square]:
            return (1 - risk) * expected
        cdef double worth = self.after(square, key)
        usual[0] += (worth - usual[0]) / 100
        return worth - risk * expected
