"""The parts of `play` that need no screen: settings, files, and what is said at the end."""

import json
import sys
from pathlib import Path

import pytest
from reference import layout_of, view_of

import fastsweep as fs
from fastsweep._cli import main
from fastsweep._cli.tui import remarks
from fastsweep._cli.tui.attempt import Attempt, Clock
from fastsweep._cli.tui.settings import Settings
from fastsweep._review.saved_play import HINTS, RETRY, UNDO

START = Settings(fs.LEVELS["beginner"], no_guess=True, seed=3)
REPLAY = (
    "Width: 4\nHeight: 2\nBoard:\n00*0\n0000\nEvents:\n"
    "0.00 lc (8 8)\n0.00 lr (8 8)\n2.50 lc (40 8)\n2.50 lr (40 8)\n"
)


@pytest.mark.parametrize(
    ("typed", "words", "arguments"),
    [
        (" Expert ", "expert", "expert"),
        ("HARD", "beginner hard", "beginner --difficulty hard"),
        ("16 x 16, 40 no guessing", "intermediate no-guess", "intermediate --no-guess"),
        ("Strict expert", "expert strict", "expert --guesses strict"),
        ("easy 5x7/3", "5x7/3 easy", "--rows 5 --cols 7 --mines 3 --difficulty easy"),
    ],
)
def test_a_level_as_it_is_typed(typed, words, arguments):
    changed = START.changed_to(typed)
    assert (changed.words, changed.arguments, changed.seed) == (words, arguments, 3)
    assert START.changed_to(words) == changed


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("", "give one level"),
        ("expert 9 9 10", "give one level"),
        ("easy hard", "at most one difficulty"),
        ("strict forgiven", "one rule for guesses"),
        ("master", "'master' is no level"),
        ("9x9", "three numbers"),
        ("9 9 -1", "not -1"),
        ("2000x2000/1", "at most 1,000,000 cells"),
    ],
)
def test_a_bad_level_is_named(typed, message):
    with pytest.raises(ValueError, match=message):
        START.changed_to(typed)


def test_a_save_keeps_the_time_the_clicks_and_the_aids(tmp_path):
    game, path = fs.Game("expert", difficulty="hard", seed=9, index=4), str(tmp_path / "a.json")
    game.reveal((3, 3))
    Attempt(game, Clock(12.5), clicks=7, aids={UNDO, RETRY, HINTS}).save(path)
    loaded = Attempt.load(path)
    assert (loaded.seconds, loaded.clicks) == (12.5, 7)
    assert loaded.mark == "with hints, undo and a retry"
    assert str(loaded.game) == str(fs.Game.load(path)) == str(game)
    assert START.after(loaded.game) == (game.level, "safe", True, "hard", 9, 4, "chance")
    text = Path(path).read_text().replace("12.5", '"12.5"')
    Path(path).write_text(f"```json\n{text}```\n", "utf-16")
    assert (Attempt.load(path).seconds, Attempt.load(path).mark) == (12.5, loaded.mark)


@pytest.mark.parametrize(
    "kept", [None, [], {"seconds": -1, "clicks": 1, "with": []}, {"seconds": 1e999, "clicks": 1}]
)
def test_without_a_sound_record_the_time_is_unknown(tmp_path, kept):
    game, path = fs.Game("expert", seed=9), tmp_path / "a.json"
    game.reveal((3, 3))
    game.save(path)
    path.write_text(json.dumps(json.loads(path.read_text()) | {"play": kept}))
    loaded = Attempt.load(str(path))
    assert (loaded.seconds, loaded.clicks, loaded.mark) == (None, 1, "")


def ending(attempt):
    return remarks.on_ending(attempt.snapshot())


def test_a_replay_ends_as_review_says_and_can_be_played_on(cli, tmp_path):
    (tmp_path / "a.rawvf").write_text(REPLAY)
    attempt = Attempt.load("a.rawvf")
    figures, risks, loss = cli("review a.rawvf").lines[1:4]
    assert ending(attempt).paragraphs == (loss, figures, risks) and "bad luck" in loss
    attempt.game.undo()
    for cell in [(0, 3), (1, 3), (1, 2)]:
        attempt.game.reveal(cell)
    assert ending(attempt).paragraphs[::2] == (
        "Cleared.",
        "1 guess, none needless; the chance of surviving was 50.0%.",
    )
    assert not attempt.saved_at  # so that a save does not replace the replay unasked


@pytest.mark.parametrize("name", ["a.mine", "a.npy", "a.rawvf", "a.avf", "a"])
def test_a_save_opens_again_whatever_it_was_named(cli, name):
    Attempt(fs.Game("beginner", seed=3), clicks=7).save(name)
    assert Attempt.load(name).clicks == 7


