from collections import Counter

import numpy as np
import pytest
from screenshot_maker import MINES, VIEW, judge, read, scene_of, scenes, skins

import fastsweep as fs
from fastsweep._model.uncounted import EDGES
from fastsweep.formats._pictures import glyphs, reading, search
from fastsweep.formats._pictures.counter import read_counter
from fastsweep.formats._pictures.lattice import Axis, Lattice
from fastsweep.formats._pictures.reading import read_picture

Image = pytest.importorskip("PIL.Image")
ImageDraw = pytest.importorskip("PIL.ImageDraw")
pytestmark = pytest.mark.filterwarnings("ignore:.*could not read")


def box(scene, top, left, bottom, right):
    """The pixels between these lines of cells."""
    x, y, pitch = scene.left, scene.top, scene.pitch
    return [
        round(it)
        for it in (x + left * pitch, y + top * pitch, x + right * pitch, y + bottom * pitch)
    ]


@pytest.mark.parametrize("family", skins.FAMILIES)
@pytest.mark.parametrize(("pitch", "format"), [(17.3, "PNG"), (41.6, "JPEG")])
def test_a_whole_board(family, pitch, format):
    view, mines = read(scene_of(family=family, pitch=pitch), format)
    assert view.dtype == np.int8
    assert view.tolist() == VIEW.tolist()
    if family == "merged":  # whose page has the colour of its open cells, so walls are unclear
        assert isinstance(mines, fs.Uncounted)
    else:
        assert mines == (MINES if family in ("classic", "bevelled") else fs.Uncounted())


def test_cells_of_12_pixels():
    view, mines = read(scene_of(pitch=12))
    assert (view.tolist(), mines) == (VIEW.tolist(), MINES)


def test_random_screenshots_are_never_wrong_and_mostly_right():
    shots = (scenes.screenshot(seed, skins.FAMILIES[seed % 5]) for seed in range(15))
    verdicts = Counter(judge.outcome_of(*it)[0] for it in shots)
    assert verdicts["wrong"] == 0
    assert verdicts["right"] >= 10


def test_the_judge_sees_a_wrong_number():
    scene = scene_of()
    found = read_picture(scene.picture)
    layout = fs.sample_layouts(VIEW, MINES, 1, seed=1)[0]
    assert judge.verdict(found, scene, layout)[0] == "right"
    found.view[0, 2] = fs.HIDDEN
    assert judge.verdict(found, scene, layout)[0] == "partial"
    found.view[0, 2] = 2
    assert judge.verdict(found, scene, layout)[0] == "wrong"


def test_every_number_and_a_question_mark():
    layout = np.zeros((9, 17), bool)
    for number in range(1, 9):
        row, col = 2 + (number > 4) * 4, 2 + (number - 1) % 4 * 4
        layout[row - 1 : row + 2, col - 1 : col + 2].flat[[0, 1, 2, 3, 5, 6, 7, 8][:number]] = True
    view = np.where(layout, fs.HIDDEN, fs.neighbour_counts(layout).astype(int))
    shown = view.copy()
    shown[1, 1] = skins.QUESTION
    found, mines = read(scene_of(shown, mines=36))
    assert set(range(9)) <= set(found.flat)
    assert (found.tolist(), mines) == (view.tolist(), 36)


def test_a_lost_game():
    shown, _ = scenes.played(np.random.default_rng(3), fs.LEVELS["intermediate"], lost=True)
    view, mines = read(scene_of(shown, mines=40))
    assert {fs.MINE, fs.EXPLODED} <= set(view.flat)
    assert np.array_equal(view, np.select([shown == -6, shown == -7], [fs.HIDDEN, fs.FLAG], shown))
    assert mines == 40


def test_a_new_game():
    view, mines = read(scene_of(np.full((7, 12), fs.HIDDEN), mines=17))
    assert (view.tolist(), mines) == ([[fs.HIDDEN] * 12] * 7, 17)


@pytest.mark.parametrize("family", skins.FAMILIES)
def test_half_cells_are_left_out_and_their_edges_cut(family):
    scene = scene_of(family=family)
    scene.crop(0, 0, *box(scene, 0, 0, 6.5, 7.6)[2:])
    view, mines = read(scene)
    assert view.tolist() == VIEW[:6, :7].tolist()
    assert {"bottom", "right"} <= set(mines.cut)
    assert family != "classic" or len(mines.cut) == 2


def test_a_picture_that_ends_with_its_cells_is_cut_unless_a_total_is_given():
    scene = scene_of()
    scene.crop(*box(scene, 0, 0, 9, 9))
    assert read(scene)[1] == fs.Uncounted(cut=EDGES)
    assert read(scene, mines=MINES)[1] == MINES


