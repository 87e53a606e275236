"""Undo, copies and saved games, where a rule for guesses has moved mines."""

import copy
import io
import json
import pickle

import numpy as np
import pytest

import fastsweep as fs

RULES = ["forgiven", "strict"]


def state(game):
    return str(game), game.layout.tolist(), game.status, game.moves, game.guesses, game.seed


def wild_game(rng, rule, seed):
    """A dense game that clicks on mines wherever that is forgiven, and its state at each move."""
    game, states = fs.Game((5, 6, 11), guesses=rule, seed=seed), []
    game.reveal((2, 2))
    while game.status == "playing":
        states.append(state(game))
        risks = fs.mine_probabilities(game.view, 11)
        is_chosen = (risks == 0) if (risks == 0).any() and rng.random() < 0.9 else risks < 1
        cell = rng.permutation(np.argwhere(is_chosen))[0]
        (game.flag if game[cell] == fs.FLAG or rng.random() < 0.1 else game.reveal)(cell)
    return game, [*states, state(game)]


def saved_and_loaded(game):
    game.save(file := io.StringIO())
    return fs.Game.load(io.StringIO(file.getvalue()))


@pytest.mark.parametrize("rule", RULES)
@pytest.mark.parametrize(
    "twin_of",
    [fs.Game.copy, copy.deepcopy, lambda it: pickle.loads(pickle.dumps(it)), saved_and_loaded],
)
def test_a_twin_undoes_every_move_and_makes_it_again_alike(rng, rule, twin_of):
    layouts = 0
    for seed in range(15):
        game, states = wild_game(rng, rule, seed)
        twin = twin_of(game)
        for expected in states[:0:-1]:
            assert state(twin) == expected
            twin.undo()
        for (kind, cell), expected in zip(game.moves[1:], states[1:], strict=True):
            getattr(twin, kind)(cell)
            assert state(twin) == expected
        assert state(game) == states[-1]
        layouts += len({str(it[1]) for it in states})
    assert layouts > 30


@pytest.mark.parametrize("rule", RULES)
def test_neither_flags_nor_other_trials_nor_a_chord_give_a_second_draw(rule):
    layout = [[1, 0, 0, 0, 0, 1, 0, 0, 1, 0]]
    for seed in range(20):
        game = fs.Game.from_layout(layout, [[-1, 1, *[-1] * 8]], guesses=rule, seed=seed)
        game.reveal((0, 0))
        drawn = game.layout
        game.undo()
        game.reveal((0, 5))
        game.undo()
        assert np.array_equal(game.layout, layout)
        game.flag((0, 2))
        game.chord((0, 1))
        assert np.array_equal(game.layout, drawn) and not drawn[0, 0]


def test_what_an_undone_move_proved_is_no_longer_certain():
    game = fs.Game.from_layout([[0, 0, 0, 1]], guesses="strict")
    game.flag((0, 1))
    game.reveal((0, 0))
    game.flag((0, 1))
    game.reveal((0, 1))
    while len(game.undo()):
        pass
    game.reveal((0, 2))  # a 1, so (0, 0) is safe and (0, 1) a guess
    game.reveal((0, 1))
    assert game.status == "lost"


def test_a_given_layout_has_a_seed_only_if_it_needs_one():
    assert fs.Game.from_layout([[0, 1]]).seed is None
    assert len({fs.Game.from_layout([[0, 1]], guesses="strict").seed for _ in range(3)}) == 3
    game = saved_and_loaded(fs.Game.from_layout([[1, 0]], guesses="forgiven", seed=7))
    game.reveal((0, 0))
    assert (game.seed, game.status) == (7, "won")


def test_a_subclass_may_have_its_own_guesses():
    class Counting(fs.Game):
        def __init__(self, *arguments, **keywords):
            super().__init__(*arguments, **keywords)
            self.guesses = 0

    game = Counting.from_layout([[1, 0]], guesses="forgiven")
    game.reveal((0, 0))
    assert (game.guesses, game.status, fs.review(game).survival) == (0, "won", 1)


VERSION_2 = """\
{
"format": "fastsweep-game",
"version": 2,
"level": {"rows": 3, "cols": 5, "mines": 5},
"first_click": "safe",
"no_guess": false,
"guesses": "strict",
"seed": "3",
"index": "0",
"layout": [
 ".*..*",
 ".....",
 ".**.*"
],
"start": null,
"moves": [["reveal", 0, 0], ["reveal", 0, 3], ["reveal", 0, 2], ["reveal", 1, 0], ["reveal", 0, 4]],
"layout_before": {
 "2": [
  "...*.",
  "*...*",
  ".**.."
 ],
 "3": [
  "..*..",
  ".*...",
  ".**.*"
 ],
 "4": [
  ".....",
  "*.*..",
  ".***."
 ],
 "5": [
  ".*...",
  "....*",
  ".**.*"
 ]
}
}
"""


def pinned_game():
    game = fs.Game((3, 5, 5), guesses="strict", seed=3)
    for cell in [(0, 0), (0, 3), (0, 2), (1, 0), (0, 4)]:
        game.reveal(cell)
    return game


def test_version_2_and_the_draws_of_a_seed_stay_as_they_are():
    pinned_game().save(file := io.StringIO())
    assert file.getvalue() == VERSION_2
    assert state(fs.Game.load(io.StringIO(VERSION_2))) == state(pinned_game())


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"guesses": "kind"}, "guesses is one of"),
        ({"guesses": None}, '"guesses" cannot be None'),
        ({"layout_before": []}, '"layout_before" cannot be'),
        ({"layout_before": {"9": []}}, "'9', the number of no reveal or chord"),
        ({"layout_before": {"2": "*"}}, "\"2\" cannot be '\\*'"),
        ({"layout_before": {"2": ["*****"]}}, '"layout_before move 2" has 1 row'),
        ({"layout_before": {"2": ["*****"] * 3}}, "layout_before move 2 has 15 mines"),
        ({"layout_before": {"2": ["*****", ".....", "....."]}}, "before move 2, the view shows"),
    ],
)
def test_damage_is_named(fields, message):
    with pytest.raises(ValueError, match=message):
        fs.Game.load(io.StringIO(json.dumps(json.loads(VERSION_2) | fields)))
