"""Turns the outcome of a batch's step into rewards and the ends of episodes, in one pass."""

cimport cython
from libc.stdint cimport int64_t, uint8_t

import numpy as np


@cython.final
cdef class Scorer:
    """Keeps count of `size` episodes.

    `pay` holds the rewards for one opened cell, a win, a loss and a wasted click. An episode is
    truncated at `most_wasted` wasted clicks, or at `most_steps` steps.
    """

    cdef tuple arguments
    cdef double for_cell, for_win, for_loss, for_waste
    cdef int64_t most_wasted, most_steps
    cdef int64_t[::1] wasted, steps
    cdef uint8_t[::1] ended
    cdef readonly object over  # `ended` as an array: the episodes that wait for a restart
    cdef double[::1] rewards
    cdef uint8_t[::1] terminated, truncated
    cdef tuple results

    def __cinit__(self, Py_ssize_t size, pay, int64_t most_wasted, int64_t most_steps):
        self.arguments = size, pay, most_wasted, most_steps
        self.for_cell, self.for_win, self.for_loss, self.for_waste = pay
        self.most_wasted, self.most_steps = most_wasted, most_steps
        self.wasted, self.steps = np.zeros((2, size), np.int64)
        self.ended = self.over = np.zeros(size, np.bool_)
        self.results = np.zeros(size), np.zeros(size, np.bool_), np.zeros(size, np.bool_)
        self.rewards, self.terminated, self.truncated = self.results

    def __reduce__(self):
        return Scorer, self.arguments, (np.array(self.wasted), np.array(self.steps), self.over)

    def __setstate__(self, state):
        np.asarray(self.wasted)[:], np.asarray(self.steps)[:], self.over[:] = state

    def restart(self, const uint8_t[:] mask):
        """Begin new episodes where `mask` is true."""
        cdef Py_ssize_t j
        self.check_length(mask.shape[0])
        for j in range(mask.shape[0]):
            if mask[j]:
                self.wasted[j] = self.steps[j] = self.ended[j] = 0

    def score(self, const int64_t[::1] opened, const uint8_t[::1] won, const uint8_t[::1] lost):
        """Return (rewards, terminated, truncated).

        For an episode that was over, the step was its restart: it earns nothing and counts from 0.
        """
        cdef Py_ssize_t j
        cdef bint moved, waste
        for j in (opened.shape[0], won.shape[0], lost.shape[0]):
            self.check_length(j)
        # Products and not branches, which the CPU could not predict.
        for j in range(opened.shape[0]):
            moved = not self.ended[j]
            waste = moved & (opened[j] == 0) & (lost[j] == 0)
            self.wasted[j] = moved * self.wasted[j] + waste
            self.steps[j] = moved * self.steps[j] + moved
            self.rewards[j] = (
                self.for_cell * opened[j] + self.for_win * won[j]
                + self.for_loss * lost[j] + self.for_waste * waste
            )
            self.terminated[j] = won[j] | lost[j]
            self.truncated[j] = (
                (self.wasted[j] >= self.most_wasted) | (self.steps[j] >= self.most_steps)
            )
            self.ended[j] = self.terminated[j] | self.truncated[j]
        rewards, terminated, truncated = self.results
        return rewards.copy(), terminated.copy(), truncated.copy()

    cdef int check_length(self, Py_ssize_t length) except -1:
        if length != self.ended.shape[0]:
            raise ValueError(f"there are {self.ended.shape[0]} episodes, not {length}")
        return 0