def test_a_total_is_refused_for_a_part_or_against_the_counter():
    scene = scene_of()
    with pytest.raises(ValueError, match="has 10 mines, not the 11 given"):
        read(scene, mines=11)
    scene.crop(0, 0, *box(scene, 0, 0, 6.5, 10)[2:])
    with pytest.raises(ValueError, match=r"goes on past the picture \(bottom\)"):
        read(scene, mines=MINES)


@pytest.mark.parametrize("start", [6.8, 7, 7.15, 7.5])
def test_a_bar_over_the_board_is_no_wall(start):
    scene = scene_of(family="flat")
    ImageDraw.Draw(scene.picture).rectangle(box(scene, start, -9, 20, 20), "navy")
    view, mines = read(scene)
    assert view[:6].tolist() == VIEW[:6].tolist()
    assert "bottom" in mines.cut


@pytest.mark.parametrize("start", [5.45, 5.55, 5.65])
def test_no_number_comes_from_half_a_digit(start):
    """A bar of the open cells' own colour lies over the lower part of a row."""
    scene = scene_of(family="merged")
    ground = scene.picture.getpixel(tuple(box(scene, 0.5, 0.5, 0, 0)[:2]))
    ImageDraw.Draw(scene.picture).rectangle(box(scene, start, -9, 20, 20), ground)
    view, mines = read(scene)
    assert view[:4].tolist() == VIEW[:4].tolist()
    assert ((view == VIEW[: len(view)]) | (view < 0)).all()
    assert "bottom" in mines.cut


def test_hidden_cells_that_have_lost_their_shade_are_no_blanks():
    scene = scene_of()
    scene.crop(*box(scene, 0, 0, 7.91, 5.95))
    assert read(scene)[0].tolist() == VIEW[:8, :6].tolist()


def test_covered_cells_claim_nothing():
    scene = scene_of(mines=13)
    draw = ImageDraw.Draw(scene.picture)
    for row, col in (2, 2), (5, 0):  # a number beside a blank, and a flag
        draw.polygon(
            [
                *box(scene, row, col, row + 1, col + 0.2),
                *box(scene, row + 0.6, col + 0.9, 0, 0)[:2],
            ],
            "white",
            "black",
        )
    with pytest.warns(UserWarning, match=r"2 covered or unclear cells: \(2, 2\) \(5, 0\)"):
        view, mines = read(scene)
    expected = VIEW.copy()
    expected[2, 2], expected[5, 0] = fs.VOID, fs.HIDDEN
    assert view.tolist() == expected.tolist()
    assert mines == fs.Uncounted()  # since the counter and the flags in sight make only 12


@pytest.mark.parametrize(("cell", "mines"), [((5, 0), 11), ((7, 7), 10)])
def test_no_total_while_a_cover_may_hide_a_flag(cell, mines):
    """With a flag covered, the counter and the flags in sight make the usual total, wrongly."""
    scene, (row, col) = scene_of(mines=mines), cell
    draw = ImageDraw.Draw(scene.picture)
    draw.ellipse(box(scene, row, col, row + 0.9, col + 0.9), "white")
    draw.text(box(scene, row + 0.2, col + 0.1, 0, 0)[:2], "Ok", "black", font_size=14)
    assert read(scene)[1] == fs.Uncounted()


@pytest.mark.parametrize("left", [7.25, 7.35, 7.45])
def test_a_mouse_pointer_is_no_flag(left):
    scene = scene_of(np.where(VIEW == fs.FLAG, fs.HIDDEN, VIEW), mines=14)
    points = 0.85 * scenes.POINTER + box(scene, 7.15, left, 0, 0)[:2]
    ImageDraw.Draw(scene.picture).polygon(points.ravel().tolist(), "white", "black")
    view, mines = read(scene)
    assert fs.FLAG not in view
    assert mines in (14, fs.Uncounted())


def test_a_sliver_of_hidden_cells_beside_a_bar_is_no_frame():
    scene = scene_of(family="merged")
    ground = scene.picture.getpixel(tuple(box(scene, 0.5, 0.5, 0, 0)[:2]))
    ImageDraw.Draw(scene.picture).rectangle(box(scene, 8.22, -9, 20, 20), ground)
    view, mines = read(scene)
    assert view.tolist() == VIEW[:8].tolist()
    assert "bottom" in mines.cut


def test_a_hint_in_the_middle_of_a_cell_leaves_the_usual_total():
    scene = scene_of()
    ImageDraw.Draw(scene.picture).rectangle(box(scene, 7.25, 7.25, 7.72, 7.72), "lime")
    assert read(scene)[1] == MINES


