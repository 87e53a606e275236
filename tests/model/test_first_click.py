"""The table of rules says what the deals really do."""

import numpy as np
import pytest

import fastsweep as fs
from fastsweep._model.first_click import RULES

LEVEL = (4, 4, 6)


@pytest.mark.parametrize("name", RULES)
def test_a_rule_keeps_just_its_promises(name):
    rule = RULES[name]
    layouts = fs.deal(LEVEL, (1, 1), first_click=name, seed=0, count=200)
    elsewhere = fs.deal(LEVEL, (2, 2), first_click=name, seed=0, count=200)
    assert rule.is_safe == (not layouts[:, 1, 1].any()) == (layouts != elsewhere).any()
    assert rule.opens_an_area == (not layouts[:, :3, :3].any())
    odds = fs.opening_map(LEVEL, first_click=name)
    assert rule.is_symmetric == np.allclose(odds, odds[::-1])
    if not rule.allows_no_guess:
        with pytest.raises(ValueError, match="needs first_click 'safe' or 'opening'"):
            fs.Game(LEVEL, first_click=name, no_guess=True)
