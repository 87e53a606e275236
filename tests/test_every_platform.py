"""What x86-64 Linux computes, to the bit. Every other CPU, system and vector path must agree.

test_seeds.py does the same for layouts. Unlike those, these figures may change with the solver.
"""

import hashlib
import sysconfig

import numpy as np
import pytest

import fastsweep as fs


@pytest.mark.parametrize(
    ("level", "known"), [("expert", "d69687029c4a"), ((40, 40, 330), "3d25a441548b")]
)
def test_probabilities(level, known):
    layouts = fs.deal(level, (0, 0), seed=2026, count=40)
    is_open = fs.deal(level, (0, 0), seed=2027, count=40) & ~layouts
    is_open[:, ::2] = False
    views = np.where(is_open, fs.neighbour_counts(layouts).astype(np.int8), fs.HIDDEN)
    risks = fs.mine_probabilities(views, layouts[0].sum())[~is_open]
    assert hashlib.sha256(risks.astype("<f8").tobytes()).hexdigest()[:12] == known


@pytest.mark.parametrize(
    ("level", "games", "wins"), [("expert", 200, (89, 89, 76)), ((9, 9, 20), 400, (149, 143, 128))]
)
def test_wins(level, games, wins):
    players = ("best", "deep", "safest")
    results = [fs.simulate(level, games, player=name, seed=2026) for name in players]
    assert tuple(result.wins for result in results) == wins


@pytest.mark.skipif(not sysconfig.get_config_var("Py_GIL_DISABLED"), reason="Python has a GIL")
def test_no_module_turns_the_gil_back_on(python):
    program = """
        import pathlib, sys, fastsweep
        folder = pathlib.Path(fastsweep.__file__).parent
        for path in [*folder.rglob("*.so"), *folder.rglob("*.pyd")]:
            name = ".".join(path.relative_to(folder.parent).parent.parts)
            try:
                __import__(f"{name}.{path.name.partition('.')[0]}")
            except ModuleNotFoundError as error:
                assert error.name == "gymnasium"
        print(sys._is_gil_enabled())
    """
    assert python(program).stdout.split() == ["False"]
