"""The public surface. A release may add to these lists, and never change or drop an entry."""

import argparse
import dataclasses
import inspect
import pickle
import pkgutil
import typing
from importlib import metadata

import pytest

import fastsweep as fs
from fastsweep import _cli

DEALING = "first_click='safe', no_guess=False, difficulty=None"
JUDGING = "(view, mines, cell, *, trust_flags=False, budget=None)"
PLAYING = f"{DEALING}, guesses='chance'"
SOLVING = "(view, mines, *, trust_flags=False, budget=None)"
OBSERVING = "observation='view'"
REWARDS = (
    "reward_progress=1.0, reward_win=1.0, reward_loss=-1.0, reward_wasted=-0.1, "
    "max_wasted_clicks=None"
)
ERRORS = {
    "BudgetExceeded": RuntimeError,
    "GameOver": RuntimeError,
    "ImpossiblePosition": ValueError,
}
CONSTANTS = {"HIDDEN": -1, "FLAG": -2, "MINE": -3, "EXPLODED": -4, "VOID": -5}
TYPES = ["Board", "Cell", "Layout", "View"]
CALLABLES = {
    "Advice": "(cell, safety, win_chance, reason)",
    "Analysis": "(probabilities, safe, certain_mines, forced_guesses)",
    "Batch": f"(level, size, *, {PLAYING}, seed=None, threads=1)",
    "Clearing": "(layout, moves, lower_bound)",
    "Game": f"(level, *, {PLAYING}, seed=None, index=0)",
    "Level": "(rows, cols, mines)",
    "Measures": "(bbbv, openings, islands, zini, human_zini)",
    "Proof": "(cell, is_mine, steps, difficulty, view, mines)",
    "Puzzle": "(view, mines, answer, proof, prompt, solution)",
    "Replay": "(layout, player, seconds, moves, left, right, chords, *, date=None, mode=None, "
    "clicks=())",
    "Result": "(games, wins, seed, click)",
    "Review": "(verdicts, solved_bbbv, survival, measures, loss, *, unjudged=(), caveat=None, "
    "wasted=(), unused_flags=())",
    "Solution": "()",
    "Uncounted": "(density=0.2, cut=())",
    "Verdict": "(kind, risk, least_risk)",
    "advise": "(view, mines, *, player='best', trust_flags=False)",
    "analyse": SOLVING,
    "bbbv": "(layout)",
    "best_move": "(view, mines, *, player='best', trust_flags=False, threads=1)",
    "deal": f"(level, click, *, {DEALING}, seed=None, index=0, count=None, threads=1)",
    "difficulty": "(layout, click, *, threads=1)",
    "explain": "(view, mines, cell=None, *, trust_flags=False, budget=None)",
    "fewest_clicks": "(layout, *, budget=None)",
    "is_solvable": "(layout, click, *, threads=1)",
    "judge": JUDGING,
    "measure": "(layout)",
    "mine_probabilities": "(view, mines, *, trust_flags=False, budget=None, out=None, threads=1)",
    "neighbor_counts": "(layout, *, out=None, threads=1)",
    "neighbour_counts": "(layout, *, out=None, threads=1)",
    "number_probabilities": JUDGING,
    "opening_map": "(level, *, first_click='safe')",
    "opening_probability": "(level, cell, *, first_click='safe')",
    "puzzle_reward": "(text, answer)",
    "puzzles": "(level, count, *, difficulty='medium', seed=None, threads=1)",
    "reveal": "(array, click, *, threads=1)",
    "review": "(game_or_replay, *, budget=None)",
    "sample_layouts": "(view, mines, count, *, seed=None, budget=None)",
    "show_config": "()",
    "simulate": f"(level, games, *, player='best', click=None, {DEALING}, seed=None, "
    "executor=None, progress=None, guesses_only=False, batched=False, keep=False)",
    "to_array": "(board)",
    "to_board": "(layout)",
    "to_layout": "(board)",
    "to_lists": "(board)",
    "to_planes": "(view, *, out=None)",
    "to_view": "(board)",
    "updateBoard": "(board, click)",
    "update_board": "(board, click)",
    "win_chances": "(view, mines, *, cells=None, games=None, seed=None, budget=None, threads=1)",
}
# None stands for an attribute that is no method.
MEMBERS = {
    "Advice": dict.fromkeys(["cell", "safety", "win_chance", "reason"]),
    "Analysis": dict.fromkeys(["probabilities", "safe", "certain_mines", "forced_guesses"]),
    "Batch": {
        **dict.fromkeys(["layouts", "level", "seed", "size", "views"]),
        "reset": "(self, mask=None, *, seed=None)",
        "step": "(self, actions)",
    },
    "Clearing": dict.fromkeys(["layout", "moves", "lower_bound", "proven"]),
    "Game": {
        **dict.fromkeys(["difficulty", "guesses", "layout", "level", "seed", "status", "view"]),
        **dict.fromkeys(["first_click", "flags", "index", "mines_left", "moves", "no_guess"]),
        **dict.fromkeys(["chord", "flag", "reveal"], "(self, cell)"),
        **dict.fromkeys(["copy", "undo"], "(self)"),
        "from_layout": "(layout, view=None, *, guesses='chance', seed=None)",
        "load": "(source=None, *, path=None)",
        "save": "(self, target=None, *, path=None)",
    },
    "Level": dict.fromkeys(["rows", "cols", "mines"]),
    "Measures": dict.fromkeys(["bbbv", "openings", "islands", "zini", "human_zini"]),
    "Proof": {
        **dict.fromkeys(["cell", "is_mine", "steps", "difficulty", "view", "mines"]),
        "Step": "(numbers, safe, certain_mines, uses_mine_count)",
    },
    "Puzzle": {
        **dict.fromkeys(["view", "mines", "answer", "proof", "prompt", "solution"]),
        "reward": "(self, text)",
    },
    "Replay": {
        **dict.fromkeys(["layout", "player", "seconds", "moves", "left", "right", "chords"]),
        **dict.fromkeys(["date", "mode", "clicks"]),
        "game": "(self, moves=None)",
    },
    "Result": {
        **dict.fromkeys(["games", "wins", "seed", "click", "win_rate", "interval", "won"]),
        "compare": "(self, other)",
    },
    "Review": {
        **dict.fromkeys(["verdicts", "solved_bbbv", "survival", "measures", "loss"]),
        **dict.fromkeys(["unjudged", "caveat", "wasted", "unused_flags"]),
    },
    "Solution": {"updateBoard": "(board, click)"},
    "Uncounted": dict.fromkeys(["density", "cut"]),
    "Verdict": dict.fromkeys(["kind", "risk", "least_risk"]),
}
FORMATS = {
    "read_board": "(source, *, format=None, encoding=None)",
    "read_layout": "(source, *, format=None, encoding=None)",
    "read_layouts": "(source, *, format=None, encoding=None)",
    "read_position": "(source, *, mines=None, format=None, encoding=None)",
    "read_replay": "(source, *, format=None, encoding=None)",
    "read_replays": "(source, *, format=None, encoding=None)",
    "write_replay": "(target, replay, *, format=None)",
    "write_board": "(target, board, *, format=None)",
    "write_layout": "(target, layout, *, click=None, format=None)",
    "write_layouts": "(target, layouts, *, click=None, format=None)",
    "write_position": "(target, view, mines, *, format=None)",
}
ENVIRONMENTS = {
    "MinesweeperEnv": f"(level='beginner', *, {PLAYING}, {OBSERVING}, {REWARDS}, "
    "action_mask=False, render_mode=None)",
    "MinesweeperVectorEnv": f"(num_envs=1, level='beginner', *, {PLAYING}, {OBSERVING}, "
    f"{REWARDS}, max_episode_steps=None, action_mask=False, render_mode=None, "
    "autoreset_mode=<AutoresetMode.NEXT_STEP: 'NextStep'>, copy=True, threads=1, "
    "disable_env_checker=None)",
}
LEVEL = "LEVEL --rows --cols --mines --first-click --rule"
COMMANDS = {
    "play": f"{LEVEL} --no-guess --difficulty --guesses --seed --index",
    "hint": "FILE --paste --encoding --format --mines --cut --density --trust-flags "
    "--budget --cell --plot --json",
    "review": "FILE --format --encoding --budget --clicks --plot --csv --json",
    "deal": f"{LEVEL} --click --no-guess --difficulty --seed --index -n --count -o --output "
    "--format --json",
    "reveal": "FILE --format --encoding ROW COL --json",
    "counts": "FILE --format --encoding --zero --json",
    "puzzles": "LEVEL --rows --cols --mines --difficulty -n --count --seed --threads -o --output",
    "odds": f"{LEVEL} --full --plot --json",
    "simulate": f"{LEVEL} -n --games --player --click --by-first-click --no-guess --seed "
    "--difficulty --versus --guesses-only --batched --scheduler --plot --json",
}


