import dataclasses
import io
import json
import pickle

import numpy as np
import pytest
from reference import around, counts, fitting_layouts, layout_of, view_of

import fastsweep as fs
from fastsweep._review.budget import Budget


def kinds(review):
    return [verdict.kind for _, _, verdict in review.verdicts]


def test_random_games_against_all_the_layouts_that_fit(rng):
    """The player flags at random to be able to chord, so many chords have several risky cells."""
    joint = 0
    for _ in range(150):
        layout = rng.permutation(12).reshape(3, 4) < rng.integers(1, 5)
        game, mines = fs.Game.from_layout(layout), layout.sum()
        verdicts, survival = [], 1.0
        while game.status == "playing" and len(game.moves) < 12:
            view, cell = game.view, tuple(rng.integers((3, 4)).tolist())
            kind = "chord" if view[cell] >= 0 else rng.choice(["flag", "reveal"])
            if not len(getattr(game, kind)(cell)) or kind == "flag":
                continue
            cells = around(cell, 3, 4) if kind == "chord" else [cell]
            cells = [it for it in cells if view[it] == fs.HIDDEN]
            verdicts += [(len(game.moves), it, fs.judge(view, mines, it)) for it in cells]
            hits = fitting_layouts(view, mines)[(slice(None), *np.transpose(cells))]
            survival *= 1 - hits.any(axis=1).mean()
            joint += hits.any(axis=0).sum() > 1
        before, review = game.moves, fs.review(game)
        assert review.verdicts == tuple(verdicts) and game.moves == before
        assert review.survival == pytest.approx(survival)
        assert review.measures == fs.measure(layout)
        assert review.solved_bbbv == plain_solved(layout, game.view)
        lost = [it for it in verdicts if game[it[1]] == fs.EXPLODED]
        assert [review.loss] == (lost or [None])
    assert joint >= 10


def plain_solved(layout, view):
    """Click the blanks first, as for 3BV. A click is solved if the blanks that it opens are."""
    game, is_blank, solved = fs.Game.from_layout(layout), np.equal(counts(layout), 0), 0
    for cell in sorted(map(tuple, np.argwhere(~layout)), key=lambda cell: not is_blank[cell]):
        if game[cell] == fs.HIDDEN:
            opened = map(tuple, game.reveal(cell))
            solved += all(view[it] >= 0 for it in opened if is_blank[it] or it == cell)
    return solved


def test_the_risks_of_one_chord_do_not_multiply():
    game = fs.Game.from_layout(layout_of("*.", ".."), view_of("F#", "#1"))
    game.chord((1, 1))
    review = fs.review(game)
    assert [verdict.risk for _, _, verdict in review.verdicts] == pytest.approx([1 / 3, 1 / 3])
    assert review.survival == pytest.approx(1 / 3)


@pytest.mark.parametrize("rule", ["safe", "windows", "opening"])
def test_a_promised_first_click_is_safe(rule):
    game = fs.Game("beginner", first_click=rule, seed=0)
    game.flag((8, 8))
    game.reveal((0, 0))
    review = fs.review(pickle.loads(pickle.dumps(game)))
    assert (review.verdicts, review.survival) == (((2, (0, 0), ("safe", 0, 0)),), 1)


def test_any_other_first_click_is_a_guess():
    dealt = fs.Game("beginner", first_click="any", seed=0)
    dealt.reveal((0, 0))
    laid = fs.Game.from_layout(dealt.layout)
    laid.reveal((0, 0))
    undone = fs.Game("beginner", seed=0)
    undone.reveal((0, 0))
    undone.undo()
    undone.reveal(np.argwhere(undone.layout)[0])
    for game in dealt, laid, undone:
        assert kinds(fs.review(game)) == ["guess"]
        assert fs.review(game).survival == pytest.approx(71 / 81)


@pytest.mark.parametrize(("col", "kind"), [(0, "safe"), (2, "guess")])
def test_the_first_click_of_a_replay_is_safe_unless_it_lost(col, kind):
    replay = fs.Replay(layout_of("..*.."), "", 0, ((0, "reveal", (0, col)),), 1, 0, 0)
    assert kinds(fs.review(replay)) == [kind]


def test_an_opening_that_a_flag_cuts_is_one_and_unsolved():
    game = fs.Game.from_layout(layout_of(".......*."))
    game.flag((0, 1))
    game.flag((0, 3))
    game.reveal((0, 2))
    game.reveal((0, 8))
    assert repr(fs.review(game)).startswith("<Review: 1 of 2 3BV, survival 0.")


def test_a_review_pickles():
    game = fs.Game.from_layout([[1, 0]])
    game.reveal((0, 0))
    review = pickle.loads(pickle.dumps(fs.review(game)))
    assert review == fs.review(game)
    assert repr(review) == "<Review: 0 of 1 3BV, survival 0.5, lost at move 1>"


def test_refusals():
    with pytest.raises(ValueError, match="no first click"):
        fs.review(fs.Game("beginner"))
    with pytest.raises(TypeError, match="read_replay, not str"):
        fs.review("game.avf")
    with pytest.raises(ValueError, match="budget"):
        fs.review(fs.Game.from_layout([[1, 0]]), budget=0)


def first_click_undone(rule, then):
    game = fs.Game("expert", first_click=rule, seed=1)
    game.reveal((0, 0))
    game.undo()
    game = pickle.loads(pickle.dumps(game.copy()))
    game.reveal(then)
    return game


