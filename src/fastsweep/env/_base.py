"""All that the single and the vector environment share: their settings, level and seeding."""

from __future__ import annotations

import math
import warnings
from collections.abc import Collection, Mapping
from numbers import Real
from typing import Any, TypeAlias

import numpy as np
from gymnasium import Space, spaces
from gymnasium.utils import seeding
from numpy.typing import NDArray

from fastsweep._batch.batch import Mask
from fastsweep._batch.kernel import BatchState
from fastsweep._model.integers import checked_integer
from fastsweep._model.level import Level, LevelLike, checked_level
from fastsweep._model.view import EXPLODED
from fastsweep.env._episodes import Episodes

Observation: TypeAlias = NDArray[Any]  # a view, which is int8, or its planes, which are uint8

OBSERVATIONS = ("view", "planes")
NEVER = 2**63 - 1


class Base:
    """A mixin, which must come before Gymnasium's class among an environment's bases."""

    _episodes: Episodes
    _np_random: np.random.Generator | None
    _np_random_seed: int | None

    @property
    def level(self) -> Level:
        """The rows, columns and mines of every game. Another level needs another environment."""
        return self._episodes.level

    @level.setter
    def level(self, level: LevelLike) -> None:
        # A subclass may assign `self.level` the same level, before or after `super().__init__`.
        if hasattr(self, "_episodes") and checked_level(level) != self.level:
            raise AttributeError(
                f"the level of an environment is fixed; make another with level={level!r}"
            )

    @property
    def np_random(self) -> np.random.Generator:
        """Gymnasium's generator. Assign one, and it seeds the games that are still to be dealt."""
        if self._np_random is None:
            self._np_random, self._np_random_seed = seeding.np_random()
        return self._np_random

    @np_random.setter
    def np_random(self, generator: np.random.Generator) -> None:
        if hasattr(self, "_episodes") and self._episodes.started:
            self._episodes.follow(_drawn_seed(generator))
        self._np_random, self._np_random_seed = generator, -1

    def _reset(
        self, seed: int | None, mask: Mask | None, own_seeds: dict[int, int], reuse: bool
    ) -> Observation:
        """Start the episodes in `mask`, and seed the games and `np_random` together.

        Until a seed is given, the games follow that generator, which the user may have set.
        """
        episodes = self._episodes
        if seed is not None:
            seed = checked_integer("seed", seed, 0)
            seen = episodes.reset(mask, low_bits(seed), low_bits(seed), own_seeds, reuse)
            self._np_random, self._np_random_seed = seeding.np_random(seed)
            return seen
        first_seed = None if episodes.started else self._first_seed()
        return episodes.reset(mask, first_seed, None, own_seeds, reuse)

    def _first_seed(self) -> int:
        generator, seed = self.np_random, self._np_random_seed
        return _drawn_seed(generator) if seed is None or seed < 0 else low_bits(seed)

    def _spaces(self) -> tuple[Space[Any], Space[Any]]:
        """The observation space and the action space of one game."""
        rows, cols, _ = self._episodes.level
        actions: Space[Any] = spaces.Discrete(rows * cols)
        if planes := self._episodes.planes:
            return spaces.Box(0, 1, (planes, rows, cols), np.uint8), actions
        return spaces.Box(EXPLODED, 8, (rows, cols), np.int8), actions

    def _info_mask(self, seen: Observation, ours: object) -> Any:
        """The masks that go with what is seen, as the int8 that `action_space.sample` takes.

        They come from `seen`, since another thread may have stepped meanwhile. Only if a subclass
        has replaced `action_masks`, so that it is not `ours`, is that called instead.
        """
        masks = self.action_masks  # type: ignore[attr-defined]
        if getattr(masks, "__func__", None) is not ours:
            return masks().view(np.int8)
        hidden = self._episodes.hidden_in(seen)
        return hidden.reshape(*hidden.shape[:-2], -1).view(np.int8)


def new_episodes(
    batch: BatchState,
    *,
    observation: str,
    reward_progress: float,
    reward_win: float,
    reward_loss: float,
    reward_wasted: float,
    max_wasted_clicks: int | None,
    max_episode_steps: int | None = None,
) -> Episodes:
    if not isinstance(observation, str) or observation not in OBSERVATIONS:
        raise ValueError(f"observation is 'view' or 'planes', not {observation!r:.40}")
    rows, cols, mines = batch.level
    pay = (
        _checked_reward("reward_progress", reward_progress) / (rows * cols - mines),
        _checked_reward("reward_win", reward_win),
        _checked_reward("reward_loss", reward_loss),
        _checked_reward("reward_wasted", reward_wasted),
    )
    most_wasted = _checked_limit("max_wasted_clicks", max_wasted_clicks, rows * cols)
    most_steps = _checked_limit("max_episode_steps", max_episode_steps, NEVER)
    return Episodes(batch, pay, most_wasted, most_steps, observation == "planes")


def check_options(options: object, known: Collection[str]) -> None:
    """Warn the caller of `reset`. An unknown option is no error, since a wrapper may read it."""
    if not isinstance(options, Mapping):
        raise TypeError(f"options must be a dict, not {type(options).__name__}")
    if unknown := ", ".join(repr(key) for key in options if key not in known):
        reads = f"only {', '.join(map(repr, known))}" if known else "no options"
        warnings.warn(f"reset() ignores {unknown}: this environment reads {reads}", stacklevel=3)


def low_bits(seed: int) -> int:
    """Gymnasium's seeds have no upper limit, and those that it draws have 128 bits."""
    return seed % 2**64


def _drawn_seed(generator: object) -> int:
    """Gymnasium takes None for a generator that the system is to seed."""
    if generator is None:
        generator = np.random.default_rng()
    if not isinstance(generator, np.random.Generator):
        raise TypeError(f"np_random must be a numpy Generator, not {type(generator).__name__}")
    return int(generator.integers(NEVER))


def _checked_reward(name: str, value: object) -> float:
    if not isinstance(value, Real):
        raise TypeError(f"{name} must be a number, not {value!r:.40}")
    if not math.isfinite(value):
        raise ValueError(f"{name} must be finite, not {value}")
    return float(value)


def _checked_limit(name: str, value: int | None, default: int) -> int:
    return default if value is None else min(checked_integer(name, value, 1), NEVER)