def signature(thing):
    """The parameters as they are written, without types."""
    if not callable(thing):
        return None
    bare = [it.replace(annotation=it.empty) for it in inspect.signature(thing).parameters.values()]
    return str(inspect.Signature(bare))


def public(names):
    return {name for name in names if not name.startswith("_")}


def test_the_package():
    assert sorted(fs.__all__) == sorted(
        [*CALLABLES, *CONSTANTS, *ERRORS, *TYPES, "LEVELS", "formats"]
    )
    assert public(dir(fs)) - {"cython_api", "env"} == set(fs.__all__)
    assert public(module.name for module in pkgutil.iter_modules(fs.__path__)) == {
        "cython_api",
        "env",
        "formats",
    }
    assert {name: signature(getattr(fs, name)) for name in CALLABLES} == CALLABLES
    assert {name: getattr(fs, name) for name in CONSTANTS} == CONSTANTS
    assert {name: getattr(fs, name).__base__ for name in ERRORS} == ERRORS


@pytest.mark.parametrize("name", [*MEMBERS, *ERRORS])
def test_a_pickle_finds_a_class_by_its_public_name(name):
    for protocol in range(pickle.HIGHEST_PROTOCOL + 1):
        data = pickle.dumps(getattr(fs, name), protocol)
        assert b"fastsweep._" not in data and pickle.loads(data) is getattr(fs, name)
    assert (getattr(fs, name).__module__, getattr(fs, name).__qualname__) == ("fastsweep", name)