@pytest.mark.parametrize("rule", ["safe", "windows", "opening"])
@pytest.mark.parametrize(
    ("cell", "kind"), [((0, 0), "safe"), ((0, 1), "guess"), ((8, 10), "guess")]
)
def test_after_undo_only_the_click_that_dealt_is_promised(rule, cell, kind):
    game = first_click_undone(rule, cell)
    for it in game, game.copy(), pickle.loads(pickle.dumps(game)):
        assert kinds(fs.review(it)) == [kind]
        assert fs.review(it).survival == pytest.approx(1 if kind == "safe" else 381 / 480)


def test_a_saved_game_states_the_click_that_dealt_if_it_was_undone():
    first_click_undone("safe", (8, 10)).save(file := io.StringIO())
    document = json.loads(file.getvalue())
    assert document.pop("dealt_for") == [0, 0]
    with pytest.raises(ValueError, match=r'"dealt_for" is \[16, 0\], which is no cell'):
        fs.Game.load(io.StringIO(json.dumps(document | {"dealt_for": [16, 0]})))


@pytest.mark.parametrize(
    ("mode", "kind", "words"),
    [
        ("classic", "safe", None),
        ("upk", "guess", "may have known"),
        ("to be solvable", "safe", "moves mines"),
        ("no guess", "safe", "need no guess"),
        ("flag recursive", "safe", "by itself"),
        ("eff boards", "safe", "unknown"),
    ],
)
def test_a_mode_says_what_cannot_be_known(mode, kind, words):
    moves = ((0, "reveal", (0, 0)),)
    review = fs.review(fs.Replay(layout_of("..*.."), "", 0, moves, 1, 0, 0, mode=mode))
    assert kinds(review) == [kind]
    assert review.caveat is None if words is None else words in review.caveat


def test_wasted_clicks_and_unused_flags():
    moves = [
        ("reveal", (0, 1)),
        ("flag", (0, 0)),  # taken off before the chord
        ("flag", (0, 0)),
        ("flag", (0, 0)),
        ("flag", (0, 3)),  # too far from it
        ("chord", (0, 1)),
    ]
    timed = tuple((i, *move) for i, move in enumerate(moves))
    clicks = (*[(*move, True) for move in timed], (7, "reveal", None, False))
    review = fs.review(fs.Replay(layout_of("*..*."), "", 7, timed, 2, 4, 1, clicks=clicks))
    assert review.wasted == ((7, "reveal", None),)
    assert review.unused_flags == ((2, (0, 0)), (5, (0, 3)))
    assert len(dataclasses.astuple(review)) == 5
    assert pickle.loads(pickle.dumps(review)).unused_flags == review.unused_flags


def test_a_spent_budget_keeps_the_verdicts_that_it_reached(rng):
    layout = rng.random((9, 13)) < 0.35
    layout[1::2, 1::2] = False
    game = fs.Game.from_layout(layout)
    for cell in np.ndindex(4, 6):
        game.reveal(2 * np.array(cell) + 1)
    whole, part = fs.review(game), fs.review(game, budget=600_000)
    assert not whole.unjudged and 0 < len(part.unjudged) < len(game.moves)
    assert part.verdicts == tuple(it for it in whole.verdicts if it[0] not in part.unjudged)
    assert part.survival > whole.survival and "at most" in repr(part)


def test_hard_counts_stay_within_the_budget_and_leave_room_for_easy_ones():
    budget, tried = Budget(2**30, 480), []

    def count(needed, budget):
        tried.append(budget)
        if needed > budget:
            raise fs.BudgetExceeded
        return needed

    assert budget.run(count, 2**27) == 2**27
    for _ in range(100):
        with pytest.raises(fs.BudgetExceeded):
            budget.run(count, 2**40)
    assert budget.run(count, 1000) == 1000
    assert sum(tried) <= 2**30 and max(tried) == 2**28


@pytest.mark.parametrize(
    ("view", "cell", "chances"),
    [
        ("#1#1#1#", (0, 0), {"chance": 0.5, "forgiven": 1, "strict": 1}),
        ("#1#1#1##", (0, 0), {"chance": 0.5, "forgiven": 0.5, "strict": 0}),  # the last is safe
        ("F1#1#1#", (0, 1), {"chance": 0.5, "forgiven": 1, "strict": 1}),
        ("1###1#F", (0, 1), {"chance": 0, "forgiven": 0, "strict": 0}),
    ],
)
def test_survival_goes_by_the_rule_and_the_verdicts_by_the_view(view, cell, chances):
    view, verdicts = view_of(view), set()
    for rule, chance in chances.items():
        game = fs.Game.from_layout(fitting_layouts(view, 2)[0], view, guesses=rule)
        (game.chord if view[cell] > 0 else game.reveal)(cell)
        review = fs.review(game)
        assert review.survival == chance and (review.loss is None) == (game.status != "lost")
        verdicts.add(review.verdicts)
    assert len(verdicts) == 1


@pytest.mark.parametrize("rule", ["forgiven", "strict"])
def test_a_game_without_luck_is_reviewed_alike_as_a_replay(rule):
    game = fs.Game((6, 8, 16), guesses=rule, seed=0)
    while game.status == "playing":
        game.reveal(fs.best_move(game.view, 16))
    review = fs.review(game)
    assert review.survival == 1 and "guess" in kinds(review)
    assert not np.array_equal(game.layout, fs.deal((6, 8, 16), game.moves[0][1], seed=0))
    fs.formats.write_replay(file := io.BytesIO(), game)
    replay = fs.formats.read_replay(io.BytesIO(file.getvalue()))
    assert (replay.mode, replay.game().guesses, fs.review(replay).caveat) == (rule, rule, None)
    assert fs.review(replay) == review
