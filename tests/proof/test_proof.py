"""Proofs, checked by brute force."""

import _thread
import copy
import functools
import pickle

import numpy as np
import pytest
from proof_checker import check, closure, random_proofs
from reference import stack_counts, view_of

import fastsweep as fs
from fastsweep._proof import kernel

GRADES = ["easy", "medium", "hard"]


def largest_step(proof):
    return max(len(step.numbers) + step.uses_mine_count for step in proof.steps)


def chain(n):
    """Pairs of numbers settle this from the east end, one link after another."""
    return view_of("##" + "1" * (n - 2), "#" * n), n // 3


def test_every_certain_cell_has_a_proof_of_the_lowest_grade(rng):
    grades = set()
    for view, mines, proofs in random_proofs(rng, 100):
        analysis = fs.analyse(view, mines)
        easy, medium = closure(view, mines, 1), closure(view, mines, 2)
        for cell, proof in proofs.items():
            assert (proof is not None) == (analysis.safe[cell] or analysis.certain_mines[cell])
            if proof:
                check(proof)
                assert (proof.cell, proof.is_mine) == (cell, analysis.certain_mines[cell])
                assert proof.difficulty == GRADES[(cell not in easy) + (cell not in medium)]
                grades.add(proof.difficulty)
        of_safe = [it.difficulty for it in proofs.values() if it and not it.is_mine]
        if easiest := fs.explain(view, mines):
            check(easiest)
            assert analysis.safe[easiest.cell]
        assert (easiest and easiest.difficulty) == min(of_safe, key=GRADES.index, default=None)
    assert grades == set(GRADES)


@pytest.mark.parametrize(
    ("picture", "mines", "cell", "size"),
    [
        ("### 12# .1#", 2, (0, 2), 3),
        ("##1# #11#", 2, (0, 1), 3),
        ("##3# #### #3#1", 6, (0, 0), 4),
        ("1##2#2 #2#### ##2###", 6, (0, 2), 5),
        ("### 3#3 ### #2# 1##", 5, (3, 2), 5),
        ("1##1# ##2## #11##", 3, (0, 4), 6),
    ],
)
def test_no_proof_has_smaller_steps(picture, mines, cell, size):
    view = view_of(*picture.split())
    proof = fs.explain(view, mines, cell)
    check(proof)
    assert largest_step(proof) == size and cell not in closure(view, mines, size - 1)


@pytest.mark.parametrize(
    ("picture", "mines", "cell"),
    [
        ("#11##1 ##22## ###1## #2##1# 2##1#. ##2### 2#21##", 9, (3, 2)),
        ("#1#2# ##2## 2#2#2 ###2# 2#2##", 7, (0, 0)),
        ("##1##3# #2#3##3 ##22### ##23### #4####3 ###3#3#", 17, (3, 5)),
        ("#1" * 14 + "#", 7, (0, 12)),
    ],
)
def test_a_step_too_large_to_search_for_has_nothing_to_spare(picture, mines, cell):
    proof = fs.explain(view_of(*picture.split()), mines, cell)
    check(proof)
    assert largest_step(proof) > 6


def test_the_easiest_cell_has_a_short_proof():
    view = view_of("1#1##.")
    assert len(fs.explain(view, 1, (0, 3)).steps) == 2
    assert repr(fs.explain(view, 1)) == "<Proof that (0, 4) is safe: easy, 1 step>"


def test_playing_by_proofs_gives_the_difficulty_of_the_board():
    grades = set()
    for index in range(40):
        layout = fs.deal((6, 7, 9), (0, 0), first_click="opening", seed=0, index=index)
        game, hardest = fs.Game.from_layout(layout), "easy"
        game.reveal((0, 0))
        while game.status == "playing" and (proof := fs.explain(game.view, 9)):
            hardest = max(hardest, proof.difficulty, key=GRADES.index)
            game.reveal(proof.cell)
        grade = hardest if game.status == "won" else None
        assert grade == fs.difficulty(layout, (0, 0))
        grades.add(grade)
    assert grades == {None, *GRADES}


def test_nothing_to_prove():
    assert fs.explain(view_of("#1#"), 1) is None
    assert fs.explain(view_of("###"), 1) is None
    assert fs.explain(view_of(".."), 0) is None
    assert fs.explain(view_of("1##"), 1, (0, 0)) is None
    assert fs.explain(view_of("1X#"), 1, (0, 1)) is None


def test_a_won_view_has_mines_and_no_safe_cell():
    assert fs.explain(view_of(".1F"), 1) is None
    assert fs.explain(view_of(".1F"), 1, (0, 2)).is_mine


