"""A board past a limit is refused before it is read. Reading one of these would exhaust memory."""

import numpy as np
import pytest

import fastsweep as fs

VIEW, LAYOUT = (np.broadcast_to(it, (10**6, 10**6)) for it in (np.int8(-1), False))
SOLVING = {
    fs.mine_probabilities: (),
    fs.best_move: (),
    fs.analyse: (),
    fs.advise: (),
    fs.explain: (),
    fs.win_chances: (),
    fs.sample_layouts: (1,),
    fs.judge: ((0, 0),),
    fs.number_probabilities: ((0, 0),),
}


@pytest.mark.parametrize("function", SOLVING)
def test_a_view(function):
    for view in [VIEW, VIEW[None]][: 1 + (function in (fs.mine_probabilities, fs.best_move))]:
        with pytest.raises(ValueError, match=r"solver takes at most 2\^26 cells"):
            function(view, 1, *SOLVING[function])


@pytest.mark.parametrize("function", [fs.is_solvable, fs.difficulty])
@pytest.mark.parametrize("layout", [LAYOUT, LAYOUT[None]])
def test_a_layout(function, layout):
    with pytest.raises(ValueError, match=r"solver takes at most 2\^26 cells"):
        function(layout, (0, 0))


def test_a_game():
    for cls in fs.Game, type("Mine", (fs.Game,), {}):
        with pytest.raises(ValueError, match=r"a level has at most 2\^31 cells"):
            cls.from_layout(LAYOUT)
    with pytest.raises(ValueError, match=r"the view has shape \(1000000, 1000000\)"):
        fs.Game.from_layout([[0, 1]], VIEW)
