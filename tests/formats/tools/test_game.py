import io
import json

import numpy as np
import pytest

import fastsweep as fs


def saved(game):
    file = io.StringIO()
    game.save(file)
    return file.getvalue()


@pytest.mark.parametrize("format", [None, "game"])
def test_a_saved_game_is_a_position_a_board_and_a_layout(position_in, board_in, deals_in, format):
    game = fs.Game.from_layout([[0, 0, 0, 1], [0, 0, 1, 0]])
    game.flag((1, 2))
    game.reveal((1, 0))
    assert position_in(saved(game), format=format) == ([[0, 1, -1, -1], [0, 1, -2, -1]], 2)
    assert board_in(saved(game), format=format) == ["B1EM", "B1ME"]
    assert deals_in(saved(game), format=format) == [(["...*", "..*."], (1, 0))]
    game.reveal((0, 3))
    assert position_in(saved(game), format=format) == (game.view.tolist(), 2)
    assert board_in(saved(game), format=format) == ["B1EX", "B1ME"]


def test_a_game_that_began_half_open_has_no_first_click(deals_in):
    game = fs.Game.from_layout([[0, 0, 0, 1]], [[0, -1, -1, -1]])
    game.reveal((0, 2))
    assert deals_in(saved(game)) == [(["...*"], None)]


def test_the_order_of_the_fields_does_not_matter(tmp_path):
    game = fs.Game("beginner", seed=1)
    game.reveal((4, 4))
    path = tmp_path / "game.json"
    path.write_text(json.dumps(json.loads(saved(game)), sort_keys=True, indent=4), "utf-16")
    assert np.array_equal(fs.formats.read_layout(path), game.layout)
    assert np.array_equal(fs.formats.read_position(path, format="json")[0], game.view)


def test_before_the_first_click_there_is_only_a_position(position_in, board_in, deals_in):
    text = saved(fs.Game((1, 3, 1)))
    assert position_in(text) == ([[-1, -1, -1]], 1)
    for read in board_in, deals_in:
        with pytest.raises(ValueError, match="before its first click"):
            read(text)


def test_a_damaged_game_is_refused_as_one(position_in):
    with pytest.raises(ValueError, match="cut short"):
        position_in(saved(fs.Game((1, 3, 1)))[:-9])
