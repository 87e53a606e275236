from pathlib import Path

import pytest

import fastsweep as fs

PAIR = "3x2x1\n01H\n01H\n"
WRONG_FLAG = "4x1x1\nH1FH\n"


def test_a_forced_guess(cli):
    lines = cli("hint -", PAIR).lines
    assert lines[:-1] == [
        "     0   1   2",
        "0    .   1 50%",
        "1    .   1 50%",
        "",
        "Safe: none",
        "Certain mines: none",
        "Forced guesses: (0, 2) (1, 2)",
    ]
    assert lines[-1].startswith("Best move: (0, 2), ")
    assert lines[-1].endswith("50.0% safe; 50.0% to win")


def test_a_board_does_not_give_its_mines_away(cli):
    assert cli("hint -", "B1M\nB1E").out == cli("hint -", "B1E\nB1M").out == cli("hint -", PAIR).out


def test_certain_cells_and_a_wrong_flag(cli):
    lines = cli("hint -", "5x1x1\n1H1FH\n").lines
    assert lines[1].split() == ["0", "1", "*", "1", "ok", "ok"]
    assert lines[3:6] == ["Safe: (0, 3) (0, 4)", "Certain mines: (0, 1)", "Wrong flags: (0, 3)"]


def test_flags_count_only_when_trusted(cli):
    assert cli("hint - --json", WRONG_FLAG).json["probabilities"] == [[0.5, None, 0.5, 0]]
    trusted = cli("hint - --json --trust-flags", WRONG_FLAG).json
    assert trusted["probabilities"] == [[0, None, 1, 0]]
    assert (trusted["safe"], trusted["certain_mines"]) == ([[0, 0], [0, 3]], [[0, 2]])


def test_json(cli):
    document = cli("hint - --json", PAIR).json
    move = document["best_move"]
    assert tuple(move["cell"]) == fs.best_move(document["view"], document["mines"])
    assert (move["safety"], move["win_chance"]) == (0.5, 0.5)
    assert (document["forced_guesses"], document["status"]) == ([[[0, 2], [1, 2]]], "playing")


@pytest.mark.parametrize(("mines", "shown"), [(1, "1%"), (299, "99%")])
def test_rounding_never_looks_certain(cli, mines, shown):
    assert set(cli("hint -", f"300x1x{mines}\n{'H' * 300}").lines[1].split()[1:]) == {shown}


@pytest.mark.parametrize(("board", "status"), [("B1M", "won"), ("EEX", "lost")])
def test_a_finished_game_has_no_move(cli, board, status):
    assert cli("hint -", board).lines[-1] == f"The game is {status}."
    document = cli("hint - --json", board).json
    assert (document["status"], document["best_move"]) == (status, None)


def test_an_impossible_position(cli):
    assert "(0, 0)" in cli("hint -", "2x1x1\n3H\n").error


def test_past_the_budget_there_is_still_a_move(cli):
    outcome = cli("hint - --budget 1", PAIR)
    assert outcome.lines[1].split() == ["0", ".", "1", "#"]
    assert outcome.lines[-1].startswith("Best move: ")
    assert "--budget" in outcome.err
    assert cli("hint - --budget 1 --json", PAIR).json["probabilities"] is None


def test_a_plot(cli):
    pytest.importorskip("matplotlib")
    assert cli("hint - --plot hint.svg", PAIR).lines[-1][:18] in Path("hint.svg").read_text("utf-8")


def test_capital_xs_are_a_lost_board_unless_the_mines_are_given(cli):
    outcome = cli("hint -", "X3\nXX\n")
    assert outcome.lines[-1] == "The game is lost."
    assert "write # for a hidden cell" in outcome.err
    assert cli("hint - --mines 2", "1XX\nXXX\n") == cli("hint - --mines 2", "1##\n###\n")