@pytest.mark.parametrize(("start", "level"), [("expert --seed 3", ""), ("a.json", "expert ")])
def test_leaving_names_a_level_that_was_not_typed(cli, capsysbinary, monkeypatch, start, level):
    app = pytest.importorskip("fastsweep._cli.tui.app")
    fs.Game("expert", seed=3).save("a.json")
    monkeypatch.setattr(app.Minesweeper, "run", lambda self: None)
    monkeypatch.setattr(sys, "stdin", sys.stdout)
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    assert main(["play", *start.split()]) == 0
    last = capsysbinary.readouterr().err.decode().strip()
    assert last == f"The last game was {level}--seed 3 --index 0"


def test_a_replay_that_is_saved_keeps_its_review(cli):
    Path("a.rawvf").write_text(REPLAY)
    Attempt.load("a.rawvf").save("a.json")
    assert cli("review a.json").lines[1:4] == cli("review a.rawvf").lines[1:4]
    assert ending(Attempt.load("a.json")).paragraphs == ending(Attempt.load("a.rawvf")).paragraphs


@pytest.mark.parametrize(("cell", "kind"), [((0, 0), "safe"), ((1, 0), "guess")])
def test_a_retry_promises_only_the_same_first_click(cli, cell, kind):
    Path("a.rawvf").write_text(REPLAY)
    dealt = fs.Game("beginner", first_click="opening", seed=3)
    dealt.reveal((0, 0))
    for attempt in Attempt.load("a.rawvf"), Attempt(dealt):
        attempt.retried().save("a.json")
        again = Attempt.load("a.json")
        again.game.reveal(cell)
        assert fs.review(again.game).verdicts[0][2].kind == kind


def test_a_save_keeps_the_mode_of_a_replay(cli):
    Path("a.rawvf").write_text("Mode: Lucky\n" + REPLAY)
    Attempt.load("a.rawvf").save("a.json")
    assert "moves mines" in ending(Attempt.load("a.json")).paragraphs[3]


def test_a_replay_that_1_1_saved_keeps_its_safe_first_click(cli):
    game = fs.Game.from_layout(layout_of("..*."))
    game.reveal((0, 0))
    game.save("a.json")
    document = json.loads(Path("a.json").read_text()) | {"play": {"replay": True}}
    assert cli("review -", json.dumps(document)).lines[2] == "No guesses."


def test_review_has_the_time_the_clicks_and_the_aids_of_a_save(cli):
    game = fs.Game.from_layout(layout_of("*..."))
    game.reveal((0, 3))
    Attempt(game, Clock(2.5), clicks=4, aids={HINTS}).save("a.json")
    assert cli("review a.json").lines[:2] == [
        "a.json: 1x4 with 1 mine, won with hints",
        "2.50 s, 3BV 1, 0.40 3BV/s, 4 clicks, IOE 0.25, ZiNi 1",
    ]
    [found] = cli("review - --json", Path("a.json").read_text()).json["games"]
    assert (found["seconds"], found["clicks"], found["left"]) == (2.5, 4, 1)


def test_the_board_of_a_link_can_be_played(cli):
    attempt = Attempt.load("?b=32&m=60")
    assert attempt.game.layout.tolist() == layout_of("..*", "*..").tolist()
    pytest.importorskip("textual")
    assert "needs a terminal" in cli("play ?b=32&m=60").error


def test_a_needless_loss_shows_a_cell_that_was_safe():
    game = fs.Game.from_layout(layout_of("*..."), view_of("#1##"))
    game.reveal((0, 0))
    remark = ending(Attempt(game, aids={HINTS}))
    assert "avoidable" in remark.paragraphs[0] and remark.paragraphs[3] == "Played with hints."
    assert remark.paragraphs[4].startswith("Why (0, 3) was safe: ")
    assert (remark.lit, remark.risks[0, 3], game.status) == ({(0, 1)}, 0, "lost")


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("play b.json", "b.json: No such file"),
        ("play ?b=32", "put the link in quotes"),
        ("play master", "no level is named 'master'"),
        ("play a.json --mines 3", "a.json has its own level and settings; leave out --mines"),
        ("play a.json --difficulty easy", "leave out --difficulty"),
        ("play large.json", "play takes at most 1,000,000 cells"),
        ("play --difficulty easy --rule windows", "difficulty needs first_click"),
    ],
)
def test_the_command_refuses_before_it_takes_the_screen(cli, command, message):
    fs.Game("beginner").save("a.json")
    fs.Game((1001, 1000, 5)).save("large.json")
    assert message in cli(command).error
