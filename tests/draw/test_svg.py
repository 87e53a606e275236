import dataclasses
import pickle
from xml.etree import ElementTree

import numpy as np
from reference import layout_of, view_of

import fastsweep as fs
from fastsweep._draw.svg import BEST, CITED, FORCED, MINED, SAFE, view_svg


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


def figure_of(thing):
    """The markup of each cell of a picture, in reading order, and the texts round them."""
    _, grid, texts = ElementTree.fromstring(thing._repr_svg_())
    return [ElementTree.tostring(cell).decode() for cell in grid], list(texts.itertext())


def having(cells, mark):
    return [i for i, cell in enumerate(cells) if mark in cell]


def test_a_proof_shows_its_numbers_its_cells_and_its_sentences():
    proof = fs.explain(view_of("1#1##1#"), 2, (0, 3))
    cells, texts = figure_of(proof)
    assert [having(cells, it) for it in (CITED, MINED, SAFE, BEST)] == [[0, 2], [1], [3], [3]]
    assert texts[:8] == list("01234560")
    assert " ".join(texts[8:]).split() == str(proof).split()


def test_a_proof_on_a_large_board_shows_its_own_part():
    view = np.full((300, 300), fs.HIDDEN)
    view[200, 100] = 0
    cells, texts = figure_of(fs.explain(view, 9))
    assert (len(cells), texts[0], texts[7]) == (49, "97", "197")
    assert fs.explain(view, 0, (0, 0))._repr_svg_() is None


def test_a_long_caption_is_cut_off():
    _, texts = figure_of(fs.explain(view_of("##" + "1" * 148, "#" * 150), 50, (1, 3)))
    assert len(texts) < 150 + 2 + 49 and "print(proof)" in texts[-1]


def test_an_analysis_shows_the_numbers_and_the_odds():
    view = view_of(".1##", ".1##")
    analysis = fs.analyse(view, 1)
    view[:] = 0
    cells, _ = figure_of(analysis)
    assert having(cells, "50%") == having(cells, FORCED) == [2, 6]
    assert (having(cells, ">1<"), having(cells, SAFE)) == ([1, 5], [3, 7])
    assert pickle.loads(pickle.dumps(analysis))._repr_svg_() == analysis._repr_svg_()
    assert fs.analyse(np.full((200, 201), fs.HIDDEN), 0)._repr_svg_() is None


def test_an_analysis_made_of_its_four_fields_has_no_numbers_to_show():
    cells, _ = figure_of(fs.Analysis(*dataclasses.astuple(fs.analyse(view_of("#1#"), 1))))
    assert (having(cells, "50%"), having(cells, ">1<")) == ([0, 2], [])


def test_a_hole_is_left_empty_and_a_cut_edge_gets_a_line_of_unseen_cells():
    view = [[fs.VOID, 0, fs.HIDDEN]]
    whole, part = (
        fs.analyse(view, it)._repr_svg_() for it in (None, fs.Uncounted(cut="top right"))
    )
    assert '<g transform="translate(0 0)"></g>' in whole
    assert (whole.count("dasharray"), part.count("dasharray")) == (0, 5)
