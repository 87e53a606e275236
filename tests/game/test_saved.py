"""Saved games and pickles. What version 1 wrote must load for ever."""

import io
import json
import os
import pickle
import signal

import pytest

import fastsweep as fs
from fastsweep._files import streams
from fastsweep._game import saved

VERSION_1 = """\
{
"format": "fastsweep-game",
"version": 1,
"level": {"rows": 3, "cols": 5, "mines": 3},
"first_click": "opening",
"no_guess": false,
"seed": "18446744073709551615",
"index": "7",
"layout": [
 ".....",
 "..**.",
 "....*"
],
"start": null,
"moves": [["flag", 2, 4], ["reveal", 0, 0]]
}
"""
GAME_PICKLE = (
    b"\x80\x04\x95\x18\x01\x00\x00\x00\x00\x00\x00\x8c\tfastsweep\x94\x8c\x04Game\x94\x93\x94)"
    b"\x81\x94}\x94(\x8c\x06format\x94\x8c\x0efastsweep-game\x94\x8c\x07version\x94K\x01\x8c\x05l"
    b"evel\x94}\x94(\x8c\x04rows\x94K\x03\x8c\x04cols\x94K\x05\x8c\x05mines\x94K\x03u\x8c\x0bfirs"
    b"t_click\x94\x8c\x07opening\x94\x8c\x08no_guess\x94\x89\x8c\x04seed\x94\x8c\x141844674407370"
    b"9551615\x94\x8c\x05index\x94\x8c\x017\x94\x8c\x06layout\x94]\x94(\x8c\x05.....\x94\x8c\x05."
    b".**.\x94\x8c\x05....*\x94e\x8c\x05start\x94N\x8c\x05moves\x94]\x94(]\x94(\x8c\x04flag\x94K"
    b"\x02K\x04e]\x94(\x8c\x06reveal\x94K\x00K\x00eeu}\x94\x86\x94b."
)
LEVEL_PICKLE = (
    b"\x80\x04\x95!\x00\x00\x00\x00\x00\x00\x00\x8c\tfastsweep\x94\x8c\x05Level"
    b"\x94\x93\x94K\x10K\x1eKc\x87\x94\x81\x94."
)


def pinned_game():
    game = fs.Game((3, 5, 3), first_click="opening", seed=2**64 - 1, index=7)
    game.flag((2, 4))
    game.reveal((0, 0))
    return game


def assert_pinned(game):
    assert (game.level, game.seed, game.status) == ((3, 5, 3), 2**64 - 1, "playing")
    assert str(game) == ". 1 # # #\n. 1 # # #\n. 1 # # F"
    assert [len(game.undo()) for _ in range(3)] == [6, 1, 0]


@pytest.fixture
def load(tmp_path):
    def load(data):
        (tmp_path / "game.json").unlink(missing_ok=True)  # quicker than overwriting
        (tmp_path / "game.json").write_bytes(data)
        return fs.Game.load(tmp_path / "game.json")

    return load


def edited(**fields):
    return json.dumps(json.loads(VERSION_1) | fields).encode()


def test_save_writes_version_1(tmp_path):
    pinned_game().save(tmp_path / "game.json")
    assert (tmp_path / "game.json").read_text() == VERSION_1


@pytest.mark.parametrize(
    "data",
    [
        VERSION_1.encode(),
        VERSION_1.replace("\n", " \r\n\r\n").encode("utf-8-sig"),
        VERSION_1.encode("utf-16"),
        json.dumps(json.loads(VERSION_1), sort_keys=True, indent="\t").encode(),
        edited(seed=2**64 - 1, index=7, note="a field from another tool"),
        edited(version="1", first_click="Opening ", moves=[["FLAG", 2.0, 4.0], ["Reveal", 0, 0]]),
    ],
    ids=["as written", "Notepad", "UTF-16", "sorted", "edited", "typed"],
)
def test_version_1_loads_however_it_was_saved_again(load, data):
    assert_pinned(load(data))


@pytest.mark.parametrize("kind", [io.StringIO, io.BytesIO])
def test_an_open_file_serves_as_a_path_does(kind):
    file = kind()
    pinned_game().save(file)
    assert file.getvalue() == (VERSION_1 if kind is io.StringIO else VERSION_1.encode())
    file.seek(0)
    assert_pinned(fs.Game.load(file))
    with pytest.raises(ValueError, match=r"^this is no saved game"):
        fs.Game.load(file)


def test_a_text_file_may_start_with_a_byte_order_mark():
    assert_pinned(fs.Game.load(io.StringIO("\ufeff" + VERSION_1)))


@pytest.mark.parametrize("spelled", [str, os.fsencode])
def test_the_file_goes_by_either_keyword(tmp_path, spelled):
    one, other = spelled(tmp_path / "one"), spelled(tmp_path / "other")
    pinned_game().save(path=one)
    fs.Game.load(source=one).save(target=other)
    assert_pinned(fs.Game.load(path=other))
    for call in (fs.Game.load, lambda: pinned_game().save(one, path=other)):
        with pytest.raises(TypeError, match="one path or open file"):
            call()


def test_the_layout_counts_and_not_the_seed(load):
    assert str(load(edited(seed="1"))) == str(pinned_game())


