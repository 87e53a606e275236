"""The manual's recipe for timing your own `updateBoard`."""

import re
from pathlib import Path

import pytest

pytest.importorskip("pytest_benchmark")
PAGE = Path(__file__).resolve().parents[2] / "docs" / "drop-in.md"
MINE = """
import fastsweep

def updateBoard(board, click):
    assert board[click[0]][click[1]] == "E"
    return fastsweep.updateBoard(board, click)
"""


def test_every_round_clicks_a_hidden_cell(python, tmp_path):
    [recipe] = re.findall(r"(?ms)^```python\n(.*?)^```$", PAGE.read_text("utf-8"))
    (tmp_path / "test_speed.py").write_text(recipe)
    (tmp_path / "mine.py").write_text(MINE)
    program = "import pytest; pytest.main(['-p', 'pytest_benchmark.plugin', 'test_speed.py'])"
    # pytest-benchmark times nothing where it takes itself for a worker of xdist.
    report = python(program, PYTEST_DISABLE_PLUGIN_AUTOLOAD="1", PYTEST_XDIST_WORKER="").stdout
    assert "2 passed" in report, report
    assert re.search(r"test_an_opening\[mine\] .* 500 ", report)