def test_a_hint_on_a_hidden_cell_is_no_flag():
    scene = scene_of(mines=12)
    draw = ImageDraw.Draw(scene.picture)
    draw.rectangle(box(scene, 7.1, 7.1, 7.9, 7.9), "orange")
    draw.rectangle(box(scene, 7.28, 7.28, 7.72, 7.72), "lime")
    view, mines = read(scene)
    assert view.tolist() == VIEW.tolist()
    assert mines in (12, fs.Uncounted())


def button(scene, row, col, ground):
    """Lay a button two cells wide over the board, with an icon on its left."""
    draw = ImageDraw.Draw(scene.picture)
    draw.rectangle(box(scene, row - 0.1, col, row + 1.1, col + 2.1), ground)
    draw.ellipse(box(scene, row, col, row + 0.7, col + 0.7), "orange")
    draw.text(box(scene, row + 0.3, col + 0.2, 0, 0)[:2], "Ok", "blue", font_size=16)


def test_a_button_of_the_colour_of_blanks_is_not_read_as_one():
    scene = scene_of(mines=12)
    button(scene, 3, 4, scene.picture.getpixel(box(scene, 0.5, 0.5, 0, 0)[:2]))
    view, _ = read(scene)
    assert VIEW[3, 5] == 1
    assert view[3, 5] in (fs.HIDDEN, fs.VOID)
    assert ((view == VIEW) | (view < 0)).all()


def test_a_flag_on_a_button_leaves_the_opening_round_it():
    scene = scene_of(np.pad(VIEW[:4, ::-1], [(0, 0), (8, 5)], "edge"))
    scene.crop(0, 0, *box(scene, 0, 0, 4, 23)[2:])
    flag = scene.picture.crop(box(scene, 1, 13, 2, 14))
    button(scene, 1, 18, "white")
    scene.picture.paste(flag, box(scene, 1, 19, 0, 0)[:2])
    view, _ = read(scene)
    assert view[1, 19] != fs.FLAG
    assert view[:3, 15].tolist() == [0, 0, 0]


def test_the_line_of_a_frame_is_no_digit():
    scene = scene_of()
    ImageDraw.Draw(scene.picture).rectangle(box(scene, -1, 9.4, 10, 9.55), "black")
    view, _ = read(scene)
    assert view.tolist() == VIEW.tolist()


def test_digits_that_lie_a_pixel_aside():
    scene = scene_of(family="chequered")
    ground = scene.picture.getpixel(box(scene, 2.5, 1.5, 0, 0)[:2])
    place = box(scene, 2.12, 3.12, 2.88, 3.88)
    digit = scene.picture.crop(place)
    ImageDraw.Draw(scene.picture).rectangle(place, ground)
    scene.picture.paste(digit, (place[0] + 1, place[1] + 1))
    assert read(scene)[0].tolist() == VIEW.tolist()


def test_an_unclear_number_is_named_only_where_the_rules_prove_it():
    scene = scene_of()
    board, cells = search.best_board(scene.picture)
    for cell in (2, 4), (6, 3):  # only the first has no neighbour in doubt
        cells.chances[cell] = 0
        cells.chances[cell][[1, 4, glyphs.OTHER]] = 0.2, 0.3, 0.5
    found = reading._read(scene.picture, board, cells, ())
    assert (found.view[2, 4], found.view[6, 3]) == (1, fs.VOID)
    assert np.argwhere(found.unread).tolist() == [[6, 3]]


def test_a_stroke_beside_the_place_of_a_flag_leaves_the_total():
    scene = scene_of()
    ImageDraw.Draw(scene.picture).line(box(scene, 7.1, 7.7, 7.9, 7.8), "blue", 3)
    assert read(scene)[1] == MINES


def test_no_total_if_flags_are_too_faint_to_name():
    scene = scene_of(np.where(VIEW == fs.FLAG, fs.HIDDEN, VIEW), mines=9)
    for row, col in np.argwhere(VIEW == fs.FLAG):
        ghost = box(scene, row + 0.35, col + 0.3, row + 0.65, col + 0.7)
        ImageDraw.Draw(scene.picture).ellipse(ghost, (230, 230, 230))
    assert read(scene)[1] == fs.Uncounted()


@pytest.mark.parametrize(
    ("part", "mines"),
    [(np.s_[:, :6], 8), (np.s_[:8], 40)],
    ids=["numbers with too little room", "a counter with too many mines"],
)
def test_a_board_that_has_scrolled_to_between_two_cells(part, mines):
    view, found = read(scene_of(VIEW[part], mines=mines))
    assert (view.tolist(), found) == (VIEW[part].tolist(), fs.Uncounted(cut=EDGES))


