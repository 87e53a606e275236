import itertools
import pickle
from fractions import Fraction

import numpy as np
import pytest
from reference import around

import fastsweep as fs

RULES = ["safe", "windows", "opening", "any"]


def by_enumeration(level, click, first_click):
    """The share of deals that open, or None if the rule allows no deal."""
    cells = list(np.ndindex(level[:2]))
    block = {click, *around(click, *level[:2])}
    kept = {"safe": {click}, "opening": block}.get(first_click, set())
    opens = []
    for mines in map(set, itertools.combinations(set(cells) - kept, level[2])):
        if first_click == "windows" and click in mines:
            mines ^= {click, next(cell for cell in cells if cell not in mines)}
        opens.append(not mines & block)
    return Fraction(sum(opens), len(opens)) if opens else None


@pytest.mark.parametrize("first_click", RULES)
@pytest.mark.parametrize("shape", [(1, 1), (1, 2), (1, 7), (7, 1), (2, 2), (2, 5), (3, 3), (4, 3)])
def test_every_cell_and_density_of_tiny_boards(shape, first_click):
    for mines in range(shape[0] * shape[1]):
        level = (*shape, mines)
        exact = {cell: by_enumeration(level, cell, first_click) for cell in np.ndindex(shape)}
        for cell, chance in exact.items():
            if chance is None:
                with pytest.raises(ValueError, match="leaves room for"):
                    fs.opening_probability(level, cell, first_click=first_click)
            else:
                assert fs.opening_probability(level, cell, first_click=first_click) == chance
        if None in exact.values():
            with pytest.raises(ValueError, match="leaves room for"):
                fs.opening_map(level, first_click=first_click)
        else:
            chances = fs.opening_map(level, first_click=first_click)
            assert chances.shape == shape
            assert chances.ravel() == pytest.approx([float(p) for p in exact.values()], abs=1e-15)


@pytest.mark.parametrize(
    ("level", "first_click", "percent"),
    [
        ("beginner", "safe", {(0, 0): 66.626, (0, 4): 50.345, (4, 4): 32.567}),
        ("intermediate", "safe", {(0, 0): 59.805, (0, 4): 42.294, (4, 4): 25.010}),
        ("expert", "safe", {(0, 0): 49.846, (0, 4): 31.251, (4, 4): 15.449}),
        ("beginner", "windows", {(0, 0): 58.401, (0, 8): 66.989, (8, 0): 66.989, (8, 8): 66.989}),
        ("expert", "windows", {(0, 0): 39.565, (0, 29): 49.928, (15, 0): 49.928, (15, 29): 49.928}),
    ],
)
def test_the_known_figures(level, first_click, percent):
    for cell, known in percent.items():
        chance = fs.opening_probability(level, cell, first_click=first_click)
        assert isinstance(chance, Fraction) and round(100 * float(chance), 3) == known


@pytest.mark.parametrize("first_click", RULES)
@pytest.mark.parametrize("level", ["beginner", "intermediate", "expert"])
def test_the_odds_are_those_of_deal(level, first_click):
    chances = fs.opening_map(level, first_click=first_click)
    for row, col in [(0, 0), (0, 2), (1, 1), (4, 4), (len(chances) - 1, 0)]:
        layouts = fs.deal(level, (row, col), first_click=first_click, seed=0, count=20_000)
        blocks = layouts[:, max(row - 1, 0) : row + 2, max(col - 1, 0) : col + 2]
        chance = chances[row, col]
        error = (chance * (1 - chance) / len(layouts)) ** 0.5
        assert abs(1 - blocks.any(axis=(1, 2)).mean() - chance) <= 4 * error


def test_a_fraction_too_long_to_reduce_is_refused_and_the_map_has_it():
    level = (500, 500, 50_000)
    with pytest.raises(ValueError, match="opening_map gives it"):
        fs.opening_probability(level, (80, 5), first_click="windows")
    chances = fs.opening_map(level, first_click="windows")
    for cell in [(0, 3), (2, 5), (400, 5)]:
        exact = fs.opening_probability(level, cell, first_click="windows")
        assert chances[cell] == pytest.approx(float(exact), rel=1e-14)


def test_a_fraction_too_long_to_print_says_what_to_do():
    chance = fs.opening_probability((200, 200, 8000), (30, 50), first_click="windows")
    assert isinstance(chance, Fraction) and chance.denominator > 10**4300
    for text in str(chance), repr(chance), f"{chance}":
        assert str(float(chance)) in text and "use float()" in text
    assert type(Fraction(chance)) is Fraction and Fraction(chance) == chance
    assert chance.__reduce__()[0] is Fraction and pickle.loads(pickle.dumps(chance)) == chance
