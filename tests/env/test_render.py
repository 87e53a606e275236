import numpy as np
import pytest

import fastsweep as fs


def test_text_is_that_of_a_game(make):
    env, game = make(render_mode="ansi"), fs.Game("beginner", seed=0)
    env.reset(seed=0)
    env.step(40)
    game.reveal((4, 4))
    assert env.render() == str(game)


def test_each_value_has_its_own_tile_in_its_own_place(gymnasium):
    from fastsweep.env._render import render

    view = np.array([[-4, -3, -1, 0], [1, 2, 3, 4], [5, 6, 7, 8]], np.int8)
    picture = render(view, "rgb_array")
    assert (picture.shape, picture.dtype) == ((48, 64, 3), np.uint8)
    tiles = set()
    for (row, col), value in np.ndenumerate(view):
        tile = picture[16 * row : 16 * row + 16, 16 * col : 16 * col + 16]
        assert np.array_equal(tile, render(np.array([[value]]), "rgb_array"))
        tiles.add(tile.tobytes())
    assert len(tiles) == view.size


@pytest.mark.parametrize("mode", ["ansi", "rgb_array"])
def test_a_vector_environment_draws_each_game(make_vec, mode):
    both = [make_vec(2, kind, render_mode=mode) for kind in (None, "sync")]
    for envs in both:
        envs.reset(seed=[0, 1])
        envs.step(np.array([0, 80]))
    np.testing.assert_equal(both[0].render(), both[1].render())


def test_without_a_mode_there_is_a_warning(make):
    with pytest.warns(UserWarning, match="render_mode"):
        assert make().unwrapped.render() is None
