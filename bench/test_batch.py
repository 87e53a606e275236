"""The vector environment, beside EnvPool and Jumanji (`pip install -r requirements-agents.txt`).

Every time is for one move. A round replays actions that were drawn beforehand; restarts are in
the time, but a step that only restarts a game is not counted as a move. fastsweep runs through
`gymnasium.make_vec`, on one thread unless the work says two, and copies every observation. The
peers may use every core.

The games differ a little. Both peers end a game at a click on an open cell, and neither keeps the
first click safe; Jumanji opens one cell a click, with no flood. So random play is timed twice: by
fastsweep's defaults, where such a wasted click is a cheap move, and by the peers' rules.
"""

import functools
import os
import tracemalloc

import numpy as np
import pytest

import fastsweep as fs

gymnasium = pytest.importorskip("gymnasium")

GAMES = 1024
LEVELS = {"10x10/10": (10, 10, 10), "expert": (16, 30, 99)}
RULES = {"random": {}, "random, peers' rules": {"first_click": "any", "max_wasted_clicks": 1}}
ENVPOOLS = {f"EnvPool, threads={n}": n for n in sorted({1, os.cpu_count() or 1})}
JUMANJIS = ("Jumanji, step", "Jumanji, scan")


def make(name, games, **keywords):
    return gymnasium.make_vec(
        "fastsweep.env:fastsweep/Minesweeper-v0", games, level=LEVELS[name], **keywords
    )


def random_actions(name, steps, games):
    rows, cols, _ = LEVELS[name]
    return np.random.default_rng(0).integers(rows * cols, size=(steps, games))


def as_cells(name, actions):
    return np.stack(np.divmod(actions, LEVELS[name][1]), axis=-1).astype(np.int32)


def race_replay(race, work, who, start, actions, **options):
    """Time `actions` in the next-step environments that `start()` gives, the same each time."""

    def replay(envs):
        return [envs.step(step)[2:4] for step in actions]

    ends = np.any(replay(start()), axis=1)
    moves = ends.size - int(ends[:-1].sum())  # the step after an end only restarts
    last = race(work, who, replay, fresh=start, units=moves, **options)
    assert np.array_equal(np.any(last, axis=1), ends)


def restarter(envs):
    def start():
        envs.reset(seed=0)
        return envs

    return start


def safe_clicks():
    """A 10x10 layout, and clicks that clear it."""
    layout = fs.deal(LEVELS["10x10/10"], (0, 0), seed=0)
    game = fs.Game.from_layout(layout)
    for cell in np.argwhere(~layout):
        if game.status == "playing" and len(game.reveal(cell)):
            yield layout, cell, game.view


@pytest.mark.parametrize("rules", RULES)
@pytest.mark.parametrize("name", LEVELS)
def test_random_play(race, name, rules):
    start = restarter(make(name, GAMES, **RULES[rules]))
    actions = random_actions(name, 200, GAMES)
    race_replay(race, f"{name}, {rules}", "fastsweep", start, actions)


@pytest.mark.parametrize("rules", RULES)
@pytest.mark.parametrize("who", ENVPOOLS)
def test_random_play_envpool(race, who, rules):
    """EnvPool has this one level. It must first show the views that `Game` does."""
    envpool = pytest.importorskip("envpool")
    clicks = list(safe_clicks())
    mines = ",".join(map(str, np.flatnonzero(clicks[0][0])))
    pool = envpool.make_gymnasium("Minesweeper-v0", minesweeper_mine_locations=mines)
    pool.reset()
    for _, cell, view in clicks:
        assert np.array_equal(pool.step(cell[None].astype(np.int32))[0]["board"][0], view)

    def start():
        pool = envpool.make_gymnasium(
            "Minesweeper-v0", num_envs=GAMES, num_threads=ENVPOOLS[who], seed=0
        )
        pool.reset()
        return pool

    actions = as_cells("10x10/10", random_actions("10x10/10", 12, GAMES))
    race_replay(race, f"10x10/10, {rules}", who, start, actions, rounds=3)


@functools.cache
def jumanji_player(name):
    """(first state, compiled step, compiled loop of steps), once it counts as `Game` does."""
    pytest.importorskip("jumanji")
    import jax
    from jumanji.environments.logic.minesweeper import Minesweeper
    from jumanji.environments.logic.minesweeper.generator import UniformSamplingGenerator
    from jumanji.wrappers import AutoResetWrapper

    small = Minesweeper()
    state, step = jax.jit(small.reset)(jax.random.PRNGKey(0))[0], jax.jit(small.step)
    for layout, cell, view in safe_clicks():
        board = step(state.replace(flat_mine_locations=np.flatnonzero(layout)), cell)[0].board
        assert board[tuple(cell)] == view[tuple(cell)]

    env = AutoResetWrapper(Minesweeper(UniformSamplingGenerator(*LEVELS[name])))
    first, _ = jax.jit(jax.vmap(env.reset))(jax.random.split(jax.random.PRNGKey(0), GAMES))
    step = jax.jit(jax.vmap(env.step))

    def rewarded(state, actions):
        state, timestep = step(state, actions)
        return state, timestep.reward

    return first, step, jax.jit(functools.partial(jax.lax.scan, rewarded))