def test_a_starting_view_in_every_letter(load):
    game = load(
        edited(layout=["*.*..", ".....", "*...."], start=["X2*10", "F####", "*####"], moves=[])
    )
    assert (str(game), game.status) == ("X 2 * 1 .\nF # # # #\n* # # # #", "lost")


def test_the_pickles_of_version_1_load():
    assert_pinned(pickle.loads(GAME_PICKLE))
    level = pickle.loads(LEVEL_PICKLE)
    assert type(level) is fs.Level and level == (16, 30, 99)


@pytest.mark.parametrize("protocol", range(pickle.HIGHEST_PROTOCOL + 1))
def test_a_pickle_names_no_private_module(protocol):
    data = pickle.dumps((pinned_game(), fs.Level(1, 2, 1)), protocol)
    assert b"fastsweep._" not in data and b"numpy" not in data
    assert_pinned(pickle.loads(data)[0])


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"format": "other"}, "no saved game"),
        ({"version": 3, "level": None}, "format version 3, .* a newer fastsweep"),
        ({"version": 1.5}, '"version" cannot be 1.5'),
        ({"level": {"rows": 3, "cols": 5}}, '"mines" is missing'),
        ({"level": {"rows": 3, "cols": 5, "mines": 4}}, "layout has 3 mines and the level 4"),
        ({"level": {"rows": 40000, "cols": 40000, "mines": 3}}, "has 3 rows and the level 40000"),
        ({"level": {"rows": 10**6, "cols": 10**6, "mines": 3}}, r"at most 2\^31 cells"),
        ({"first_click": "lucky"}, "first_click is one of"),
        ({"seed": "-1"}, '"seed" cannot be'),
        ({"seed": str(2**64)}, "seed must be from 0 to"),
        ({"seed": 1.8e19}, '"seed" cannot be'),
        ({"layout": ["...**", "..x..", "....*"]}, 'row 1 of "layout"'),
        ({"layout": None}, "opened, but there is no layout"),
        ({"start": ["8####", "#####", "#####"]}, r"shows 8 at \(0, 0\)"),
        ({"moves": [["undo", 0, 0]]}, "move 1 is"),
        ({"moves": [["flag", True, 0]]}, "move 1 is"),
        ({"moves": [["flag", 0, 0], ["flag", 3, 0]]}, r"move 2, flag at \(3, 0\), is off"),
        ({"moves": [["reveal", 0, 0]] * 2}, "move 2, .* changes nothing"),
        (
            {"layout": ["***..", ".....", "....."], "moves": [["reveal", 0, 0]] * 2},
            "move 2 .* lost",
        ),
    ],
)
def test_damage_is_named(load, fields, message):
    with pytest.raises(ValueError, match=rf"game\.json: .*{message}"):
        load(edited(**fields))


def test_a_file_cut_short_anywhere_is_refused(load):
    for data in [VERSION_1[:n].encode() for n in range(len(VERSION_1) - 1)] + [b"[" * 10**5]:
        with pytest.raises(ValueError, match="cut short"):
            load(data)


def test_any_damage_gives_a_value_error_or_a_sound_game(load, rng):
    loaded = 0
    for _ in range(1500):
        data = bytearray(VERSION_1.encode())
        data[rng.integers(len(data))] = rng.choice(list(b'0129-.*"[]{}, e\xff\0'))
        try:
            game = load(data)
        except ValueError:
            continue
        loaded += 1
        assert fs.Game.from_layout(game.layout, game.view).status == game.status
    assert 50 < loaded < 500


def test_the_size_limit_holds_both_ways(load, tmp_path, monkeypatch):
    monkeypatch.setattr(streams, "MAX_BYTES", 100)
    with pytest.raises(ValueError, match="larger than the limit"):
        load(VERSION_1.encode())
    with pytest.raises(ValueError, match="larger than the limit"):
        pinned_game().save(tmp_path / "other.json")


def test_ctrl_c_while_the_moves_are_replayed_leaves_no_game(monkeypatch):
    def decode_and_interrupt(document):
        record = decode(document)
        return record._replace(moves=map(interrupt, record.moves))

    def interrupt(move):
        if move[0] == "reveal":
            signal.raise_signal(signal.SIGINT)
        return move

    decode = saved.decode
    monkeypatch.setattr(saved, "decode", decode_and_interrupt)
    with pytest.raises(KeyboardInterrupt):
        fs.Game.load(io.StringIO(VERSION_1))


def test_a_failed_save_leaves_the_old_file(tmp_path, monkeypatch):
    def full(descriptor):
        raise OSError(28, "No space left on device")

    pinned_game().save(tmp_path / "game.json")
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(OSError, match="No space"):
        fs.Game("expert").save(tmp_path / "game.json")
    assert [path.read_text() for path in tmp_path.iterdir()] == [VERSION_1]


@pytest.mark.skipif(os.name != "posix", reason="needs a file name with a control character")
def test_a_control_character_in_the_name_is_spelt_out(tmp_path):
    (path := tmp_path / "a\x1b.json").write_text("{}")
    with pytest.raises(ValueError, match=r"a\\x1b\.json: this is no saved game"):
        fs.Game.load(path)
