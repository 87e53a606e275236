import gc
import os
import signal
import subprocess
import sys
import textwrap
from pathlib import Path

import numpy as np
import pytest

pytest_plugins = ["board_kinds"]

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


@pytest.fixture
def python(tmp_path):
    """Run a program in a new interpreter, with these environment variables besides ours."""

    def run(program, **variables):
        return subprocess.run(
            [sys.executable, "-c", textwrap.dedent(program)],
            env=os.environ | variables,
            cwd=tmp_path,
            capture_output=True,
            text=True,
            timeout=120,
        )

    return run


@pytest.fixture(autouse=True, scope="session")
def ctrl_c_works():
    """A job that a shell starts in the background ignores Ctrl-C, and so would its children."""
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, before)


@pytest.fixture(autouse=True, scope="module")
def quick_collections():
    """Many tests collect garbage, and need not walk through all that came before them each time."""
    gc.freeze()
    yield
    gc.unfreeze()
