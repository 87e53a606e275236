"""Games without luck: what each rule makes of a move, against a list of all the layouts."""

import collections
import pickle

import numpy as np
import pytest
import reference
from reference import around, fitting_layouts, layout_of, view_of

import fastsweep as fs

RULES = ["forgiven", "strict"]


def allowed_layouts(layout, view, cells, rule):
    """The layouts that the game may have, once a move has opened these cells."""
    layouts = fitting_layouts(view, layout.sum())
    hits = layouts[(slice(None), *zip(*cells, strict=True))].any(axis=1)
    has_safe = (~layouts.any(axis=0) & (view < 0)).any()
    loses = was_hit = any(layout[cell] for cell in cells)
    if hits.any() and not hits.all():
        loses = has_safe and (rule == "strict" or was_hit)
    return layout[None] if loses == was_hit else layouts[hits == loses]


def random_move(rng, game):
    """Mostly a reveal. Otherwise a chord, after flags that are as likely wrong as right."""
    view = game.view
    hidden = list(map(tuple, np.argwhere(view == fs.HIDDEN).tolist()))
    for centre in map(tuple, rng.permutation(np.argwhere(view > 0))[: rng.integers(3)].tolist()):
        near = [it for it in around(centre, *view.shape) if view[it] < 0]
        flags = set(map(tuple, rng.permutation(near)[: view[centre]].tolist()))
        if len(near) > len(flags):
            for cell in near:
                if (cell in flags) != (view[cell] == fs.FLAG):
                    game.flag(cell)
            return game.chord, centre, [it for it in near if it not in flags]
    if not hidden:
        game.flag(cell := tuple(np.argwhere(view == fs.FLAG)[0]))
        return game.reveal, cell, [cell]
    cell = hidden[rng.integers(len(hidden))]
    return game.reveal, cell, [cell]


