from xml.etree import ElementTree

from reference import layout_of, view_of

import fastsweep as fs
from fastsweep._draw.svg import view_svg


def test_each_cell_is_drawn_in_its_place():
    picture = ElementTree.fromstring(view_svg(view_of("#1.", "F#8")))
    assert picture.tag == "{http://www.w3.org/2000/svg}svg"
    assert (picture.get("width"), picture.get("height")) == ("72", "48")
    texts = {cell.get("transform"): "".join(cell.itertext()) for cell in picture}
    assert len(texts) == 6
    assert {place: text for place, text in texts.items() if text} == {
        "translate(24 0)": "1",
        "translate(48 24)": "8",
    }


def test_every_value_looks_different():
    picture = ElementTree.fromstring(view_svg(view_of("#F*X.12345678")))
    assert len({b"".join(map(ElementTree.tostring, cell)) for cell in picture}) == 13


def test_a_game_draws_its_view_and_gives_no_mine_away():
    game = fs.Game.from_layout(layout_of("*.."))
    game.reveal((0, 1))
    assert game._repr_svg_() == view_svg(view_of("#1#"))


def test_a_board_too_large_for_a_browser_is_not_drawn():
    assert fs.Game((200, 200, 0))._repr_svg_().startswith("<svg")
    assert fs.Game((200, 201, 0))._repr_svg_() is None
