"""Turns the outcome of a batch's step into rewards and the ends of episodes, in one pass."""

cimport cython

from fastsweep._core.runtime cimport ensure

import numpy as np

# What a click did besides opening cells, as bits: an index into `Scorer.extras`.
cdef enum:
    WIN = 1
    LOSS = 2
    WASTE = 4


@cython.final
cdef class Scorer:
    """Keeps count of `size` episodes.

    `pay` holds the rewards for one opened cell, a win, a loss and a wasted click. An episode is
    truncated at `most_wasted` wasted clicks, or at `most_steps` steps.
    """

    def __cinit__(self, Py_ssize_t size, pay, int64_t most_wasted, int64_t most_steps):
        self.arguments = size, pay, most_wasted, most_steps
        self.for_cell, for_win, for_loss, for_waste = pay
        for did in range((WIN | LOSS | WASTE) + 1):
            self.extras[did] = (
                for_win * bool(did & WIN) + for_loss * bool(did & LOSS)
                + for_waste * bool(did & WASTE)
            )
        self.most_wasted, self.most_steps = most_wasted, most_steps
        self.wasted, self.steps = np.zeros((2, size), np.int64)
        self.over = np.zeros(size, np.uint8)

    def __reduce__(self):
        counts = np.array(self.wasted), np.array(self.steps), np.array(self.over, np.bool_)
        return Scorer, self.arguments, counts

    def __setstate__(self, state):
        wasted, steps, over = state
        if not np.shape(wasted) == np.shape(steps) == np.shape(over) == (self.over.shape[0],):
            raise ValueError("this pickled environment is damaged: its counts do not fit its size")
        np.asarray(self.wasted)[:], np.asarray(self.steps)[:] = wasted, steps
        np.asarray(self.over)[:] = np.not_equal(over, 0)

    cdef void restart(self, const uint8_t* mask) noexcept:
        """Begin new episodes where `mask` is true."""
        cdef Py_ssize_t j
        for j in range(self.over.shape[0]):
            if mask[j]:
                self.wasted[j] = self.steps[j] = self.over[j] = 0

    cdef Py_ssize_t score(self, const Table* games, double* rewards, uint8_t* terminated,
                          uint8_t* truncated) noexcept:
        """Fill in the results of the step just played, and return how many episodes it ended.

        For an episode that was over, the step was its restart: it earns nothing and counts from 0.
        """
        # Copies, which the writes to the results cannot alias.
        cdef Table table = games[0]
        cdef double for_cell = self.for_cell
        cdef int64_t most_wasted = self.most_wasted, most_steps = self.most_steps
        cdef int64_t* all_wasted = &self.wasted[0]
        cdef int64_t* all_steps = &self.steps[0]
        cdef uint8_t* over = &self.over[0]
        cdef int64_t opened, wasted, steps
        cdef int won, lost, moved, waste, cut
        cdef Py_ssize_t j, ended = 0
        ensure(table.size == self.over.shape[0])
        # Products and not branches, which the CPU could not predict.
        for j in range(table.size):
            opened, won, lost, moved = table.opened[j], table.won[j], table.lost[j], not over[j]
            ensure(moved or not (opened or won or lost))
            waste = moved & (opened == 0) & (lost == 0)
            wasted, steps = moved * all_wasted[j] + waste, moved * all_steps[j] + moved
            cut = (wasted >= most_wasted) | (steps >= most_steps)
            all_wasted[j], all_steps[j] = wasted, steps
            rewards[j] = for_cell * opened + self.extras[WIN * won + LOSS * lost + WASTE * waste]
            terminated[j], truncated[j], over[j] = won | lost, cut, won | lost | cut
            ended += won | lost | cut
        return ended
