"""A batch seen as episodes: all that the single and the vector environment share."""

from __future__ import annotations

import math
from numbers import Real
from typing import Any

import numpy as np
from gymnasium import Env, Space, spaces
from gymnasium.error import ResetNeeded
from gymnasium.utils import seeding
from gymnasium.vector import VectorEnv
from numpy.typing import ArrayLike, NDArray

from fastsweep._game.batch import Batch, Mask
from fastsweep._model.level import checked_integer
from fastsweep._model.view import EXPLODED, HIDDEN
from fastsweep.env._score import Scorer

NEVER = 2**63 - 1


class Episodes:
    """The games of `batch`, with rewards and limits."""

    def __init__(
        self,
        batch: Batch,
        *,
        reward_progress: float,
        reward_win: float,
        reward_loss: float,
        reward_wasted: float,
        max_wasted_clicks: int | None,
        max_episode_steps: int | None = None,
    ) -> None:
        rows, cols, mines = batch.level
        pay = (
            _checked_reward("reward_progress", reward_progress) / (rows * cols - mines),
            _checked_reward("reward_win", reward_win),
            _checked_reward("reward_loss", reward_loss),
            _checked_reward("reward_wasted", reward_wasted),
        )
        most_wasted = _checked_limit("max_wasted_clicks", max_wasted_clicks, rows * cols)
        most_steps = _checked_limit("max_episode_steps", max_episode_steps, NEVER)
        self.batch = batch
        self._scorer = Scorer(batch.size, pay, most_wasted, most_steps)
        self._started = False

    @property
    def over(self) -> Mask:
        """The episodes that have ended and wait for a restart. The array is live."""
        return self._scorer.over

    def spaces(self) -> tuple[Space[Any], Space[Any]]:
        """The observation space and the action space of one game."""
        rows, cols, _ = self.batch.level
        return spaces.Box(EXPLODED, 8, (rows, cols), np.int8), spaces.Discrete(rows * cols)

    def masks(self) -> Mask:
        """For each game, the actions that click a hidden cell."""
        masks: Mask = self.batch.views.reshape(self.batch.size, -1) == HIDDEN
        return masks

    def reset(
        self, env: Env[Any, Any] | VectorEnv[Any, Any, Any], seed: int | None, mask: Mask
    ) -> None:
        """Start the episodes in `mask`, and seed the games and `env.np_random` together.

        Until a seed is given, the games follow that generator, which the user may have set.
        """
        if seed is not None:
            seed = checked_integer("seed", seed, 0)
            env._np_random, env._np_random_seed = seeding.np_random(seed)
        if not self._started:
            first = env.np_random_seed
            if first is None or first < 0:
                first = int(env.np_random.integers(NEVER))
            self.batch.reset(seed=low_bits(first))
            self._started = True
        self.restart(mask, None if seed is None else low_bits(seed))

    def restart(self, mask: Mask, seed: int | None = None) -> None:
        self.batch.reset(mask, seed=seed)
        self._scorer.restart(mask)

    def step(self, actions: ArrayLike) -> tuple[NDArray[np.float64], Mask, Mask, Mask]:
        """Restart what is over and play the rest. Return (rewards, terminated, truncated, won)."""
        if not self._started:
            raise ResetNeeded("call reset() before the first step()")
        opened, won, lost = self.batch._step(actions, self._scorer.over)
        return *self._scorer.score(opened, won, lost), won


def low_bits(seed: int) -> int:
    """Gymnasium's seeds have no upper limit, and those that it draws have 128 bits."""
    return seed % 2**64


def _checked_reward(name: str, value: object) -> float:
    if not isinstance(value, Real):
        raise TypeError(f"{name} must be a number, not {value!r:.40}")
    if not math.isfinite(value):
        raise ValueError(f"{name} must be finite, not {value}")
    return float(value)


def _checked_limit(name: str, value: int | None, default: int) -> int:
    return default if value is None else min(checked_integer(name, value, 1), NEVER)
