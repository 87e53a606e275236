"""The way in, beside `import numpy`. Each is the whole life of a new interpreter."""

import os
import subprocess
import sys

import pytest

PEER = "import numpy"
PROGRAMS = {
    "import updateBoard, and click": (
        "from fastsweep import updateBoard; assert updateBoard([['E']], (0, 0)) == [['B']]"
    ),
    "import Game": "from fastsweep import Game",
    "fastsweep --help": "from fastsweep._cli import main; raise SystemExit(main(['--help']))",
}


@pytest.mark.parametrize("who", ["fastsweep", PEER])
@pytest.mark.parametrize("work", PROGRAMS)
def test_starting(race, who, work, tmp_path, monkeypatch):
    """The round that warms up leaves bytecode for both, as a usual install has."""
    monkeypatch.delenv("PYTHONDONTWRITEBYTECODE", raising=False)
    monkeypatch.setenv("PYTHONPYCACHEPREFIX", os.fspath(tmp_path))
    command = [sys.executable, "-c", PEER if who == PEER else PROGRAMS[work]]
    run = race(work, who, lambda: subprocess.run(command, capture_output=True), rounds=15)
    assert (run.returncode, run.stderr) == (0, b"")
