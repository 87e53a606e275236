import itertools

import numpy as np
import pytest
from perfect import perfect_play
from reference import fitting_layouts, random_position, stack_counts, view_of

import fastsweep as fs
from fastsweep._player import kernel
from fastsweep._player.kernel import FEATURE_NAMES
from fastsweep._player.tuning import PLAYERS, WEIGHTS


def test_the_endgame_is_perfect(rng):
    searched = 0
    while searched < 400:
        view, mines = random_position(rng, 9)
        risks = fs.mine_probabilities(view, mines)
        if not (risks < 1).any():
            continue
        advice = fs.advise(view, mines)
        assert advice.safety == pytest.approx(1 - risks[advice.cell])
        if (risks == 0).any():
            assert advice[1:] == (1, None, "certainly safe")
            continue
        searched += 1
        chances = perfect_play(view, mines)
        assert advice.win_chance == pytest.approx(chances.max())
        assert chances[advice.cell] == pytest.approx(chances.max())


def guesses(rng, count, most_hidden=10):
    """Random positions in which nothing is safe, each with its layouts."""
    while count:
        view, mines = random_position(rng, most_hidden)
        layouts = fitting_layouts(view, mines)
        if len(layouts) > 1 and layouts[:, view < 0].any(axis=0).all():
            count -= 1
            yield view, mines, layouts


def test_a_sealed_region_is_played_perfectly(rng):
    """Two positions with a wall of mines between them, too many layouts to search as a whole."""
    regions = 0
    halves = list(guesses(rng, 400, 5))
    for (left, _, ours), (right, _, theirs) in itertools.pairwise(halves):
        rows = max(len(left), len(right))
        view = np.full((rows, left.shape[1] + 1 + right.shape[1]), fs.MINE, np.int8)
        layout = np.ones(view.shape, bool)
        for place, half, layouts in [
            (np.s_[: len(left), : left.shape[1]], left, ours),
            (np.s_[: len(right), left.shape[1] + 1 :], right, theirs),
        ]:
            view[place], layout[place] = half, layouts[0]
        view[view >= 0] = fs.neighbour_counts(layout)[view >= 0]
        mines = int(layout.sum())
        tuning = PLAYERS["best"]._replace(
            endgame_layouts=max(len(ours), len(theirs)), takes_forced=False
        )
        cell, _, _, reason = kernel.choose(view.clip(fs.FLAG), mines, True, tuning)
        if "region" in reason:
            regions += 1
            chances = perfect_play(view, mines)
            assert chances[cell] == pytest.approx(chances.max())
    assert regions > 30


def test_a_forced_move_is_safe_wherever_no_twin_layout_hides_it(rng):
    forced = 0
    tuning = PLAYERS["best"]._replace(endgame_layouts=0, takes_forced=False)
    for view, mines, layouts in guesses(rng, 300):
        cell, _, _, reason = kernel.choose(view, mines, False, tuning)
        if reason == "a forced guess":
            forced += 1
            counts = stack_counts(layouts)
            for layout, numbers in zip(layouts, counts, strict=True):
                alike = ((counts == numbers) | layouts | layout).all(axis=(1, 2))
                assert not layouts[alike][:, cell[0], cell[1]].all()
    assert forced > 30


def outcomes(layouts, cell):
    """For each number that a cell may show: its chance, and the risks that follow."""
    safe = layouts[~layouts[:, cell[0], cell[1]]]
    shown = stack_counts(safe)[:, cell[0], cell[1]]
    return [((shown == n).mean(), safe[shown == n].mean(axis=0)) for n in set(shown)]


@pytest.mark.parametrize(
    ("feature", "measure"),
    [
        ("information", lambda chance, risks, known: 1 - chance),
        ("found_mines", lambda chance, risks, known: min((risks == 1).sum() - known, 4) / 4),
        ("doubt", lambda chance, risks, known: (risks * (1 - risks)).sum()),
    ],
)
def test_the_look_ahead_measures_what_brute_force_does(rng, feature, measure):
    """With all the weight on one feature, the move is the live cell that has most of it."""
    weights = {name: 1e6 * (name == feature) for name in FEATURE_NAMES}
    tuning = PLAYERS["safest"]._replace(breadth=32, margin=9, rounds=(), weights=weights)
    compared = 0
    for view, mines, layouts in guesses(rng, 600 if feature == "found_mines" else 150):
        risks = layouts.mean(axis=0)
        cell, _, _, reason = kernel.choose(view, mines, False, tuning)
        if "looking ahead" not in reason or not (view >= 0).any():
            continue
        known, values = (risks == 1).sum(), {}
        for other in map(tuple, np.argwhere((risks > 0) & (risks < risks[view < 0].min() + 0.149))):
            found = outcomes(layouts, other)
            on_a_number = fs.neighbour_counts(view >= 0)[other]
            if len(found) > 1 and (on_a_number or other == cell):
                values[other] = sum(
                    chance * measure(chance, after, known) for chance, after in found
                )
        if cell in values and (feature != "found_mines" or all_on_a_number(view)):
            compared += 1
            assert values[cell] == pytest.approx(max(values.values()), abs=1e-5)
    assert compared > 20


