"""The games of a batch seen as episodes. Each reset or step of an environment is one turn here."""

cimport cython
cimport numpy as cnp
from libc.stdint cimport int8_t, uint8_t, uint64_t
from libc.string cimport memchr, memcpy

from fastsweep._game.planes cimport HIDDEN_PLANE, PLANES, observation_size, observe
from fastsweep._game.slots cimport Slots, copied_column, new_column
from fastsweep._game.stored cimport restored, state_in_turn
from fastsweep._game.worker cimport Table
from fastsweep._model.view cimport HIDDEN
from fastsweep.env._score cimport Scorer

import copyreg
from copy import copy

from gymnasium.error import ResetNeeded

cnp.import_array()

cdef enum:
    UNSTACKED = -1  # in place of a count: one observation, with no axis for the games


@cython.final
cdef class Episodes:
    """These games, with the rewards and limits that `Scorer` takes, seen as views or as planes."""

    cdef Slots slots
    cdef Scorer scorer
    cdef readonly bint started
    cdef cnp.ndarray reused  # the observations of an environment that does not copy them

    def __init__(self, Slots slots not None, pay, most_wasted, most_steps, bint as_planes):
        self.set_up(slots, Scorer(slots.size, pay, most_wasted, most_steps), False, as_planes)

    def __getstate__(self):
        cdef Slots slots = self.games()
        slots.turn.take_to_read()
        try:
            games, scorer, started = state_in_turn(slots), copy(self.scorer), self.started
        finally:
            slots.turn.give()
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
        return self.games().level

    @property
    def planes(self):
        """How many planes an observation has, or 0 if it is a view."""
        return PLANES if self.games().table.as_planes else 0

    def hidden_in(self, observations):
        """Where the hidden cells are, in one observation or in a stack."""
        if self.games().table.as_planes:
            return observations[..., <int>HIDDEN_PLANE, :, :] != 0
        return observations == HIDDEN

    def views(self):
        """A copy of the views."""
        cdef Slots slots = self.games()
        cdef cnp.ndarray views = new_observations(&slots.table, slots.size, False)
        slots.turn.take_to_read()
        memcpy(views.data, slots.table.views, slots.size * slots.table.cells)
        slots.turn.give()
        return views

    def masks(self):
        """For each game, the actions that click a hidden cell."""
        cdef Slots slots = self.games()
        cdef cnp.npy_intp[2] shape = [slots.size, slots.table.cells]
        cdef cnp.ndarray masks = cnp.PyArray_SimpleNew(2, shape, cnp.NPY_BOOL)
        cdef const int8_t* views = slots.table.views
        cdef char* hidden = masks.data
        cdef Py_ssize_t i
        slots.turn.take_to_read()
        for i in range(slots.size * slots.table.cells):
            hidden[i] = views[i] == HIDDEN
        slots.turn.give()
        return masks

    def checked_mask(self, mask):
        return self.games().checked_mask("reset_mask", mask)

    def follow(self, uint64_t seed):
        """Deal the games that are still to be dealt from this seed."""
        cdef Slots slots = self.games()
        slots.turn.take()
        slots.start_seed(seed, NULL)
        slots.turn.give()

    def reset(self, mask, first_seed, seed, dict own_seeds not None, bint reuse):
        """Start the episodes in `mask`, and return the observations.

        The very first reset gives every slot `first_seed`. Then those in the mask get `seed`, or
        their entry in `own_seeds`, if there is one.
        """
        cdef Slots slots = self.games()
        cdef cnp.ndarray chosen = slots.checked_mask("reset_mask", mask), seen
        slots.turn.take()
        try:
            seen = self.observations(reuse)
            if not self.started:
                slots.start_seed(first_seed, NULL)
                self.started = True
            slots.restart(<uint8_t*>chosen.data)
            self.scorer.restart(<uint8_t*>chosen.data)
            if seed is not None:
                slots.start_seed(seed, <uint8_t*>chosen.data)
            for slot, own_seed in own_seeds.items():
                slots.start_own_seed(slot, own_seed)
            observe(slots.table.views, slots.size, slots.table.cells, slots.table.as_planes,
                    <int8_t*>seen.data)
        finally:
            slots.turn.give()
        return seen

    def step_one(self, action):
        """Play an int in the only game, and return what `Env.step` does."""
        cdef Slots slots = self.games()
        cdef cnp.ndarray seen = new_observations(&slots.table, UNSTACKED, slots.table.as_planes)
        cdef double reward
        cdef uint8_t terminated, truncated, won
        if slots.size != 1:
            raise ValueError(f"this environment has {slots.size} games, not one")
        slots.turn.take()
        try:
            self.check_started()
            if self.scorer.over[0]:
                raise ResetNeeded("the episode is over; call reset() before the next step()")
            slots.set_action(0, action)
            slots.advance(NULL, <int8_t*>seen.data)
            self.scorer.score(&slots.table, &reward, &terminated, &truncated)
            won = slots.table.won[0]
        finally:
            slots.turn.give()
        info = {"is_success": won != 0} if terminated or truncated else {}
        return seen, reward, terminated != 0, truncated != 0, info

    def step(self, actions, bint restart_before, bint restart_after, bint reuse):
        """Play an action in each game. Return (seen, rewards, terminated, truncated, ends).

        An episode that ends is restarted after this step, or before the next in place of its move,
        or else by `reset`. `ends` is None if none ended, or (ended, won, the observations that
        the restarts after the step replaced).
        """
        cdef Slots slots = self.games()
        cdef cnp.ndarray given = slots.checked_actions(actions), seen
        cdef cnp.ndarray rewards = new_column(slots.size, cnp.NPY_DOUBLE)
        cdef cnp.ndarray terminated = new_column(slots.size, cnp.NPY_BOOL)
        cdef cnp.ndarray truncated = new_column(slots.size, cnp.NPY_BOOL)
        cdef const uint8_t* over = &self.scorer.over[0]
        cdef Py_ssize_t count
        ends = None
        slots.turn.take()
        try:
            self.check_started()
            if not (restart_before or restart_after):
                self.check_none_over()
            slots.set_actions(given)
            seen = self.observations(reuse)
            slots.advance(over, <int8_t*>seen.data)
            count = self.scorer.score(&slots.table, <double*>rewards.data,
                                      <uint8_t*>terminated.data, <uint8_t*>truncated.data)
            if count:
                ended = copied_column(slots.size, cnp.NPY_BOOL, over)
                won = copied_column(slots.size, cnp.NPY_BOOL, slots.table.won)
                ends = ended, won, self.restart_ended(seen, count) if restart_after else None
        finally:
            slots.turn.give()
        return seen, rewards, terminated, truncated, ends

    cdef int set_up(self, Slots slots, Scorer scorer, bint started, bint as_planes) except -1:
        if scorer is None or scorer.over.shape[0] != slots.size:
            raise ValueError("this pickled environment is damaged: its counts do not fit its size")
        with cython.critical_section(self):
            if self.slots is not None:
                raise RuntimeError("episodes cannot be set up twice")
            slots.table.as_planes = as_planes
            self.slots, self.scorer, self.started = slots, scorer, started
        return 0

    cdef inline Slots games(self):
        with cython.critical_section(self):
            if self.slots is None:
                raise RuntimeError("this environment was never set up")
            return self.slots

    cdef int check_started(self) except -1:
        if not self.started:
            raise ResetNeeded("call reset() before the first step()")
        return 0

    cdef int check_none_over(self) except -1:
        cdef const uint8_t* over = &self.scorer.over[0]
        cdef const uint8_t* found = <uint8_t*>memchr(over, True, self.slots.size)
        if found:
            raise ResetNeeded(
                f"the episode of environment {found - over} is over, and autoreset is disabled; "
                'call reset(options={"reset_mask": terminated | truncated})'
            )
        return 0

    cdef cnp.ndarray observations(self, bint reuse):
        """Wrappers write into this, so it is never the games' own array."""
        cdef const Table* table = &self.slots.table
        if not reuse:
            return new_observations(table, table.size, table.as_planes)
        if self.reused is None:
            self.reused = new_observations(table, table.size, table.as_planes)
        return self.reused.view()

    cdef cnp.ndarray restart_ended(self, cnp.ndarray seen, Py_ssize_t count):
        """Restart the episodes that are over, in `seen` too, and return what they showed last."""
        cdef const Table* table = &self.slots.table
        cdef cnp.ndarray last = new_observations(table, count, table.as_planes)
        cdef const uint8_t* over = &self.scorer.over[0]
        cdef char* out = last.data
        cdef Py_ssize_t j, each = observation_size(table.cells, table.as_planes)
        self.slots.restart(over)
        for j in range(table.size):
            if over[j]:
                memcpy(out, seen.data + j * each, each)
                observe(table.views + j * table.cells, 1, table.cells, table.as_planes,
                        <int8_t*>seen.data + j * each)
                out += each
        self.scorer.restart(over)
        return last


cdef inline cnp.ndarray new_observations(const Table* table, Py_ssize_t count, bint as_planes):
    """An array with room for so many views, or for their planes."""
    cdef cnp.npy_intp[4] planes = [count, PLANES, table.rows, table.cols]
    cdef cnp.npy_intp[3] views = [count, table.rows, table.cols]
    cdef int first = count == UNSTACKED
    if as_planes:
        return cnp.PyArray_SimpleNew(4 - first, &planes[first], cnp.NPY_UINT8)
    return cnp.PyArray_SimpleNew(3 - first, &views[first], cnp.NPY_INT8)
