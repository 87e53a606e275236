"""The games of a batch seen as episodes. Each reset or step of an environment is one turn here."""

cimport cython
cimport numpy as cnp
from libc.stdint cimport int8_t, uint8_t, uint64_t
from libc.string cimport memchr, memcpy, memset

from fastsweep._game.slots cimport Slots, copied_column, new_column
from fastsweep._game.stored cimport restored, state_in_turn
from fastsweep._game.worker cimport Table
from fastsweep._model.view cimport HIDDEN
from fastsweep.env._score cimport Scorer

import copyreg
from copy import copy

from gymnasium.error import ResetNeeded

cnp.import_array()


@cython.final
cdef class Episodes:
    """These games, with the rewards and limits that `Scorer` takes."""

    cdef Slots slots
    cdef Scorer scorer
    cdef readonly bint started
    cdef cnp.ndarray reused  # the observations of an environment that does not copy them

    def __init__(self, Slots slots not None, pay, most_wasted, most_steps):
        self.set_up(slots, Scorer(slots.size, pay, most_wasted, most_steps), False)

    def __getstate__(self):
        cdef Slots slots = self.games()
        slots.turn.take_to_read()
        try:
            games, scorer, started = state_in_turn(slots), copy(self.scorer), self.started
        finally:
            slots.turn.give()
        return {"batch": games, "_scorer": scorer, "_started": started}

    def __reduce__(self):
        return copyreg.__newobj__, (Episodes,), self.__getstate__()

    def __setstate__(self, state):
        games = state["batch"]
        if not isinstance(games, dict):  # 1.0 kept a `Batch`
            games = games.__getstate__()
        self.set_up(restored("environment", games), state["_scorer"], state["_started"])

    @property
    def level(self):
        return self.games().level

    def views(self):
        """A copy of the views."""
        cdef Slots slots = self.games()
        cdef cnp.ndarray views = slots.new_views()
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
        """Start the episodes in `mask`, and return the views.

        The very first reset gives every slot `first_seed`. Then those in the mask get `seed`, or
        their entry in `own_seeds`, if there is one.
        """
        cdef Slots slots = self.games()
        cdef cnp.ndarray chosen = slots.checked_mask("reset_mask", mask), views
        slots.turn.take()
        try:
            views = self.observations(reuse)
            if not self.started:
                slots.start_seed(first_seed, NULL)
                self.started = True
            slots.restart(<uint8_t*>chosen.data)
            self.scorer.restart(<uint8_t*>chosen.data)
            if seed is not None:
                slots.start_seed(seed, <uint8_t*>chosen.data)
            for slot, own_seed in own_seeds.items():
                slots.start_own_seed(slot, own_seed)
            memcpy(views.data, slots.table.views, slots.size * slots.table.cells)
        finally:
            slots.turn.give()
        return views

    def step_one(self, action):
        """Play an int in the only game, and return what `Env.step` does."""
        cdef Slots slots = self.games()
        cdef cnp.npy_intp[2] shape = [slots.table.rows, slots.table.cols]
        cdef cnp.ndarray view = cnp.PyArray_SimpleNew(2, shape, cnp.NPY_INT8)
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
            slots.advance(NULL, <int8_t*>view.data)
            self.scorer.score(&slots.table, &reward, &terminated, &truncated)
            won = slots.table.won[0]
        finally:
            slots.turn.give()
        info = {"is_success": won != 0} if terminated or truncated else {}
        return view, reward, terminated != 0, truncated != 0, info

    def step(self, actions, bint restart_before, bint restart_after, bint reuse):
        """Play an action in each game. Return (views, rewards, terminated, truncated, ends).

        An episode that ends is restarted after this step, or before the next in place of its move,
        or else by `reset`. `ends` is None if none ended, or (ended, won, the views that the
        restarts after the step replaced).
        """
        cdef Slots slots = self.games()
        cdef cnp.ndarray given = slots.checked_actions(actions), views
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
            views = self.observations(reuse)
            slots.advance(over, <int8_t*>views.data)
            count = self.scorer.score(&slots.table, <double*>rewards.data,
                                      <uint8_t*>terminated.data, <uint8_t*>truncated.data)
            if count:
                ended = copied_column(slots.size, cnp.NPY_BOOL, over)
                won = copied_column(slots.size, cnp.NPY_BOOL, slots.table.won)
                ends = ended, won, self.restart_ended(views, count) if restart_after else None
        finally:
            slots.turn.give()
        return views, rewards, terminated, truncated, ends

    cdef int set_up(self, Slots slots, Scorer scorer, bint started) except -1:
        if scorer is None or scorer.over.shape[0] != slots.size:
            raise ValueError("this pickled environment is damaged: its counts do not fit its size")
        with cython.critical_section(self):
            if self.slots is not None:
                raise RuntimeError("episodes cannot be set up twice")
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
        """Where the views go. Wrappers write into this, so it is never the games' own array."""
        if not reuse:
            return self.slots.new_views()
        if self.reused is None:
            self.reused = self.slots.new_views()
        return self.reused.view()

    cdef cnp.ndarray restart_ended(self, cnp.ndarray views, Py_ssize_t count):
        """Restart the episodes that are over, in `views` too, and return their last views."""
        cdef const Table* table = &self.slots.table
        cdef cnp.npy_intp[3] shape = [count, table.rows, table.cols]
        cdef cnp.ndarray last = cnp.PyArray_SimpleNew(3, shape, cnp.NPY_INT8)
        cdef const uint8_t* over = &self.scorer.over[0]
        cdef char* out = last.data
        cdef Py_ssize_t j
        for j in range(table.size):
            if over[j]:
                memcpy(out, table.views + j * table.cells, table.cells)
                memset(views.data + j * table.cells, HIDDEN, table.cells)
                out += table.cells
        self.slots.restart(over)
        self.scorer.restart(over)
        return last