@pytest.mark.parametrize("rules", RULES)
@pytest.mark.parametrize("who", JUMANJIS)
@pytest.mark.parametrize("name", LEVELS)
def test_random_play_jumanji(race, name, who, rules):
    """jit(vmap(AutoResetWrapper)), a call a step, or in one `lax.scan` that keeps only rewards.

    It restarts within a step, so every step is a move. Compiling is not timed.
    """
    first, step, scan = jumanji_player(name)
    import jax

    steps = 10 if name == "10x10/10" else 3
    actions = jax.device_put(as_cells(name, random_actions(name, steps, GAMES)))
    each = list(actions)

    def stepped():
        state = first
        for action in each:
            state, _ = step(state, action)
        return jax.block_until_ready(state)

    def scanned():
        return jax.block_until_ready(scan(first, actions))[0]

    run = scanned if who.endswith("scan") else stepped
    run()
    assert race(f"{name}, {rules}", who, run, rounds=3, units=steps * GAMES).step_count.any()


@functools.cache
def recorded_wins(name, steps):
    """Actions that open the safe cells of each game in a random order, and so win them all."""
    rows, cols, _ = LEVELS[name]
    envs = make(name, GAMES)
    envs.reset(seed=0)
    order = np.random.default_rng(0).integers(1, 30_000, (GAMES, rows * cols), np.int16)
    order[:, 0] = 30_000  # so that every game starts at cell 0
    liking, actions = np.zeros_like(order), []
    indices, new = np.arange(GAMES), np.ones(GAMES, bool)
    ended = ~new
    for _ in range(steps):
        for j in np.flatnonzero(new):
            layout = fs.deal(LEVELS[name], (0, 0), seed=0, index=indices[j])
            liking[j], indices[j] = order[j] * ~layout.ravel(), indices[j] + GAMES
        actions.append((liking * envs.action_masks()).argmax(axis=1))
        _, rewards, terminated, _, _ = envs.step(actions[-1])
        assert (rewards[~ended] > 0).all()
        new, ended = ended, terminated
    return np.array(actions)


@pytest.mark.parametrize("who", ["fastsweep", "SyncVectorEnv"])
@pytest.mark.parametrize(("name", "steps"), [("10x10/10", 100), ("expert", 400)])
def test_long_games(race, name, steps, who):
    """Recorded safe moves: each opens something, and every game is won.

    The peers deal other layouts and cannot replay these. Gymnasium's own loop over one single
    environment stands in, and replays the first game.
    """
    actions = recorded_wins(name, steps)
    if who == "fastsweep":
        start = restarter(make(name, GAMES))
    else:
        start = restarter(make(name, 1, vectorization_mode="sync"))
        envs = start()
        length = next(t for t, step in enumerate(actions, 1) if envs.step(step[:1])[2][0])
        actions = actions[:length, :1]
    race_replay(race, f"{name}, long games", who, start, actions, rounds=10)


@pytest.mark.parametrize("who", ["fastsweep", "SyncVectorEnv"])
@pytest.mark.parametrize("games", [1, 16, 256, 4096, 65536])
@pytest.mark.parametrize("name", LEVELS)
def test_batch_sizes(race, name, games, who):
    """Random play, beside Gymnasium's own loop over single environments (at most 16 of them)."""
    size = games if who == "fastsweep" else min(games, 16)
    envs = make(name, size, vectorization_mode=None if who == "fastsweep" else "sync")
    actions = random_actions(name, 40 if size > 256 else 100, size)
    race_replay(race, f"{name}, batch of {games:,}", who, restarter(envs), actions, rounds=4)


@pytest.mark.parametrize(("who", "threads"), [("fastsweep", 2), ("one thread", 1)])
@pytest.mark.parametrize("games", [16384, 65536])
@pytest.mark.parametrize("name", LEVELS)
def test_two_threads(race, name, games, who, threads):
    """Random play with `copy=False`, since one thread alone makes the copy."""
    start = restarter(make(name, games, threads=threads, copy=False))
    actions = random_actions(name, 40, games)
    race_replay(race, f"{name}, {games:,} games, two threads", who, start, actions, rounds=4)


@pytest.mark.parametrize("name", LEVELS)
def test_memory_a_game(name, capsys):
    """What tracemalloc sees an environment keep after some play, without returned observations."""
    games = 16384
    actions = random_actions(name, 10, games)
    make(name, 1)  # imports
    tracemalloc.start()
    envs = restarter(make(name, games))()
    for step in actions:
        envs.step(step)
    kept, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    cells = envs.single_action_space.n
    assert kept >= games * cells, "tracemalloc missed the views"
    with capsys.disabled():
        print(f"\n{name}: {kept / games:.0f} bytes a game, {kept / games / cells:.1f}x its view")
