import runpy
from pathlib import Path

import pytest

EXAMPLES = Path(__file__).resolve().parents[2] / "docs" / "examples"


def test_a_short_training_already_beats_random_play(gymnasium):
    chance, trained = runpy.run_path(str(EXAMPLES / "train_agent.py"))["main"](steps=200, games=400)
    assert trained > chance + 0.1


def test_maskable_ppo_learns_through_the_adapter():
    pytest.importorskip("sb3_contrib")
    before, after = runpy.run_path(str(EXAMPLES / "stable_baselines.py"))["main"](steps=30_000)
    assert after > before + 0.1
