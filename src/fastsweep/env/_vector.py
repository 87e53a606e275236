"""Many games as a native Gymnasium vector environment."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property
from typing import Any

import numpy as np
from gymnasium import Space
from gymnasium.error import ResetNeeded
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import ArrayLike, NDArray

from fastsweep._game.batch import Batch, Mask
from fastsweep._model.level import LevelLike, checked_integer
from fastsweep._model.types import View
from fastsweep.env._episodes import Episodes, low_bits
from fastsweep.env._render import METADATA, Frame, checked_render_mode, render


class MinesweeperVectorEnv(VectorEnv[View, ArrayLike, NDArray[Any]]):
    """`num_envs` games of `MinesweeperEnv`, stepped by one `Batch`, and with the same keywords.

    `autoreset_mode` and `copy` mean what they do for Gymnasium's `SyncVectorEnv`,
    `max_episode_steps` what it does for `gymnasium.make`, and `threads` what it does for `Batch`.
    """

    metadata = METADATA | {"autoreset_mode": AutoresetMode.NEXT_STEP}

    def __init__(
        self,
        num_envs: int = 1,
        level: LevelLike = "beginner",
        *,
        first_click: str = "safe",
        no_guess: bool = False,
        reward_progress: float = 1.0,
        reward_win: float = 1.0,
        reward_loss: float = -1.0,
        reward_wasted: float = -0.1,
        max_wasted_clicks: int | None = None,
        max_episode_steps: int | None = None,
        action_mask: bool = False,
        render_mode: str | None = None,
        autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
        copy: bool = True,
        threads: int = 1,
    ) -> None:
        self.num_envs = checked_integer("num_envs", num_envs, 1)
        self.autoreset_mode = _checked_autoreset_mode(autoreset_mode)
        self.metadata = METADATA | {"autoreset_mode": self.autoreset_mode}
        self.render_mode = checked_render_mode(render_mode)
        self._episodes = Episodes(
            Batch(level, num_envs, first_click=first_click, no_guess=no_guess, threads=threads),
            reward_progress=reward_progress,
            reward_win=reward_win,
            reward_loss=reward_loss,
            reward_wasted=reward_wasted,
            max_wasted_clicks=max_wasted_clicks,
            max_episode_steps=None if max_episode_steps == -1 else max_episode_steps,
        )
        self._copy, self._mask_in_info = copy, action_mask
        self.level = self._episodes.batch.level
        self.single_observation_space, self.single_action_space = self._episodes.spaces()
        self.action_space = batch_space(self.single_action_space, self.num_envs)

    @cached_property
    def observation_space(self) -> Space[Any]:  # type: ignore[override]
        """Made on demand, because its bounds take twice the memory of the games."""
        return batch_space(self.single_observation_space, self.num_envs)

    def reset(
        self,
        *,
        seed: int | Sequence[int | None] | None = None,
        options: dict[str, Any] | None = None,
    ) -> tuple[View, dict[str, Any]]:
        """Start the next game in every environment, or in those of `options["reset_mask"]`.

        With one seed, environment j plays games j, j + num_envs... of it. With a list, each plays
        what a `MinesweeperEnv` would with its own seed.
        """
        batch = self._episodes.batch
        # The mask stays in `options`, because wrappers look for it there after this call.
        mask = batch._checked_mask("reset_mask", (options or {}).get("reset_mask"))
        own_seeds = {}
        if isinstance(seed, list | tuple) or np.ndim(seed):  # type: ignore[arg-type]
            own_seeds, seed = _checked_seeds(seed, mask), None
        self._episodes.reset(self, seed, mask)  # type: ignore[arg-type]
        batch._seed_slots(own_seeds)
        return self._views(), self._info(mask)

    def step(
        self, actions: ArrayLike
    ) -> tuple[View, NDArray[np.float64], Mask, Mask, dict[str, Any]]:
        """Click a cell in each game. One bad action is refused before any game moves."""
        episodes = self._episodes
        if self.autoreset_mode is AutoresetMode.DISABLED and episodes.over.any():
            raise ResetNeeded(
                f"the episode of environment {episodes.over.argmax()} is over, and autoreset is "
                'disabled; call reset(options={"reset_mask": terminated | truncated})'
            )
        rewards, terminated, truncated, won = episodes.step(actions)
        ended = terminated | truncated
        info: dict[str, Any] = {}
        if np.count_nonzero(ended):
            info = {"is_success": won, "_is_success": ended}
            if self.autoreset_mode is AutoresetMode.SAME_STEP:
                info = self._final_info(ended, info)
                episodes.restart(ended)
        return self._views(), rewards, terminated, truncated, info | self._info()

    def action_masks(self) -> Mask:
        """(num_envs, rows * cols) booleans: whether the cell of each action is hidden."""
        return self._episodes.masks()

    def render(self) -> tuple[Frame, ...]:  # type: ignore[override]
        """Each view as text or as an RGB picture, as `render_mode` says."""
        return tuple(render(view, self.render_mode) for view in self._episodes.batch.views)

    def _views(self) -> View:
        views = self._episodes.batch.views
        return views.copy() if self._copy else views

    def _info(self, present: Mask | None = None) -> dict[str, Any]:
        """The mask, if it was asked for. As in any vector info, "_key" says who has "key"."""
        if not self._mask_in_info:
            return {}
        present = np.ones(self.num_envs, np.bool_) if present is None else present.copy()
        return {"action_mask": self.action_masks().view(np.int8), "_action_mask": present}

    def _final_info(self, ended: Mask, last_info: dict[str, Any]) -> dict[str, Any]:
        """What a same-step restart is about to overwrite."""
        views = np.empty(self.num_envs, object)
        views[ended] = np.fromiter(self._episodes.batch.views[ended], object)
        return {
            "final_obs": views,
            "_final_obs": ended.copy(),
            "final_info": last_info | self._info(ended),
            "_final_info": ended.copy(),
        }


def _checked_autoreset_mode(mode: AutoresetMode | str) -> AutoresetMode:
    try:
        return AutoresetMode(mode)
    except ValueError:
        names = ", ".join(repr(known.value) for known in AutoresetMode)
        raise ValueError(f"autoreset_mode is one of {names}, not {mode!r:.40}") from None


def _checked_seeds(seeds: Any, mask: Mask) -> dict[int, int]:
    """The seed of each environment in `mask` that has one."""
    if len(seeds) != len(mask):
        raise ValueError(f"a list of seeds needs {len(mask)} of them, not {len(seeds)}")
    return {
        j: low_bits(checked_integer(f"seed {j}", seed, 0))
        for j, seed in enumerate(seeds)
        if mask[j] and seed is not None
    }
