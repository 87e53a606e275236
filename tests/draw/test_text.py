from reference import layout_of, view_of

import fastsweep as fs
from fastsweep._draw.text import view_text


def test_every_value_has_its_own_symbol():
    assert view_text(view_of("#F*X.1234", "5678#####")) == "# F * X . 1 2 3 4\n5 6 7 8 # # # # #"


def test_a_game_prints_what_the_player_sees():
    game = fs.Game.from_layout(layout_of("..*.", "..*."))
    game.reveal((0, 0))
    game.flag((0, 2))
    assert str(game) == ". 2 F #\n. 2 # #"
