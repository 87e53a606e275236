"""Many games as a native Gymnasium vector environment."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property
from typing import Any

import numpy as np
from gymnasium import Space
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import ArrayLike, NDArray

from fastsweep._batch.batch import Mask, new_batch
from fastsweep._deal.kernel import Dealer
from fastsweep._model.integers import checked_integer
from fastsweep._model.level import LevelLike
from fastsweep.env._base import Base, Observation, check_options, low_bits, new_episodes
from fastsweep.env._render import METADATA, Frame, checked_render_mode, render

NEXT_STEP, SAME_STEP = AutoresetMode.NEXT_STEP, AutoresetMode.SAME_STEP


class MinesweeperVectorEnv(Base, VectorEnv[Observation, ArrayLike, NDArray[Any]]):
    """Many games of `MinesweeperEnv`, which move together as those of a `Batch` do.

    Parameters
    ----------
    num_envs : int
        The number of games.
    level, first_click, no_guess, difficulty, guesses, observation
        As for `MinesweeperEnv`.
    reward_progress, reward_win, reward_loss, reward_wasted, max_wasted_clicks
        As for `MinesweeperEnv`.
    max_episode_steps : int, optional
        So many steps truncate an episode.
    action_mask, render_mode
        As for `MinesweeperEnv`.
    autoreset_mode : AutoresetMode or {"NextStep", "SameStep", "Disabled"}
        When an episode that has ended starts again.
    copy : bool
        If false, every reset and step writes its observations into the same array.
    threads : int
        The most threads that share a step. The results do not depend on it.
    disable_env_checker : bool, optional
        It has no effect. `make_vec` passes it on, and Gymnasium checks no vector environment.

    Examples
    --------
    >>> from fastsweep.env import MinesweeperVectorEnv
    >>> MinesweeperVectorEnv(64, "expert").observation_space
    Box(-4, 8, (64, 16, 30), int8)
    """

    metadata = METADATA | {"autoreset_mode": AutoresetMode.NEXT_STEP}

    def __init__(
        self,
        num_envs: int = 1,
        level: LevelLike = "beginner",
        *,
        first_click: str = "safe",
        no_guess: bool = False,
        difficulty: str | None = None,
        guesses: str = "chance",
        observation: str = "view",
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
        disable_env_checker: bool | None = None,
    ) -> None:
        self.num_envs = checked_integer("num_envs", num_envs, 1)
        self.autoreset_mode = _checked_autoreset_mode(autoreset_mode)
        self.metadata = METADATA | {"autoreset_mode": self.autoreset_mode}
        self.render_mode = checked_render_mode(render_mode)
        dealer = Dealer(level, first_click, no_guess, difficulty, guesses)
        self._episodes = new_episodes(
            new_batch("environment", dealer, num_envs, None, threads),
            observation=observation,
            reward_progress=reward_progress,
            reward_win=reward_win,
            reward_loss=reward_loss,
            reward_wasted=reward_wasted,
            max_wasted_clicks=max_wasted_clicks,
            max_episode_steps=None if max_episode_steps == -1 else max_episode_steps,
        )
        self._copy, self._mask_in_info = copy, action_mask
        self.single_observation_space, self.single_action_space = self._spaces()
        self.action_space = batch_space(self.single_action_space, self.num_envs)

    @cached_property
    def observation_space(self) -> Space[Any]:  # type: ignore[override]
        """Made on demand, because its bounds take four times the memory of the observations."""
        return batch_space(self.single_observation_space, self.num_envs)

    def reset(
        self,
        *,
        seed: int | Sequence[int | None] | None = None,
        options: dict[str, Any] | None = None,
    ) -> tuple[Observation, dict[str, Any]]:
        """Start the next game in every environment. One that has had no click is kept.

        Parameters
        ----------
        seed : int or list of int, optional
            With one seed, environment j plays games j, j + num_envs... of it. With a list, each
            plays what a `MinesweeperEnv` would with its own seed.
        options : dict, optional
            "reset_mask" picks the environments to reset. Any other key gets a warning.

        Returns
        -------
        observations : ndarray
            A stack of the views, or of their planes.
        info : dict

        Examples
        --------
        >>> from fastsweep.env import MinesweeperVectorEnv
        >>> views, info = MinesweeperVectorEnv(3).reset(seed=[1, 2, 3])
        >>> views.shape
        (3, 9, 9)
        """
        if options is not None:
            check_options(options, ["reset_mask"])
        # The mask stays in `options`, because wrappers look for it there after this call.
        mask = self._episodes.checked_mask((options or {}).get("reset_mask"))
        own_seeds = {}
        if isinstance(seed, list | tuple) or np.ndim(seed):  # type: ignore[arg-type]
            own_seeds, seed = _checked_seeds(seed, mask), None
        seen = self._reset(seed, mask, own_seeds, not self._copy)  # type: ignore[arg-type]
        return seen, self._mask_info(seen, mask) if self._mask_in_info else {}

    def step(
        self, actions: ArrayLike
    ) -> tuple[Observation, NDArray[np.float64], Mask, Mask, dict[str, Any]]:
        """Click a cell in each game. One bad action is refused before any game moves.

        Parameters
        ----------
        actions : array_like of int, shape (num_envs,)
            The cells, as `row * cols + col`.

        Returns
        -------
        observations : ndarray
            A stack of the views, or of their planes.
        rewards : ndarray of float64
        terminated, truncated : ndarray of bool
        info : dict
            If any episode has ended, "_is_success" says which, and "is_success" which were won.

        Examples
        --------
        >>> from fastsweep.env import MinesweeperVectorEnv
        >>> envs = MinesweeperVectorEnv(2, (1, 2, 1))
        >>> _ = envs.reset()
        >>> views, rewards, terminated, truncated, info = envs.step([0, 1])
        >>> views.tolist(), info["is_success"]
        ([[[1, -1]], [[-1, 1]]], array([ True,  True]))
        """
        mode = self.autoreset_mode
        seen, rewards, terminated, truncated, ends = self._episodes.step(
            actions, mode is NEXT_STEP, mode is SAME_STEP, not self._copy
        )
        info: dict[str, Any] = {}
        if ends is not None:
            ended, won, last = ends
            info = {"is_success": won, "_is_success": ended}
            if last is not None:
                info = self._final_info(seen, last, ended, info)
        if self._mask_in_info:
            info |= self._mask_info(seen, np.ones(self.num_envs, np.bool_))
        return seen, rewards, terminated, truncated, info

    def action_masks(self) -> Mask:
        """Return (num_envs, rows * cols) booleans: whether the cell of each action is hidden.

        Examples
        --------
        >>> from fastsweep.env import MinesweeperVectorEnv
        >>> envs = MinesweeperVectorEnv(2, (1, 2, 1))
        >>> _ = envs.reset(), envs.step([0, 1])
        >>> envs.action_masks().tolist()
        [[False, True], [True, False]]
        """
        return self._episodes.masks()

    def render(self) -> tuple[Frame, ...]:  # type: ignore[override]
        """Return each view as text or as an RGB picture, as `render_mode` says.

        Examples
        --------
        >>> from fastsweep.env import MinesweeperVectorEnv
        >>> envs = MinesweeperVectorEnv(2, (1, 2, 1), render_mode="ansi")
        >>> _ = envs.reset(), envs.step([0, 1])
        >>> envs.render()
        ('1 #', '# 1')
        """
        return tuple(render(view, self.render_mode) for view in self._episodes.views())

    def _mask_info(self, seen: Observation, present: Mask) -> dict[str, Any]:
        """By Gymnasium's convention, "_key" marks the environments that have "key"."""
        masks = self._info_mask(seen, MinesweeperVectorEnv.action_masks)
        return {"action_mask": masks, "_action_mask": present}

    def _final_info(
        self, seen: Observation, last: Observation, ended: Mask, info: dict[str, Any]
    ) -> dict[str, Any]:
        """The last observations and infos of the episodes that were restarted within this step."""
        observations = np.empty(self.num_envs, object)
        observations[ended] = np.fromiter(last, object)
        if self._mask_in_info:
            hidden = self._episodes.hidden_in(seen)
            hidden[ended] = self._episodes.hidden_in(last)
            masks = hidden.reshape(self.num_envs, -1).view(np.int8)
            info |= {"action_mask": masks, "_action_mask": ended.copy()}
        return {
            "final_obs": observations,
            "_final_obs": ended.copy(),
            "final_info": info,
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
