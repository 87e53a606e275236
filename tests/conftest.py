from pathlib import Path

import numpy as np
import pytest

SHARED = Path(__file__).resolve().parents[2] / "shared" / "data"


@pytest.fixture
def shared_data():
    """Find a file of outside data, which is kept beside the project and never in it."""

    def find(name):
        if not (SHARED / name).is_file():
            pytest.skip(f"the outside data file ../shared/data/{name} is absent")
        return SHARED / name

    return find


@pytest.fixture
def rng():
    return np.random.default_rng(0)