def all_on_a_number(view):
    return fs.neighbour_counts(view >= 0)[view < 0].all()


def test_no_weight_is_left_without_its_feature():
    assert sorted(WEIGHTS) == sorted(FEATURE_NAMES)


def test_a_safe_cell_with_a_flag_on_it_comes_last():
    assert fs.best_move(view_of("F.#", "...", "11.", "#1."), 1) == (0, 2)
    assert fs.best_move(view_of("F..", "...", "11.", "#1."), 1) == (0, 0)


def test_no_count_is_made_where_a_quick_rule_shows_a_safe_cell():
    """Only a count would find that no layout has so many mines."""
    view = view_of(".##1#")
    assert fs.best_move(view, 2) == (0, 1)
    with pytest.raises(fs.ImpossiblePosition):
        fs.mine_probabilities(view, 2)


def test_a_forced_guess_is_taken_at_once():
    view = np.full((16, 30), fs.HIDDEN, np.int8)
    view[:3, :3] = view_of("##F", "36F", "FFF")
    advice = fs.advise(view, 99, trust_flags=True)
    assert advice.cell in [(0, 0), (0, 1)]
    assert advice[1:] == (0.5, None, "a forced guess")


def test_an_untouched_expert_board_starts_in_a_corner():
    assert fs.best_move(np.full((16, 30), fs.HIDDEN), 99) == (0, 0)


def test_a_position_too_hard_to_count_still_gets_a_move(rng):
    layout = rng.random((81, 81)) < 0.5
    layout[1::2, 1::2] = False
    view = np.full(layout.shape, fs.HIDDEN, np.int8)
    view[1::2, 1::2] = fs.neighbour_counts(layout)[1::2, 1::2].clip(2, 6)
    advice = fs.advise(view, layout.sum())
    assert view[advice.cell] == fs.HIDDEN
    assert advice.safety == 0.75 and "estimate" in advice.reason


def test_a_large_board(rng):
    game = fs.Game((60, 60, 700), first_click="opening", seed=3)
    game.reveal((30, 30))
    for cell in rng.choice(np.argwhere(~game.layout), 20):
        game.reveal(cell)
    while (safe := np.argwhere(fs.analyse(game.view, 700).safe)).size:
        for cell in safe:
            game.reveal(cell)
    risks = fs.mine_probabilities(game.view, 700)
    advice = fs.advise(game.view, 700)
    assert advice.safety == pytest.approx(1 - risks[advice.cell])
    assert advice.reason == "a forced guess" or risks[advice.cell] < 0.51


@pytest.mark.parametrize(
    ("picture", "mines", "error", "message"),
    [
        ("X1#", 1, ValueError, "lost"),
        ("#1.", 1, ValueError, "won"),
        ("#3#", 2, fs.ImpossiblePosition, r"\(0, 1\)"),
        ("#1#", 2, fs.ImpossiblePosition, "mine count"),
        (".##", 2, fs.ImpossiblePosition, "mine count"),
        (".#1", 1, fs.ImpossiblePosition, r"number at"),
    ],
)
def test_no_move_is_an_error(picture, mines, error, message):
    with pytest.raises(error, match=message):
        fs.best_move(view_of(picture), mines)


@pytest.mark.parametrize("player", PLAYERS)
def test_each_player_advises_the_moves_that_it_plays(player):
    def advised(view, mines):
        advice = fs.advise(view, mines, player=player)
        assert advice.cell == fs.best_move(view, mines, player=player)
        assert advice.cell == (*fs.best_move(view[None], mines, player=player)[0],)
        assert advice.safety == pytest.approx(1 - fs.judge(view, mines, advice.cell).risk)
        return advice.cell

    ours = fs.simulate((7, 7, 12), 20, player=advised, guesses_only=True, seed=0, keep=True)
    theirs = fs.simulate((7, 7, 12), 20, player=player, seed=0, keep=True)
    assert ours.won.tolist() == theirs.won.tolist()


@pytest.mark.parametrize("function", [fs.advise, fs.best_move])
@pytest.mark.parametrize("player", ["Best", ["best"], None, fs.best_move])
def test_an_unknown_player_is_told_the_names(function, player):
    with pytest.raises(ValueError, match=r"player is .*'safest'"):
        function(view_of("#1##"), 1, player=player)
