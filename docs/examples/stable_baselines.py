"""Train sb3-contrib's MaskablePPO on the native vector environment.

Stable-Baselines3 has an interface of its own for many environments, and `Games` adapts ours to it.
Run: pip install sb3-contrib; python stable_baselines.py [STEPS]
"""

import sys

import numpy as np
from sb3_contrib import MaskablePPO
from stable_baselines3.common.vec_env import VecEnv, VecMonitor

from fastsweep.env import MinesweeperVectorEnv

LEVEL = (4, 4, 2)


class Games(VecEnv):
    """A VecEnv restarts a game in the step that ends it, and gives a dict of info for each."""

    def __init__(self, count, level):
        self.envs = MinesweeperVectorEnv(
            count, level, observation="planes", autoreset_mode="SameStep"
        )
        super().__init__(count, self.envs.single_observation_space, self.envs.single_action_space)

    def reset(self):
        planes, _ = self.envs.reset(seed=self._seeds[0])
        self._reset_seeds()
        return planes

    def step_async(self, actions):
        self.actions = actions

    def step_wait(self):
        planes, rewards, terminated, truncated, info = self.envs.step(self.actions)
        ended, infos = terminated | truncated, [{} for _ in range(self.num_envs)]
        for j in np.flatnonzero(ended):
            infos[j] = {
                "terminal_observation": info["final_obs"][j],
                "TimeLimit.truncated": truncated[j] and not terminated[j],
                "is_success": info["final_info"]["is_success"][j],
            }
        return planes, rewards, ended, infos

    def env_method(self, method_name, *args, indices=None, **keywords):
        """For methods with a result for each game. MaskablePPO calls `action_masks` this way."""
        results = getattr(self.envs, method_name)(*args, **keywords)
        return [results[j] for j in self._get_indices(indices)]

    def get_attr(self, attr_name, indices=None):
        return [getattr(self.envs, attr_name) for _ in self._get_indices(indices)]

    def set_attr(self, attr_name, value, indices=None):
        setattr(self.envs, attr_name, value)

    def env_is_wrapped(self, wrapper_class, indices=None):
        return [False for _ in self._get_indices(indices)]

    def close(self):
        self.envs.close()


def win_rate(model, count=2_000):
    """Count the first game of each environment: the first games to end would be the short ones."""
    games = Games(count, LEVEL)
    games.seed(1)
    planes, playing, wins = games.reset(), np.ones(count, bool), 0
    while playing.any():
        masks = games.envs.action_masks()
        actions, _ = model.predict(planes, action_masks=masks, deterministic=True)
        planes, _, ended, infos = games.step(actions)
        wins += sum(infos[j]["is_success"] for j in np.flatnonzero(playing & ended))
        playing &= ~ended
    return wins / count


def main(steps=200_000):
    games = VecMonitor(Games(256, LEVEL))
    model = MaskablePPO("MlpPolicy", games, n_steps=16, batch_size=512, learning_rate=2e-3, seed=0)
    before = win_rate(model)
    after = win_rate(model.learn(steps))
    print(f"the agent wins {before:.1%} at first, and {after:.1%} after {steps:,} steps")
    return before, after


if __name__ == "__main__":
    main(*map(int, sys.argv[1:2]))
