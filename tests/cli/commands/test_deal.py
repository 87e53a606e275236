import os
from pathlib import Path

import numpy as np
import pytest

import fastsweep as fs
from fastsweep._cli.commands import deal


def layout_of(rows):
    return np.array([[cell == "*" for cell in row] for row in rows])


@pytest.mark.parametrize("rule", ["safe", "windows", "opening", "any"])
def test_the_layout_is_the_librarys(cli, rule):
    outcome = cli(f"deal Expert --mines 300 --click 2 5 --first-click {rule} --seed 0 --index 3")
    expected = fs.deal((16, 30, 300), (2, 5), first_click=rule, seed=0, index=3)
    assert np.array_equal(layout_of(outcome.lines), expected)
    assert outcome.err == ""


def test_a_drawn_seed_is_told_and_repeats_the_deal(cli):
    first, second = cli("deal expert"), cli("deal expert")
    assert first.lines != second.lines
    assert cli(f"deal expert --{first.err}").lines == first.lines


def test_json_holds_all_that_repeats_the_deal(cli):
    document = cli("deal --rows 5 --cols 7 --mines 6 --no-guess --count 3 --json").json
    layouts = [layout_of(rows) for rows in document.pop("layouts")]
    level = [document.pop(name) for name in ("rows", "cols", "mines")]
    assert np.array_equal(layouts, fs.deal(level, **document, count=3))
    assert all(fs.is_solvable(layout, (0, 0)) for layout in layouts)
    assert document["seed"] < 2**53


def test_a_difficulty_is_dealt_and_told(cli):
    document = cli("deal beginner --difficulty Hard --seed 4 --json").json
    assert (document["difficulty"], document["no_guess"]) == ("hard", True)
    expected = fs.deal("beginner", (0, 0), difficulty="hard", seed=4)
    assert np.array_equal(layout_of(document["layouts"][0]), expected)


@pytest.mark.parametrize("format", ["stars", "uva", "tatham", "mbf", "npy"])
def test_every_format_pipes_into_reveal_and_counts(cli, format):
    dealt = cli(f"deal beginner --seed 1 --format {format}").out
    layout = fs.deal("beginner", (0, 0), seed=1)
    board = fs.to_board(layout)
    fs.reveal(board, (0, 0))
    assert np.array_equal(fs.to_array(cli("reveal - 0 0", dealt).lines), board)
    assert np.array_equal(layout_of(cli("counts -", dealt).lines[-9:]), layout)


def test_the_suffix_of_the_output_names_its_format(cli):
    assert cli("deal beginner --seed 1 -n 4 --click 3 2 -o games.tatham") == (0, "", "")
    layouts, clicks = zip(*fs.formats.read_layouts("games.tatham"), strict=True)
    assert np.array_equal(layouts, fs.deal("beginner", (3, 2), seed=1, count=4))
    assert set(clicks) == {(3, 2)}


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("--count 0", "--count must be from 1 to"),
        ("--count 99999999999", "--count must be from 1 to"),
        ("--click 9 0", "(9, 0)"),
        ("--no-guess --rule windows", "not 'windows'"),
        ("--output=", "is empty"),
        ("--json --format npy", "not both"),
        ("--rows 2 --cols 2 --mines 1 --no-guess", "found no 2x2 board"),
        # These would take minutes if they were found only after the deal.
        ("--no-guess -n 9999999 -o a.png", "the suffix .png names no format"),
        ("--no-guess -n 9999999 -o a.mbf", "holds one layout"),
        ("--no-guess -n 9999999 -o absent/a.txt", "absent: No such directory"),
        ("--no-guess --rows 256 --cols 9999 --mines 999999 -o a.mbf", "at most 255 rows"),
        ("--no-guess -n 13256071", "--count 11422785 fits"),
        ("--no-guess -n 13256071 --json", "as JSON, the output would take"),
        ("--rows 32768 --cols 32768 -o big.npy", "1,073,741,952 bytes, and the limit is 1 GiB"),
        ("--no-guess -n 9999999 -o .", "Is a directory"),
    ],
)
def test_a_refusal_changes_no_file(cli, options, message):
    Path("old.txt").write_text("*.")
    assert message in cli(f"deal beginner -o old.txt {options}").error
    assert (os.listdir(), Path("old.txt").read_text()) == (["old.txt"], "*.")


def test_bytes_are_not_sent_to_a_terminal(cli, terminal):
    terminal()
    assert "binary" in cli("deal beginner --format npy").error


@pytest.mark.parametrize(
    "option", ["--json", *(f"--format {it}" for it in ("stars", "uva", "tatham", "npy"))]
)
def test_the_limit_on_the_output_is_exact(cli, monkeypatch, option):
    command = f"deal --rows 2 --cols 1 --mines 1 --seed 1 --count 3 {option}"
    size = len(cli(command).out)
    monkeypatch.setattr(deal, "MAX_BYTES", size)
    assert len(cli(command).out) == size
    monkeypatch.setattr(deal, "MAX_BYTES", size - 1)
    monkeypatch.delattr(deal, "deal")
    assert cli(command).error.endswith("--count 2 fits")


def test_a_folder_that_takes_no_file_is_found_before_the_deal(cli, monkeypatch):
    Path("old.txt").write_text("*.")
    monkeypatch.setattr(os, "access", lambda path, mode: not os.path.isdir(path))
    monkeypatch.delattr(deal, "deal")
    for name in "old.txt", "new.txt":
        assert cli(f"deal beginner -o {name}").error == f"{name}: Permission denied"