def test_too_many_cells_are_refused_from_a_sample(monkeypatch):
    scene, sizes, cut_out = scene_of(pitch=12), [], search.cut_out
    board = np.asarray(scene.picture.crop(box(scene, 0, 0, 9, 9)))
    monkeypatch.setattr(search, "cut_out", lambda *it: sizes.append(it[1]) or cut_out(*it))
    with pytest.raises(ValueError, match="more than 32,768 cells"):
        read_picture(Image.fromarray(np.tile(board, (21, 21, 1))))
    assert sum(rows.cells * cols.cells for rows, cols in sizes) < 2000


def test_a_board_that_breaks_the_rules_is_refused_with_the_place():
    shown = VIEW.copy()
    shown[2, 2] = 3
    with pytest.raises(ValueError, match=r"9 rows of 9 cells .* breaks the rules.*\([12], [23]\)"):
        read(scene_of(shown))


def grid_of(digits, chequered=False):
    picture = Image.new("RGB", (300, 300), "white")
    draw = ImageDraw.Draw(picture)
    for (row, col), digit in np.ndenumerate(digits):
        x, y = 15 + 30 * col, 15 + 30 * row
        draw.rectangle(
            [x, y, x + 30, y + 30], "tan" if chequered and (row + col) % 2 else None, "grey"
        )
        draw.text((x + 15, y + 15), str(digit or ""), "black", anchor="mm", font_size=22)
    return picture


@pytest.mark.parametrize(
    "make",
    [
        lambda rng: Image.new("RGB", (1, 1)),
        lambda rng: Image.new("RGB", (300, 200), "grey"),
        lambda rng: Image.fromarray(rng.integers(256, size=(200, 200, 3), dtype=np.uint8)),
        lambda rng: scenes.desktop(rng, (500, 400)),
        lambda rng: grid_of(np.zeros((8, 8), int), chequered=True),
        lambda rng: grid_of(np.zeros((9, 9), int)),
        lambda rng: Image.fromarray((np.indices((900, 900)) % 13).all(axis=0)).convert("RGB"),
        lambda rng: grid_of(rng.integers(1, 10, (9, 9)) * (rng.random((9, 9)) < 0.4)),
        lambda rng: grid_of(rng.integers(1, 3, (9, 9)) * (rng.random((9, 9)) < 0.1)),
    ],
    ids=[
        "pixel",
        "flat",
        "noise",
        "text",
        "chessboard",
        "squared paper",
        "graph paper",
        "sudoku",
        "table",
    ],
)
def test_a_picture_with_no_board_is_refused(make):
    with pytest.raises(ValueError, match="the picture"):
        read_picture(make(np.random.default_rng(1)))


@pytest.mark.parametrize("number", [0, 123, 456, 789, 111, -7])
def test_the_counter(number):
    scene = scene_of(mines=number + 3, pitch=19.5)
    board = Lattice(Axis(scene.top, scene.pitch, 9), Axis(scene.left, scene.pitch, 9))
    assert read_counter(scene.picture, board) == number


@pytest.mark.parametrize("stride", [1, 2])
def test_a_convolution_against_plain_loops(stride):
    rng = np.random.default_rng(1)
    x, weights = rng.random((1, 6, 6, 2), np.float32), rng.random((3, 3, 2, 4), np.float32)
    expected = np.zeros((6 // stride, 6 // stride, 4))
    for row, col, down, across in np.ndindex(6 // stride, 6 // stride, 3, 3):
        at = stride * row + down - 1, stride * col + across - 1
        if 0 <= min(at) <= max(at) < 6:
            expected[row, col] += x[0][at] @ weights[down, across]
    np.testing.assert_allclose(glyphs._convolved(x, weights, stride)[0], expected, rtol=1e-5)


@pytest.mark.parametrize(
    ("name", "shape", "mines", "row", "cells"),  # the rows are model-labelled
    [
        ("arbiter.png", (16, 30), 99, 6, "#############2.12223#2#2######"),
        ("web-classic.png", (16, 30), 99, 7, "#########21221......1111FF3221"),
        ("jsminesweeper-1.jpg", (16, 30), 99, 0, ".1F1...1F2F211..1111F1..1F2121"),
        ("google.png", (20, 24), fs.Uncounted(cut=EDGES), 7, ".1FFF632F11#############"),
        ("jsminesweeper-2.jpg", (16, 30), fs.Uncounted(), 0, "..111....12F1.2F2.1F11F2F22F1."),
    ],
)
def test_other_programs(shared_data, name, shape, mines, row, cells):
    view, found = fs.formats.read_position(shared_data(f"pictures/{name}"))
    assert (view.shape, found) == (shape, mines)
    assert "".join(".12345678/X*F#"[it] for it in view[row]) == cells
