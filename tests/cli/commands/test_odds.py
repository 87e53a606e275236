from pathlib import Path

import pytest

import fastsweep as fs


def test_rows_and_columns_that_are_alike_are_printed_once(cli):
    assert cli("odds beginner").lines[2:] == [
        "          0    1-7      8",
        "  0  66.626 50.345 66.626",
        "1-7  50.345 32.567 50.345",
        "  8  66.626 50.345 66.626",
    ]
    assert cli("odds beginner --rule opening").lines[2:] == ["         0-8", "0-8  100.000"]


def test_the_full_map(cli):
    rows = [line.split()[1:] for line in cli("odds expert --rule windows --full").lines[3:]]
    chances = fs.opening_map("expert", first_click="windows")
    assert rows == [[f"{100 * chance:.3f}" for chance in row] for row in chances]
    assert (rows[0][0], rows[-1][-1]) == ("39.565", "49.928")


def test_json(cli):
    assert cli("odds --rows 1 --cols 3 --mines 1 --json").json == {
        "rows": 1,
        "cols": 3,
        "mines": 1,
        "first_click": "safe",
        "probabilities": [[0.5, 0.0, 0.5]],
    }


def test_a_plot_comes_with_the_text(cli):
    pytest.importorskip("matplotlib")
    assert cli("odds beginner --plot odds.PNG").lines == cli("odds beginner").lines
    assert Path("odds.PNG").read_bytes().startswith(b"\x89PNG")


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("--plot odds.doc", "ends in .png, .svg, .pdf"),
        ("--plot absent/odds.png", "absent: No such directory"),
        ("--rows 40000 --cols 40000", "odds takes at most 10,000,000 cells"),
    ],
)
def test_refusals(cli, options, message):
    assert message in cli(f"odds beginner {options}").error
