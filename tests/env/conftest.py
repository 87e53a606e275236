import functools

import pytest

ID = "fastsweep.env:fastsweep/Minesweeper-v0"


@pytest.fixture
def gymnasium():
    return pytest.importorskip("gymnasium")


@pytest.fixture
def make(gymnasium):
    return functools.partial(gymnasium.make, ID)


@pytest.fixture
def make_vec(gymnasium):
    return functools.partial(gymnasium.make_vec, ID)
