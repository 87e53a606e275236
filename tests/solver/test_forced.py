import numpy as np
import pytest
from reference import fitting_layouts, random_position, stack_counts, view_of

import fastsweep as fs


def groups(mines, *rows):
    return fs.analyse(view_of(*rows), mines).forced_guesses


def test_safe_and_certain_mines_are_masks_of_hidden_cells():
    analysis = fs.analyse(view_of(".1F1#*"), 2)
    assert np.argwhere(analysis.safe).tolist() == [[0, 4]]
    assert np.argwhere(analysis.certain_mines).tolist() == [[0, 2]]


def test_a_pair():
    assert groups(1, "#1.", "#1.") == (((0, 0), (1, 0)),)


def test_a_pair_that_a_hidden_cell_could_tell_apart_is_not_forced():
    assert groups(3, "#1.", "#21", "###", "###") == ()


def test_a_block_that_only_the_mine_count_ties_together():
    assert groups(3, "##1.", "##21", "12#1", ".111") == (((0, 0), (0, 1), (1, 0), (1, 1)),)


def test_a_chain():
    assert groups(2, "#1#1#1#") == (((0, 0), (0, 2), (0, 4), (0, 6)),)


def test_every_group_is_sound(rng):
    """Whatever is opened outside a group, it keeps a layout in which each of its cells is a mine
    or, for a flip, the exact negative of the true layout."""
    sizes = []
    for _ in range(3000):
        view, mines = random_position(rng, 9)
        found = fs.analyse(view, mines).forced_guesses
        if not found:
            continue
        layouts = fitting_layouts(view, mines)
        all_open = np.where(layouts, -1, stack_counts(layouts))
        for group in found:
            sizes.append(len(group))
            inside = np.zeros(view.shape, bool)
            inside[tuple(zip(*group, strict=True))] = True
            for seen in all_open[:, ~inside]:
                alike = layouts[(all_open[:, ~inside] == seen).all(axis=1)][:, inside]
                assert alike.any(axis=0).all() and not alike.all(axis=0).any()
    assert sizes.count(2) > 50 and sizes.count(4) > 5


@pytest.mark.parametrize("rows", [2, 4, 6])
def test_every_two_way_position_is_found(rng, rows):
    """With just two layouts left and nothing safe to open, the guess is forced."""
    seen = 0
    for index in range(150):
        game = fs.Game((rows, 8, 2 * rows), seed=0, index=index)
        game.reveal((0, 0))
        for _ in range(rows * 8):
            analysis = fs.analyse(game.view, 2 * rows)
            unsure = (analysis.probabilities > 0) & (analysis.probabilities < 1)
            if game.status != "playing":
                break
            if not analysis.safe.any() and unsure.sum() <= 8:
                view = np.where(analysis.certain_mines, fs.MINE, game.view)
                if len(fitting_layouts(view, 2 * rows)) == 2:
                    seen += 1
                    assert analysis.forced_guesses == (tuple(map(tuple, np.argwhere(unsure))),)
                    break
            choices = analysis.safe if analysis.safe.any() else unsure & ~game.layout
            game.reveal(rng.choice(np.argwhere(choices)))
    assert seen > 10