@pytest.mark.parametrize("name", [*MEMBERS, *ERRORS])
def test_tools_find_the_types_of_a_class_and_the_source_of_its_methods(name):
    cls = getattr(fs, name)
    assert type(cls.__module__) is str
    assert typing.get_type_hints(cls).keys() >= inspect.get_annotations(cls).keys()
    for _, method in inspect.getmembers(
        cls, lambda it: inspect.isfunction(it) or inspect.ismethod(it)
    ):
        assert typing.get_type_hints(method).keys() == inspect.get_annotations(method).keys()
        if method.__name__ in public(MEMBERS.get(name, ())) and inspect.isfunction(method):
            assert f"def {method.__name__}" in inspect.getsource(method)


def test_tools_find_the_types_of_a_function():
    for module in (fs, fs.formats):
        for function in filter(inspect.isfunction, [getattr(module, it) for it in module.__all__]):
            assert "return" in typing.get_type_hints(function)


def test_the_version_and_the_levels():
    assert fs.__version__ == metadata.version("fastsweep-engine")
    assert fs.LEVELS["expert"] == fs.Game("expert").level == (16, 30, 99)
    assert list(fs.LEVELS) == ["beginner", "intermediate", "expert"]
    with pytest.raises(TypeError):
        fs.LEVELS["expert"] = fs.Level(1, 1, 0)


@pytest.mark.parametrize("name", MEMBERS)
def test_the_members_of_a_class(name):
    cls = getattr(fs, name)
    names = public(dir(cls)) - set(dir(tuple) if issubclass(cls, tuple) else ())
    if dataclasses.is_dataclass(cls):
        names |= {field.name for field in dataclasses.fields(cls)}
    assert {member: signature(getattr(cls, member, None)) for member in names} == MEMBERS[name]


def test_formats():
    assert public(vars(fs.formats)) == set(fs.formats.__all__)
    assert public(module.name for module in pkgutil.iter_modules(fs.formats.__path__)) == set()
    assert {name: signature(getattr(fs.formats, name)) for name in fs.formats.__all__} == FORMATS


def test_the_environments():
    gymnasium = pytest.importorskip("gymnasium")
    from fastsweep import env

    assert public(module.name for module in pkgutil.iter_modules(env.__path__)) == set()
    constructors = {name: signature(getattr(env, name).__init__) for name in env.__all__}
    assert {name: it.replace("self, ", "") for name, it in constructors.items()} == ENVIRONMENTS

    single = gymnasium.make("fastsweep/Minesweeper-v0").unwrapped
    vector = gymnasium.make_vec("fastsweep/Minesweeper-v0", 2)
    assert (type(single), type(vector)) == (env.MinesweeperEnv, env.MinesweeperVectorEnv)
    for ours, base, more in [
        (single, gymnasium.Env, set()),
        (vector, gymnasium.vector.VectorEnv, {"autoreset_mode"}),
    ]:
        added = public(dir(ours)) - set(dir(base)) - set(base.__annotations__)
        assert added == {"action_masks", "level", *more}


def arguments(parser):
    actions = (it for it in parser._actions if not isinstance(it, argparse._HelpAction))
    return {name for action in actions for name in action.option_strings or [action.metavar]}


def test_the_command_line():
    parser = _cli._parser()
    assert arguments(parser) == {"--version", "COMMAND"}
    [commands] = (action.choices for action in parser._actions if action.metavar == "COMMAND")
    found = {name: arguments(command) for name, command in commands.items()}
    assert found == {name: set(words.split()) for name, words in COMMANDS.items()}
