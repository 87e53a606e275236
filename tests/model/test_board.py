import numpy as np
import pytest
from reference import layout_of

import fastsweep as fs
from fastsweep._model.kernel import checked_view

ROWS = ["MEBX", "1234", "5678"]
LISTS = [list(row) for row in ROWS]
CONVERTERS = [fs.to_array, fs.to_lists, fs.to_layout, fs.to_view]


def each_kind(rows):
    lists = [list(row) for row in rows]
    letters = np.array(lists)
    return [
        rows,
        lists,
        tuple(map(tuple, lists)),
        list(letters),
        np.array(rows),
        letters,
        np.asfortranarray(letters),
        letters.astype(letters.dtype.newbyteorder()),
        letters.astype("U3"),
        letters.astype(object),
    ]


def each_kind_of_bytes(rows):
    letters = np.array([list(row) for row in rows], "S1")
    codes = letters.view(np.uint8)
    return [letters, codes, np.asfortranarray(codes), np.broadcast_to(codes, codes.shape)]


@pytest.mark.parametrize("board", each_kind(ROWS) + each_kind_of_bytes(ROWS))
def test_to_array_gives_a_new_board_that_can_be_clicked(board):
    array = fs.to_array(board)
    assert (array.dtype, array.shape, array.tobytes()) == (np.uint8, (3, 4), b"MEBX12345678")
    assert array.flags.c_contiguous
    assert fs.reveal(array, (0, 0)) == 1
    assert fs.to_lists(board) == LISTS


@pytest.mark.parametrize("cols", [1, 15, 33, 100])
def test_random_boards_are_converted_cell_by_cell(rng, cols):
    seen = {"M": -1, "E": -1, "X": -4, "B": 0} | {str(n): n for n in range(1, 9)}
    lists = rng.choice(list(seen), (7, cols)).tolist()
    for board in (lists, ["".join(row) for row in lists], fs.to_array(lists)):
        assert fs.to_lists(board) == lists
        assert fs.to_view(board).tolist() == [[seen[cell] for cell in row] for row in lists]
        assert fs.to_layout(board).tolist() == [[cell in "MX" for cell in row] for row in lists]


@pytest.mark.parametrize("convert", CONVERTERS)
def test_every_other_byte_is_refused(convert):
    for code in set(range(256)) - set(b"MEBX12345678"):
        board = np.full((1, 100), ord("E"), np.uint8)
        board[0, code % 100] = code
        for kind in (board, [list(board.tobytes().decode("latin-1"))]):
            with pytest.raises(ValueError, match=rf"cell \(0, {code % 100}\)"):
                convert(kind)


def test_to_lists_gives_new_lists():
    rows = fs.to_lists([["E", "E"]] * 2)
    assert fs.updateBoard(rows, (0, 0)) == [["B", "B"], ["B", "B"]]


def test_to_layout_finds_hidden_and_exploded_mines():
    layout = fs.to_layout(["MEBX1"])
    assert (layout.dtype, layout.tolist()) == (bool, [[True, False, False, True, False]])


def test_to_view_hides_the_mines():
    view = fs.to_view(ROWS)
    assert view.dtype == np.int8
    assert view.tolist() == [[fs.HIDDEN, fs.HIDDEN, 0, fs.EXPLODED], [1, 2, 3, 4], [5, 6, 7, 8]]
    assert (fs.HIDDEN, fs.FLAG, fs.MINE, fs.EXPLODED) == (-1, -2, -3, -4)


@pytest.mark.parametrize(
    "layout",
    [
        layout_of("*..", ".*."),
        layout_of("*.", ".*", "..").T,
        [[1, 0, 0], [0, 1, 0]],
        np.array([[2, 0, 0], [0, 255, 0]], np.uint8).view(bool),
    ],
)
def test_to_board(layout):
    board = fs.to_board(layout)
    assert (board.dtype, board.shape, board.tobytes()) == (np.uint8, (2, 3), b"MEEEME")
    assert board.flags.c_contiguous


@pytest.mark.parametrize("convert", CONVERTERS)
@pytest.mark.parametrize("letter", "F09e ")
def test_a_cell_outside_the_alphabet_is_named(convert, letter):
    rows = ["EEE", f"EE{letter}"]
    for board in each_kind(rows) + each_kind_of_bytes(rows):
        with pytest.raises(ValueError, match=rf"cell \(1, 2\) is b?'{letter}'; a board holds"):
            convert(board)


@pytest.mark.parametrize("letter", ["\u014d", "💣", "\ud800"])  # the first ends in the byte of M
def test_a_letter_outside_ascii_is_named(letter):
    for board in each_kind(["EE", f"E{letter}"]):
        with pytest.raises(ValueError, match=r"cell \(1, 1\)"):
            fs.to_array(board)


@pytest.mark.parametrize("row", [["E", 1], ["E", None], ["E", "EE"], ["E", ""], ["E", ["E"]]])
def test_a_cell_that_is_not_one_letter_is_named(row):
    with pytest.raises(ValueError, match=r"cell \(0, 1\)"):
        fs.to_array([row])


@pytest.mark.parametrize(
    ("board", "error", "message"),
    [
        ([["EE", ""]], ValueError, r"cell \(0, 0\) is 'EE'"),
        (["EE", "E"], ValueError, "row 1 has 1 cell and row 0 has 2"),
        ([], ValueError, "empty"),
        ([[]], ValueError, "empty"),
        (np.empty((0, 2), np.uint8), ValueError, r"shape \(0, 2\)"),
        (np.full((1, 1, 1), "E"), ValueError, r"shape \(1, 1, 1\)"),
        (np.zeros((2, 2), np.uint8), ValueError, r"cell \(0, 0\) is 0"),
        (np.zeros((2, 2), bool), TypeError, "to_board converts a layout"),
        ("EEM", TypeError, "not str"),
        (["EE", None], TypeError, "row 1 must be a list or a string"),
    ],
)
def test_something_that_is_no_board(board, error, message):
    with pytest.raises(error, match=message):
        fs.to_array(board)


@pytest.mark.parametrize(
    ("layout", "error", "message"),
    [
        ([[0, 2]], ValueError, r"cell \(0, 1\) is 2"),
        ([[0, 1], [0]], ValueError, "ragged: row 1 has 1 cell"),
        ([[]], ValueError, "one layout with rows and columns"),
        (np.zeros((2, 2, 2), bool), ValueError, "one layout with rows and columns"),
        (["EM"], TypeError, "to_layout converts a board"),
    ],
)
def test_something_that_is_no_layout(layout, error, message):
    with pytest.raises(error, match=message):
        fs.to_board(layout)


def test_a_view_is_checked_before_it_is_narrowed_to_int8():
    assert checked_view([[-4, 8]]).tobytes() == b"\xfc\x08"
    for value in (-6, 9, 256):
        with pytest.raises(ValueError, match=rf"cell \(0, 1\) is {value}"):
            checked_view([[0, value]])


def test_a_game_in_place_of_its_view_and_an_undealt_layout_are_named():
    game = fs.Game("beginner")
    with pytest.raises(TypeError, match=r"a view is an array .* not Game"):
        fs.mine_probabilities(game, 10)
    with pytest.raises(TypeError, match=r"a layout is an array .* not NoneType"):
        fs.bbbv(game.layout)
