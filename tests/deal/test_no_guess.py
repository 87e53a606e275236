"""`is_solvable`, and the boards that are dealt to pass it."""

import _thread
import threading
from collections import Counter

import numpy as np
import pytest
from reference import fitting_layouts, layout_of, stack_counts
from scipy import stats

import fastsweep as fs


def every_layout(rows, cols, mines):
    return fitting_layouts(np.full((rows, cols), fs.HIDDEN), mines)


def solvable_by_brute_force(layouts, numbers, true, click):
    """Open each cell that is safe in all the layouts that still fit, until there is none."""
    fits, opened = np.ones(len(layouts), bool), np.zeros_like(layouts[0])
    safe = opened.copy()
    safe[click] = not layouts[true][click]
    while (new := safe & ~opened).any():
        opened |= new
        fits &= (~layouts[:, new] & (numbers[:, new] == numbers[true][new])).all(axis=1)
        safe = ~layouts[fits].any(axis=0)
    return bool((opened | layouts[true]).all())


def test_is_solvable_matches_brute_force(rng):
    answers = Counter()
    levels = [
        (1, 1, 0),
        (1, 9, 2),
        (2, 2, 3),
        (2, 7, 3),
        (3, 3, 5),
        (4, 4, 4),
        (4, 5, 4),
        (6, 5, 3),
    ]
    for level in levels:
        layouts = every_layout(*level)
        numbers = stack_counts(layouts)
        for true in rng.integers(len(layouts), size=150):
            blanks = np.argwhere(numbers[true] == 0)
            click = tuple(rng.choice(blanks) if len(blanks) else rng.integers(level[:2]))
            answer = fs.is_solvable(layouts[true], click)
            assert answer is solvable_by_brute_force(layouts, numbers, true, click)
            answers[answer] += 1
    assert min(answers[True], answers[False]) > 300


@pytest.mark.parametrize(
    ("picture", "solvable"),
    [("..*..", True), ("..**", True), ("..*.*", False), ("*..", False), ("..* ...", False)],
)
def test_the_mine_count_is_part_of_logic(picture, solvable):
    assert fs.is_solvable(layout_of(*picture.split()), (0, 0)) is solvable


def test_tathams_boards_are_solvable(shared_data):
    games = fs.formats.read_layouts(shared_data("tatham-game-ids.txt"))
    assert [fs.is_solvable(layout, click) for layout, click in games] == [True] * 19


def test_every_solvable_board_is_equally_likely():
    layouts = every_layout(4, 5, 4)
    layouts = layouts[~layouts[:, :2, :3].any(axis=(1, 2))]
    numbers = stack_counts(layouts)
    solvable = {
        layout.tobytes()
        for true, layout in enumerate(layouts)
        if solvable_by_brute_force(layouts, numbers, true, (0, 1))
    }
    dealt = fs.deal((4, 5, 4), (0, 1), no_guess=True, seed=0, count=30 * len(solvable))
    tally = Counter(layout.tobytes() for layout in dealt)
    assert set(tally) == solvable and 100 < len(solvable) < len(layouts)
    assert 0.001 < stats.chisquare(list(tally.values())).pvalue < 0.999


def test_repaired_boards_are_solvable_by_brute_force():
    for level in [(4, 4, 5), (3, 5, 7), (2, 7, 4), (4, 4, 10)]:
        layouts = every_layout(*level)
        numbers, places = stack_counts(layouts), {x.tobytes(): i for i, x in enumerate(layouts)}
        for layout in fs.deal(level, (0, 0), no_guess=True, seed=0, count=30):
            assert solvable_by_brute_force(layouts, numbers, places[layout.tobytes()], (0, 0))


@pytest.mark.parametrize(
    "level",
    [
        (9, 9, 10),
        (16, 16, 40),
        (16, 30, 99),
        (9, 9, 35),
        (16, 30, 170),
        (16, 30, 240),
        (100, 100, 2000),
    ],
)
@pytest.mark.parametrize("click", [(0, 0), (4, 4)])
def test_a_player_who_never_guesses_wins(level, click):
    layouts = fs.deal(level, click, no_guess=True, seed=0, count=4 if level[0] == 100 else 30)
    assert all(layout.sum() == level[2] and fs.is_solvable(layout, click) for layout in layouts)
    assert not fs.neighbour_counts(layouts)[:, click[0], click[1]].any()
    game = fs.Game(level, no_guess=True, seed=0)
    game.reveal(click)
    while game.status == "playing":
        safe = np.argwhere(fs.mine_probabilities(game.view, level[2]) == 0)
        assert len(safe)
        for cell in safe:
            if game[cell] == fs.HIDDEN:
                game.reveal(cell)
    assert game.status == "won"


def test_with_no_room_for_an_opening_the_click_is_only_safe():
    layout = fs.deal((3, 3, 8), (1, 1), no_guess=True)
    assert layout.tolist() == layout_of("***", "*.*", "***").tolist()
    with pytest.raises(ValueError, match="leaves room for"):
        fs.deal((3, 3, 8), (1, 1), no_guess=True, first_click="opening")


def test_a_level_with_no_solvable_board_fails_and_leaves_the_game_undealt():
    game = fs.Game((2, 2, 1), no_guess=True)
    with pytest.raises(fs.BudgetExceeded, match=r"no 2x2 board .* \(0, 0\), in 100,000 passes"):
        game.reveal((0, 0))
    assert game.layout is None and (game.view == fs.HIDDEN).all()


def test_repair_gives_up_on_a_large_dense_board_and_not_on_a_large_one():
    with pytest.raises(fs.BudgetExceeded, match="within the budget of steps"):
        fs.deal((1, 100_000, 30_000), (0, 0), no_guess=True, seed=0)
    layout = fs.deal((1000, 1000, 200_000), (3, 3), no_guess=True, seed=0)
    assert layout.sum() == 200_000 and fs.is_solvable(layout, (3, 3))


@pytest.mark.parametrize(("level", "count"), [("expert", 300_000), ((1000, 1000, 800_000), 1)])
def test_ctrl_c_stops_a_long_deal(level, count, monkeypatch):
    monkeypatch.setattr("fastsweep._model.stacks.PIECE_CELLS", 2**40)  # so the kernel must notice
    timer = threading.Timer(0.05, _thread.interrupt_main)
    with pytest.raises(KeyboardInterrupt) as caught:
        timer.start()
        fs.deal(level, (0, 0), no_guess=True, seed=0, count=count)
    assert any("dealer" in str(entry.path) for entry in caught.traceback)