@pytest.mark.parametrize("rule", RULES)
def test_every_move_keeps_the_rule(rng, rule):
    seen = collections.Counter()
    for seed in range(250):
        rows, cols = rng.integers(1, 4), rng.integers(3, 6)
        game = fs.Game((rows, cols, rng.integers(1, rows * cols // 2 + 1)), guesses=rule, seed=seed)
        game.reveal((0, 0))
        for _ in range(12):
            if game.status != "playing" or rng.random() < 0.1:
                game.undo()
            move, cell, opened = random_move(rng, game)
            layout, view = game.layout, game.view
            move(cell)
            after = game.layout
            assert (allowed_layouts(layout, view, opened, rule) == after).all(axis=(1, 2)).any()
            plain = fs.Game.from_layout(after, view)
            getattr(plain, move.__name__)(cell)
            assert (str(game), game.status) == (str(plain), plain.status)
            seen[move.__name__, game.status == "lost"] += (layout != after).any()
    spared, punished = ([seen[kind, lost] for kind in ("reveal", "chord")] for lost in (0, 1))
    assert min(spared) > 10 and (min(punished) > 10 if rule == "strict" else not any(punished))


@pytest.mark.parametrize(
    ("rule", "layout", "view", "kind", "cell"),
    [
        ("forgiven", ["..*.", "*...", "...*"], ["#2##", "####", "####"], "reveal", (0, 2)),
        ("forgiven", ["..*.", "*...", "...*"], ["F2##", "F###", "####"], "chord", (0, 1)),
        ("strict", ["..*..", ".....", "..*.*"], [".1###", "#####", "#####"], "reveal", (2, 3)),
        ("strict", ["...*.", "..*..", "....*"], [".##F#", "##F3#", "####F"], "chord", (1, 3)),
    ],
)
def test_each_layout_that_fits_the_outcome_is_as_likely(rule, layout, view, kind, cell):
    layout, view = layout_of(*layout), view_of(*view)
    near = [it for it in around(cell, *view.shape) if view[it] == fs.HIDDEN]
    allowed = allowed_layouts(layout, view, near if kind == "chord" else [cell], rule)
    drawn, each = collections.Counter(), 100
    for seed in range(each * len(allowed)):
        game = fs.Game.from_layout(layout, view, guesses=rule, seed=seed)
        getattr(game, kind)(cell)
        drawn[game.layout.tobytes()] += 1
    assert len(allowed) > 3 and set(drawn) == {it.tobytes() for it in allowed}
    chi_squared = sum((count - each) ** 2 / each for count in drawn.values())
    assert chi_squared < len(allowed) + 4 * (2 * len(allowed)) ** 0.5


def click(rule, layout, view, cell):
    game = fs.Game.from_layout(layout_of(layout), view_of(view), guesses=rule)
    game.reveal(cell)
    return str(game).replace(" ", "")


def test_the_rules_in_pictures():
    assert click("chance", "*..", "#1#", (0, 0)) == "X1#"
    for rule in RULES:
        assert click(rule, "*..", "#1#", (0, 0)) == ".1#"
        assert click(rule, "*.", "##", (0, 0)) == "1#"
        assert click(rule, ".*.*.", "1####", (0, 1))[:2] == "1X"  # a certain mine
    # The total makes the last cell safe, so a guess is needless, even if that cell has a flag.
    for view in ("#1##", "#1#F"):
        assert click("forgiven", "*...", view, (0, 0))[:3] == "X1#"
        assert click("forgiven", "*...", view, (0, 2))[:3] == "#1."
        assert click("strict", "*...", view, (0, 2))[:3] == "#1X"


def play_by_logic(rng, batch):
    """Open a safe cell where there is one, and else any that is not certainly a mine."""
    mines, won = batch.level.mines, np.zeros(batch.size, bool)
    while not won.all():
        risks = fs.mine_probabilities(batch.views[~won], mines).reshape((~won).sum(), -1)
        ranks = np.where(risks < 1, (risks > 0) + rng.random(risks.shape), 2)
        actions = np.zeros(batch.size, int)
        actions[~won] = ranks.argmin(axis=1)
        _, won, lost = batch.step(actions)
        assert not lost.any()
        yield actions


@pytest.mark.parametrize("rule", RULES)
@pytest.mark.parametrize(
    ("level", "size", "first_click"),
    [((5, 6, 10), 3000, "any"), ("beginner", 300, "windows"), ("expert", 12, "safe")],
)
def test_logic_wins_every_game(rng, rule, level, size, first_click):
    settings = {"first_click": first_click, "guesses": rule, "seed": 5}
    batch = fs.Batch(level, size, **settings, threads=2)
    actions = np.array(list(play_by_logic(rng, batch)))
    for index in range(0, size, size // 12):
        game = fs.Game(level, **settings, index=index)
        for action in actions[:, index]:
            if game.status == "playing":
                game.reveal(divmod(action, game.level.cols))
        assert game.status == "won" and np.array_equal(game.layout, batch.layouts[index])


@pytest.mark.parametrize("rule", RULES)
def test_the_player_wins_a_board_that_is_counted_in_wide_weights(rule):
    game = fs.Game((30, 40, 270), guesses=rule, seed=0)
    while game.status == "playing":
        game.reveal(fs.best_move(game.view, 270, player="safest"))
    assert game.status == "won" and game.layout.sum() == 270


def too_hard():
    """A layout and a view of it, in which neither the quick rules nor a count find a safe cell."""
    layout = np.random.default_rng(6).random((21, 21)) < 0.45
    layout[1::2, 1::2] = False
    view = np.full(layout.shape, fs.HIDDEN, np.int8)
    view[1::2, 1::2] = np.array(reference.counts(layout))[1::2, 1::2]
    return layout, view


def test_a_move_past_the_budget_is_refused_even_if_it_would_be_lucky():
    layout, view = too_hard()
    game = fs.Game.from_layout(layout, view, guesses="forgiven")
    before = pickle.dumps(game)
    with pytest.raises(fs.BudgetExceeded, match=r"the move is refused, .* too hard to count"):
        game.reveal(np.argwhere(~layout & (view < 0))[0])
    assert pickle.dumps(game) == before


def test_one_game_past_the_budget_refuses_the_step_of_a_batch():
    layout, view = too_hard()
    batch = fs.Batch((21, 21, layout.sum()), 2, guesses="strict", seed=1)
    batch.step([0, 0])  # game 0 shows a 1, so its next click is forgiven
    arrays = batch._state.arrays
    arrays["views"][view.size :], arrays["layouts"][view.size :] = view.ravel(), layout.ravel()
    arrays["safe_left"][1] = (~layout & (view < 0)).sum()
    before, mine = pickle.dumps(batch), np.flatnonzero(batch.layouts[0])[-1]
    with pytest.raises(fs.BudgetExceeded, match=r"^game 1: the move is refused"):
        batch.step([mine, 0])
    assert pickle.dumps(batch) == before
    batch.reset([False, True])
    assert batch.step([mine, 0])[0].all()  # the mine of game 0 moves only now


@pytest.mark.parametrize(
    "make",
    [
        lambda **rule: fs.Game("beginner", **rule),
        lambda **rule: fs.Game.from_layout([[0, 1]], **rule),
        lambda **rule: fs.Batch("beginner", 2, **rule),
    ],
)
@pytest.mark.parametrize("rule", ["Strict", None, 1, ["strict"]])
def test_an_unknown_rule_is_named(make, rule):
    with pytest.raises(ValueError, match="guesses is one of chance, forgiven, strict, not "):
        make(guesses=rule)


def test_a_level_that_the_solver_cannot_take_is_refused_at_once():
    with pytest.raises(ValueError, match=r"the solver takes at most 2\^26 cells"):
        fs.Game((2**13, 2**13 + 1, 5), guesses="forgiven")
