"""Turns the outcome of a batch's step into rewards and the ends of episodes, in one pass."""

cimport cython
from libc.stdint cimport int64_t, uint8_t

from fastsweep._batch.kernel cimport Games
from fastsweep._core.runtime cimport ensure
from fastsweep._model.kernel cimport items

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

    cdef tuple arguments
    cdef double for_cell
    cdef double extras[8]  # the reward for each mix of a win, a loss and a wasted click
    cdef int64_t most_wasted, most_steps
    cdef Py_ssize_t size
    cdef tuple arrays  # the numpy arrays that the next three point into
    cdef int64_t* wasted
    cdef int64_t* steps
    cdef uint8_t* over  # the episodes that have ended, and wait for a restart

    def __cinit__(self, Py_ssize_t size, pay, int64_t most_wasted, int64_t most_steps):
        self.arguments = size, pay, most_wasted, most_steps
        cdef double for_win, for_loss, for_waste
        cdef int did
        self.for_cell, for_win, for_loss, for_waste = pay
        for did in range((WIN | LOSS | WASTE) + 1):
            self.extras[did] = (
                for_win * (did & WIN != 0) + for_loss * (did & LOSS != 0)
                + for_waste * (did & WASTE != 0)
            )
        self.most_wasted, self.most_steps = most_wasted, most_steps
        self.size, self.arrays = size, tuple([np.zeros(size, it) for it in ("i8", "i8", "?")])
        self.wasted = <int64_t*>items(self.arrays[0], cnp.NPY_INT64, 1)
        self.steps = <int64_t*>items(self.arrays[1], cnp.NPY_INT64, 1)
        self.over = <uint8_t*>items(self.arrays[2], cnp.NPY_BOOL, 1)

    def __reduce__(self):
        return Scorer, self.arguments, tuple([it.copy() for it in self.arrays])

    def __setstate__(self, state):
        if [np.shape(it) for it in state] != [(self.size,)] * len(self.arrays):
            raise ValueError("this pickled environment is damaged: its counts do not fit its size")
        for array, stored in zip(self.arrays, state):
            array[:] = np.array(stored, array.dtype).tolist()  # which makes each true byte 1

    cdef void restart(self, const uint8_t* mask) noexcept:
        """Begin new episodes where `mask` is true."""
        cdef Py_ssize_t j
        for j in range(self.size):
            if mask[j]:
                self.wasted[j] = self.steps[j] = self.over[j] = 0

    cdef Py_ssize_t score(self, const Games* played, double* rewards, uint8_t* terminated,
                          uint8_t* truncated) noexcept:
        """Fill in the results of the step just played, and return how many episodes it ended.

        For an episode that was over, the step was its restart: it earns nothing and counts from 0.
        """
        # Copies, which the writes to the results cannot alias.
        cdef Games games = played[0]
        cdef double for_cell = self.for_cell
        cdef int64_t most_wasted = self.most_wasted, most_steps = self.most_steps
        cdef int64_t* all_wasted = self.wasted
        cdef int64_t* all_steps = self.steps
        cdef uint8_t* over = self.over
        cdef int64_t opened, wasted, steps
        cdef int won, lost, moved, waste, cut
        cdef Py_ssize_t j, ended = 0
        ensure(games.size == self.size)
        # Products and not branches, which the CPU could not predict.
        for j in range(games.size):
            opened, won, lost, moved = games.opened[j], games.won[j], games.lost[j], not over[j]
            ensure(moved or not (opened or won or lost))
            waste = moved & (opened == 0) & (lost == 0)
            wasted, steps = moved * all_wasted[j] + waste, moved * all_steps[j] + moved
            cut = (wasted >= most_wasted) | (steps >= most_steps)
            all_wasted[j], all_steps[j] = wasted, steps
            rewards[j] = for_cell * opened + self.extras[WIN * won + LOSS * lost + WASTE * waste]
            terminated[j], truncated[j], over[j] = won | lost, cut, won | lost | cut
            ended += won | lost | cut
        return ended
