"""The games of a batch seen as episodes. Each reset or step of an environment is one call here."""

cimport cython
cimport numpy as cnp
from libc.stdint cimport int8_t, uint64_t, uint8_t
from libc.string cimport memchr, memcpy

from fastsweep._batch.kernel cimport (
    HIDDEN_PLANE, PLANES, BatchState, Games, copied_column, new_column, observation_size, observe,
)
from fastsweep._model.view cimport HIDDEN

import copyreg
from copy import copy

from gymnasium.error import ResetNeeded

from fastsweep._batch.batch_pickle import pickled, restored

cdef enum:
    UNSTACKED = -1  # in place of a count: one observation, with no axis for the games


@cython.final
cdef class Episodes:
    """These games, with the rewards and limits that `Scorer` takes, seen as views or as planes."""

    cdef BatchState batch
    cdef Scorer scorer
    cdef readonly bint started
    cdef cnp.ndarray reused  # the observations of an environment that does not copy them

    def __init__(self, BatchState batch not None, pay, most_wasted, most_steps, bint as_planes):
        self.set_up(batch, Scorer(batch.size, pay, most_wasted, most_steps), False, as_planes)

    def __getstate__(self):
        cdef BatchState batch = self.checked_batch()
        batch.lock_to_read()
        try:
            snapshot, scorer, started = batch.locked_snapshot(), copy(self.scorer), self.started
        finally:
            batch.unlock()
        games = pickled(batch, *snapshot)
        return {"batch": games, "_scorer": scorer, "_started": started, "planes": self.planes > 0}

    def __reduce__(self):
        return copyreg.__newobj__, (Episodes,), self.__getstate__()

    def __setstate__(self, state):
        games = state["batch"]
        if not isinstance(games, dict):  # 1.0 kept a `Batch`
            games = games.__getstate__()
        as_planes = state.get("planes", False)  # and had only views
        self.set_up(restored("environment", games), state["_scorer"], state["_started"], as_planes)

    @property
    def level(self):
        return self.checked_batch().level

    @property
    def planes(self):
        """How many planes an observation has, or 0 if it is a view."""
        return PLANES if self.checked_batch().games.as_planes else 0

    def hidden_in(self, observations):
        """Where the hidden cells are, in one observation or in a stack."""
        if self.checked_batch().games.as_planes:
            return observations[..., <int>HIDDEN_PLANE, :, :] != 0
        return observations == HIDDEN

    def views(self):
        """A copy of the views."""
        cdef BatchState batch = self.checked_batch()
        cdef cnp.ndarray views = new_observations(&batch.games, batch.size, False)
        batch.lock_to_read()
        memcpy(views.data, batch.games.views, batch.size * batch.games.cells)
        batch.unlock()
        return views

    def masks(self):
        """For each game, the actions that click a hidden cell."""
        views = self.views()
        return (views == HIDDEN).reshape(len(views), -1)

    def checked_mask(self, mask):
        return self.checked_batch().checked_mask("reset_mask", mask)

    def follow(self, uint64_t seed):
        """Deal the games that are still to be dealt from this seed."""
        cdef BatchState batch = self.checked_batch()
        batch.lock()
        batch.start_seed(seed, NULL)
        batch.unlock()

    def reset(self, mask, first_seed, seed, dict own_seeds not None, bint reuse):
        """Start the episodes in `mask`, and return the observations.

        The very first reset gives every slot `first_seed`. Then those in the mask get `seed`, or
        their entry in `own_seeds`, if there is one.
        """
        cdef BatchState batch = self.checked_batch()
        cdef cnp.ndarray chosen = batch.checked_mask("reset_mask", mask), seen
        batch.lock()
        try:
            seen = self.observations(reuse)
            if not self.started:
                batch.start_seed(first_seed, NULL)
                self.started = True
            batch.restart(<uint8_t*>chosen.data)
            self.scorer.restart(<uint8_t*>chosen.data)
            if seed is not None:
                batch.start_seed(seed, <uint8_t*>chosen.data)
            for slot, own_seed in own_seeds.items():
                batch.start_own_seed(slot, own_seed)
            observe(batch.games.views, batch.size, batch.games.cells, batch.games.as_planes,
                    <int8_t*>seen.data)
        finally:
            batch.unlock()
        return seen

    def step_one(self, action):
        """Play an int in the only game, and return what `Env.step` does."""
        cdef BatchState batch = self.checked_batch()
        cdef cnp.ndarray seen = new_observations(&batch.games, UNSTACKED, batch.games.as_planes)
        cdef double reward
        cdef uint8_t terminated, truncated, won
        if batch.size != 1:
            raise ValueError(f"this environment has {batch.size} games, not one")
        batch.lock()
        try:
            self.check_started()
            if self.scorer.over[0]:
                raise ResetNeeded("the episode is over; call reset() before the next step()")
            batch.set_action(0, action)
            batch.advance(NULL, <int8_t*>seen.data)
            self.scorer.score(&batch.games, &reward, &terminated, &truncated)
            won = batch.games.won[0]
        finally:
            batch.unlock()
        info = {"is_success": won != 0} if terminated or truncated else {}
        return seen, reward, terminated != 0, truncated != 0, info

    def step(self, actions, bint restart_before, bint restart_after, bint reuse):
        """Play an action in each game. Return (seen, rewards, terminated, truncated, ends).

        An episode that ends is restarted after this step, or before the next in place of its move,
        or else by `reset`. `ends` is None if none ended, or (ended, won, the observations that
        the restarts after the step replaced).
        """
        cdef BatchState batch = self.checked_batch()
        cdef cnp.ndarray given = batch.checked_actions(actions), seen
        cdef cnp.ndarray rewards = new_column(batch.size, cnp.NPY_DOUBLE)
        cdef cnp.ndarray terminated = new_column(batch.size, cnp.NPY_BOOL)
        cdef cnp.ndarray truncated = new_column(batch.size, cnp.NPY_BOOL)
        cdef const uint8_t* over = self.scorer.over
        cdef Py_ssize_t count
        ends = None
        batch.lock()
        try:
            self.check_started()
            if not (restart_before or restart_after):
                self.check_none_over()
            batch.set_actions(given)
            seen = self.observations(reuse)
            batch.advance(over, <int8_t*>seen.data)
            count = self.scorer.score(&batch.games, <double*>rewards.data,
                                      <uint8_t*>terminated.data, <uint8_t*>truncated.data)
            if count:
                ended = copied_column(batch.size, cnp.NPY_BOOL, over)
                won = copied_column(batch.size, cnp.NPY_BOOL, batch.games.won)
                ends = ended, won, self.restart_ended(seen, count) if restart_after else None
        finally:
            batch.unlock()
        return seen, rewards, terminated, truncated, ends

    cdef int set_up(self, BatchState batch, Scorer scorer, bint started, bint as_planes) except -1:
        if scorer is None or scorer.size != batch.size:
            raise ValueError("this pickled environment is damaged: its counts do not fit its size")
        with cython.critical_section(self):
            if self.batch is not None:
                raise RuntimeError("episodes cannot be set up twice")
            batch.games.as_planes = as_planes
            self.batch, self.scorer, self.started = batch, scorer, started
        return 0

    cdef inline BatchState checked_batch(self):
        with cython.critical_section(self):
            if self.batch is None:
                raise RuntimeError("this environment was never set up")
            return self.batch

    cdef int check_started(self) except -1:
        if not self.started:
            raise ResetNeeded("call reset() before the first step()")
        return 0

    cdef int check_none_over(self) except -1:
        cdef const uint8_t* over = self.scorer.over
        cdef const uint8_t* found = <uint8_t*>memchr(over, True, self.batch.size)
        if found:
            raise ResetNeeded(
                f"the episode of environment {found - over} is over, and autoreset is disabled; "
                'call reset(options={"reset_mask": terminated | truncated})'
            )
        return 0

    cdef cnp.ndarray observations(self, bint reuse):
        """An array to return. Wrappers may write to it, so it is never the live views."""
        cdef const Games* games = &self.batch.games
        if not reuse:
            return new_observations(games, games.size, games.as_planes)
        if self.reused is None:
            self.reused = new_observations(games, games.size, games.as_planes)
        return self.reused.view()

    cdef cnp.ndarray restart_ended(self, cnp.ndarray seen, Py_ssize_t count):
        """Restart the episodes that are over, in `seen` too, and return what they showed last."""
        cdef const Games* games = &self.batch.games
        cdef cnp.ndarray last = new_observations(games, count, games.as_planes)
        cdef const uint8_t* over = self.scorer.over
        cdef char* out = last.data
        cdef Py_ssize_t j, each = observation_size(games.cells, games.as_planes)
        self.batch.restart(over)
        for j in range(games.size):
            if over[j]:
                memcpy(out, seen.data + j * each, each)
                observe(games.views + j * games.cells, 1, games.cells, games.as_planes,
                        <int8_t*>seen.data + j * each)
                out += each
        self.scorer.restart(over)
        return last


cdef inline cnp.ndarray new_observations(const Games* games, Py_ssize_t count, bint as_planes):
    """An array with room for so many views, or for their planes."""
    cdef cnp.npy_intp[4] planes = [count, PLANES, games.rows, games.cols]
    cdef cnp.npy_intp[3] views = [count, games.rows, games.cols]
    cdef int first = count == UNSTACKED
    if as_planes:
        return cnp.PyArray_SimpleNew(4 - first, &planes[first], cnp.NPY_UINT8)
    return cnp.PyArray_SimpleNew(3 - first, &views[first], cnp.NPY_INT8)
