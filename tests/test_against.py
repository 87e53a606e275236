"""bench/against.py, on functions as people write them."""

import importlib
from pathlib import Path

import pytest

BENCH = Path(__file__).resolve().parents[1] / "bench"
RECURSIVE = """
class Solution:
    def updateBoard(self, board: List[List[str]], click: List[int]) -> List[List[str]]:
        row, col = click
        near = [(r, c) for r in range(row - 1, row + 2) for c in range(col - 1, col + 2)
                if 0 <= r < len(board) and 0 <= c < len(board[0])]
        if board[row][col] == "M":
            board[row][col] = "X"
        elif board[row][col] == "E":
            board[row][col] = "B12345678"[sum(board[r][c] == "M" for r, c in near)]
            for cell in near if board[row][col] == "B" else ():
                self.updateBoard(board, cell)
        return board
"""


@pytest.fixture
def against(monkeypatch, tmp_path, capsys):
    monkeypatch.syspath_prepend(BENCH)
    script = importlib.import_module("against")
    monkeypatch.setattr(script, "RACES", [script.RACES[0], script.RACES[4]])
    monkeypatch.setattr("contender.LEAST_SECONDS", 0)

    def run(source, name="Solution", **limits):
        (tmp_path / "mine.py").write_text(source)
        for limit, seconds in limits.items():
            monkeypatch.setattr(script, limit, seconds)
        status = script.main(["--against", f"{tmp_path / 'mine.py'}:{name}"])
        return status, capsys.readouterr().out.splitlines()

    return run


def test_a_recursive_solution_agrees_until_it_runs_out_of_stack(against):
    status, lines = against(RECURSIVE)
    assert status == 0 and lines[0].startswith("It answers as fastsweep does on")
    assert float(lines[-2].split()[-1].replace(",", "")) > 0
    assert lines[-1].startswith("50x50") and "recurses past Python's limit" in lines[-1]


def test_a_wrong_answer_is_shown_on_the_smallest_board(against):
    status, lines = against(RECURSIVE.replace("B12345678", "B12345677"), "updateBoard")
    assert status == 1 and lines[2].count("M") == 8
    status, lines = against(RECURSIVE.replace("0 <= c <", "-1 <= c <"))
    assert status == 1 and lines[2].split(maxsplit=1) == ["board", "[['E', 'M']]"]
    assert lines[3].endswith("[['1', 'M']]") and lines[4].endswith("[['2', 'M']]")


@pytest.mark.parametrize(
    ("body", "said"),
    [
        ("1 / 0", "raises ZeroDivisionError"),
        ("__import__('os')._exit(1)", "crashes Python"),
        ("__import__('time').sleep(60)", "is too slow"),
    ],
)
def test_a_function_that_fails_gets_a_row_that_says_so(against, body, said):
    limits = {"CALL_SECONDS": 0.1, "ROW_SECONDS": 0.1} if "slow" in said else {}
    status, lines = against(f"def play(board, click): {body}", "play", **limits)
    assert status == 1 and said in lines[4] and said in lines[-1]


def test_a_name_that_is_not_there(against, capsys):
    with pytest.raises(SystemExit):
        against("x = 1", "play")
    assert "has no play to call" in capsys.readouterr().err
