import runpy
from pathlib import Path

EXAMPLE = Path(__file__).resolve().parents[2] / "docs" / "examples" / "train_agent.py"


def test_a_short_training_already_beats_random_play(gymnasium):
    chance, trained = runpy.run_path(str(EXAMPLE))["main"](steps=200, games=400)
    assert trained > chance + 0.1
