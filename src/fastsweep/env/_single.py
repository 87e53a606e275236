"""One game as a Gymnasium environment."""

from __future__ import annotations

from typing import Any, SupportsIndex

import numpy as np
from gymnasium import Env
from gymnasium.error import ResetNeeded

from fastsweep._game.batch import Batch, Mask
from fastsweep._model.level import LevelLike, checked_integer
from fastsweep._model.types import View
from fastsweep.env._episodes import Episodes
from fastsweep.env._render import METADATA, Frame, checked_render_mode, render


class MinesweeperEnv(Env[View, SupportsIndex]):
    """The observation is the view, and the action `row * cols + col` clicks a cell.

    A click earns `reward_progress` times the share of the safe cells that it opens, plus
    `reward_win` or `reward_loss` if it ends the game. A click on an open cell earns
    `reward_wasted`, and `max_wasted_clicks` of them (by default, as many as there are cells)
    truncate the episode. With `action_mask`, each info holds the mask of useful actions.
    """

    metadata = METADATA

    def __init__(
        self,
        level: LevelLike = "beginner",
        *,
        first_click: str = "safe",
        no_guess: bool = False,
        reward_progress: float = 1.0,
        reward_win: float = 1.0,
        reward_loss: float = -1.0,
        reward_wasted: float = -0.1,
        max_wasted_clicks: int | None = None,
        action_mask: bool = False,
        render_mode: str | None = None,
    ) -> None:
        self.metadata = dict(METADATA)  # some vector environments write to it
        self.render_mode = checked_render_mode(render_mode)
        self._episodes = Episodes(
            Batch(level, 1, first_click=first_click, no_guess=no_guess),
            reward_progress=reward_progress,
            reward_win=reward_win,
            reward_loss=reward_loss,
            reward_wasted=reward_wasted,
            max_wasted_clicks=max_wasted_clicks,
        )
        self._mask_in_info = action_mask
        self.level = self._episodes.batch.level
        self.observation_space, self.action_space = self._episodes.spaces()

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[View, dict[str, Any]]:
        """Start the next game or, with `seed`, game 0 of that seed."""
        self._episodes.reset(self, seed, np.ones(1, np.bool_))
        return self._view(), self._info()

    def step(self, action: SupportsIndex) -> tuple[View, float, bool, bool, dict[str, Any]]:
        """Click a cell. When the episode ends, `info["is_success"]` says whether it was won."""
        cell = checked_integer("the action (row * cols + col)", action, -(2**63), 2**63 - 1)
        if self._episodes.over[0]:
            raise ResetNeeded("the episode is over; call reset() before the next step()")
        rewards, terminations, truncations, won = self._episodes.step([cell])
        terminated, truncated, info = terminations.item(), truncations.item(), self._info()
        if terminated or truncated:
            info["is_success"] = won.item()
        return self._view(), rewards.item(), terminated, truncated, info

    def action_masks(self) -> Mask:
        """One boolean for each action: whether its cell is hidden."""
        return self._episodes.masks().ravel()

    def render(self) -> Frame:
        """The view as text or as an RGB picture, as `render_mode` says."""
        return render(self._view(), self.render_mode)

    def _view(self) -> View:
        view: View = self._episodes.batch.views[0].copy()
        return view

    def _info(self) -> dict[str, Any]:
        # int8 is what `action_space.sample(mask)` takes.
        return {"action_mask": self.action_masks().view(np.int8)} if self._mask_in_info else {}