def test_the_mines_of_a_lost_view_are_given():
    assert fs.explain(view_of("X1#"), 1).steps == ((((0, 1),), ((0, 2),), (), False),)
    assert fs.explain(view_of("X##"), 1).steps == (((), ((0, 1), (0, 2)), (), True),)


def test_flags_are_hidden_cells():
    assert fs.explain(view_of("1F1F"), 1) == fs.explain(view_of("1#1#"), 1)
    assert fs.explain(view_of("F1#"), 1) is None


@pytest.mark.parametrize(
    ("arguments", "error", "message"),
    [
        ((view_of(".##3#"), 2), fs.ImpossiblePosition, r"\(0, 3\)"),
        ((view_of(".##1#"), 3, (0, 0)), fs.ImpossiblePosition, "mine count of 3"),
        ((view_of("1##"), 1, (0, 3)), IndexError, "outside the 1x3 board"),
        ((view_of("1##"), 1, 2), TypeError, "pair of integers"),
        ((view_of("1##"), -1), ValueError, "mines must be at least 0"),
        ((view_of("1##")[None], 1), ValueError, "rows and columns"),
    ],
)
def test_bad_input(arguments, error, message):
    with pytest.raises(error, match=message):
        fs.explain(*arguments)


def test_past_the_budget_one_or_two_numbers_still_prove_a_cell():
    within = functools.partial(fs.explain, budget=1)
    view = view_of("1#1##1#1#")
    check(within(view, 2, (0, 3)))
    with pytest.raises(fs.BudgetExceeded):
        within(view, 2, (0, 6))


def test_a_proof_is_a_value_of_its_own():
    view = view_of("1#1#")
    proof = fs.explain(view, np.int64(1), np.array([0, 3]))
    text = str(proof)
    view[:] = 0
    for other in (proof, pickle.loads(pickle.dumps(proof)), copy.deepcopy(proof)):
        assert (other, hash(other), str(other)) == (proof, hash(proof), text)
    assert b"fastsweep._" not in pickle.dumps(proof)


def test_the_workspace_is_fit_for_the_next_call():
    view = view_of("###", "12#", ".1#")
    before = fs.mine_probabilities(view, 2)
    assert fs.explain(view, 2).difficulty == "hard"
    np.testing.assert_equal(fs.mine_probabilities(view, 2), before)


# If the work on the boards below grew with the square of their length, each would take minutes.


@pytest.mark.parametrize(("turn", "col"), [(np.s_[:], 3), (np.s_[:, ::-1], 89_996)])
def test_a_long_chain(turn, col):
    view, mines = chain(90_000)
    proof = fs.explain(view[turn], mines, (1, col))
    assert (proof.difficulty, len(proof.steps)) == ("medium", 29_999)


def test_a_long_frontier_with_the_mine_count():
    view = np.full((1, 100_001), fs.HIDDEN, np.int8)
    view[0, 1::2] = 1
    proof = fs.explain(view, 25_000, (0, 0))
    assert not proof.is_mine and largest_step(proof) == 25_001


def test_an_endgame_that_must_count_the_mines_of_a_large_board():
    layout = np.zeros((400, 400), bool)
    layout[9::3, 9::3] = layout[:3, 3] = layout[3, :4] = True
    layout[0, 1] = layout[1, 0] = True
    view = np.where(layout, fs.HIDDEN, stack_counts(layout[None])[0]).astype(np.int8)
    view[0, 0] = view[1, 1] = view[0, 2] = view[2, 0] = fs.HIDDEN
    proof = fs.explain(view, layout.sum(), (0, 0))
    assert proof.steps[-1].uses_mine_count and len(proof.steps) > 131**2


def test_one_hard_step_among_very_many():
    view = np.tile(view_of("****", "*54#", "*42#", "*###"), (220, 220))
    assert largest_step(fs.explain(view, 9 * 220**2)) == 3


def test_ctrl_c_is_heard_in_the_search():
    """No Python code runs between the two calls, and the count alone is too short to look."""
    view, mines = chain(30_000)
    prove = functools.partial(kernel.prove, view, mines, (1, 3), None)
    with pytest.raises(KeyboardInterrupt) as caught:
        list(map(functools.partial.__call__, [functools.partial(_thread.interrupt_main), prove]))
    assert any("quick_steps" in str(entry.path) for entry in caught.traceback)


def test_a_trusted_flag_is_a_mine_that_is_shown():
    view = [[fs.FLAG, 1, fs.HIDDEN]]
    assert fs.explain(view, 1) is None
    proof = fs.explain(view, 1, trust_flags=True)
    assert (proof.cell, proof.view.tolist()) == ((0, 2), [[fs.MINE, 1, fs.HIDDEN]])
