"""Perfect play in plain Python: every click is tried in every set of layouts."""

import functools

import numpy as np
from reference import fitting_layouts, stack_counts


def perfect_play(view, mines):
    """For each hidden cell, the chance to win by clicking it and then playing perfectly."""
    layouts = fitting_layouts(view, mines)
    shown = np.where(layouts, -1, stack_counts(layouts))[:, view < 0].tolist()

    def wins_by(group, cell):
        numbers = {shown[i][cell] for i in group} - {-1}
        return sum(wins(tuple(i for i in group if shown[i][cell] == n)) for n in numbers)

    @functools.cache
    def wins(group):
        useful = [c for c in range(len(shown[0])) if len({shown[i][c] for i in group}) > 1]
        return max((wins_by(group, cell) for cell in useful), default=1)

    chances = np.zeros(view.shape)
    everything = tuple(range(len(shown)))
    chances[view < 0] = [wins_by(everything, cell) / len(shown) for cell in range(len(shown[0]))]
    return chances
