"""One game as a Gymnasium environment."""

from __future__ import annotations

from typing import Any, SupportsIndex

from gymnasium import Env

from fastsweep._batch.batch import Mask, new_batch
from fastsweep._deal.kernel import Dealer
from fastsweep._model.integers import checked_integer
from fastsweep._model.level import LevelLike
from fastsweep.env._base import Base, Observation, check_options, new_episodes
from fastsweep.env._render import METADATA, Frame, checked_render_mode, render


class MinesweeperEnv(Base, Env[Observation, SupportsIndex]):
    """One game, in which the action `row * cols + col` clicks a cell.

    Parameters
    ----------
    level : str, Level or (rows, cols, mines)
    first_click : {"safe", "windows", "opening", "any"}
    no_guess : bool
        Deal only boards that logic alone clears.
    difficulty : {"easy", "medium", "hard"}, optional
        Deal only boards of exactly this grade. It implies `no_guess`.
    guesses : {"chance", "forgiven", "strict"}
        What a click on a cell that may or may not be a mine does, as for `Game`.
    observation : {"view", "planes"}
        The view, as int8 (rows, cols), or one-hot planes, as uint8 (11, rows, cols): those of the
        counts 0 to 8, of the hidden cells, and of the mines that a loss shows.
    reward_progress : float
        Shared equally among the safe cells, and paid as they open.
    reward_win, reward_loss : float
        Added for the click that ends the game.
    reward_wasted : float
        For a click on an open cell.
    max_wasted_clicks : int, optional
        So many of those truncate the episode. By default, as many as there are cells.
    action_mask : bool
        Put the mask of useful actions in each info, as int8.
    render_mode : {"ansi", "rgb_array"}, optional

    Examples
    --------
    >>> from fastsweep.env import MinesweeperEnv
    >>> env = MinesweeperEnv("expert")
    >>> env.observation_space, env.action_space
    (Box(-4, 8, (16, 30), int8), Discrete(480))
    >>> MinesweeperEnv("expert", observation="planes").observation_space
    Box(0, 1, (11, 16, 30), uint8)
    """

    metadata = METADATA

    def __init__(
        self,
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
        action_mask: bool = False,
        render_mode: str | None = None,
    ) -> None:
        self.metadata = dict(METADATA)  # some vector environments write to it
        self.render_mode = checked_render_mode(render_mode)
        dealer = Dealer(level, first_click, no_guess, difficulty, guesses)
        self._episodes = new_episodes(
            new_batch("environment", dealer, 1, None, 1),
            observation=observation,
            reward_progress=reward_progress,
            reward_win=reward_win,
            reward_loss=reward_loss,
            reward_wasted=reward_wasted,
            max_wasted_clicks=max_wasted_clicks,
        )
        self._mask_in_info = action_mask
        self.observation_space, self.action_space = self._spaces()

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        """Start the next game. One that has had no click is kept, so that none is skipped.

        Parameters
        ----------
        seed : int, optional
            Start game 0 of this seed instead.
        options : dict, optional
            There are none, and any that is given gets a warning.

        Returns
        -------
        observation : ndarray
            The view, or its planes.
        info : dict

        Examples
        --------
        >>> from fastsweep.env import MinesweeperEnv
        >>> MinesweeperEnv((1, 3, 1)).reset(seed=0)
        (array([[-1, -1, -1]], dtype=int8), {})
        """
        if options is not None:
            check_options(options, ())
        seen = self._reset(seed, None, {}, False)[0]
        return seen, self._mask_info(seen) if self._mask_in_info else {}

    def step(self, action: SupportsIndex) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        """Click a cell.

        Parameters
        ----------
        action : int
            The cell, as `row * cols + col`.

        Returns
        -------
        observation : ndarray
            The view, or its planes.
        reward : float
        terminated, truncated : bool
            Whether the game has ended, and whether too many clicks were wasted.
        info : dict
            When the episode ends, "is_success" says whether it was won.

        Raises
        ------
        gymnasium.error.ResetNeeded
            Before the first reset, and after the end of an episode.

        Examples
        --------
        >>> from fastsweep.env import MinesweeperEnv
        >>> env = MinesweeperEnv((1, 2, 1))
        >>> _ = env.reset()
        >>> env.step(0)
        (array([[ 1, -1]], dtype=int8), 2.0, True, False, {'is_success': True})
        """
        cell = checked_integer("the action (row * cols + col)", action, -(2**63), 2**63 - 1)
        outcome = self._episodes.step_one(cell)
        if self._mask_in_info:
            outcome[-1].update(self._mask_info(outcome[0]))
        return outcome

    def action_masks(self) -> Mask:
        """Return one boolean for each action: whether its cell is hidden.

        Examples
        --------
        >>> from fastsweep.env import MinesweeperEnv
        >>> env = MinesweeperEnv((1, 2, 1))
        >>> _ = env.reset(), env.step(0)
        >>> env.action_masks()
        array([False,  True])
        """
        return self._episodes.masks().ravel()

    def render(self) -> Frame:
        """Return the view as text or as an RGB picture, as `render_mode` says.

        Examples
        --------
        >>> from fastsweep.env import MinesweeperEnv
        >>> env = MinesweeperEnv((1, 2, 1), render_mode="ansi")
        >>> _ = env.reset(), env.step(0)
        >>> env.render()
        '1 #'
        """
        return render(self._episodes.views()[0], self.render_mode)

    def _mask_info(self, seen: Observation) -> dict[str, Any]:
        return {"action_mask": self._info_mask(seen, MinesweeperEnv.action_masks)}
