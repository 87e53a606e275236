"""The environments, beside EnvPool and Jumanji (`pip install -r requirements-agents.txt`).

Every time is for one move. A round replays actions that were drawn beforehand; restarts are in
the time, but a step that only restarts a game is not counted as a move. fastsweep runs through
`gymnasium.make_vec`, on one thread unless the work says two, and copies every observation. The
peers may use every core.

Random play is by the peers' rules on both sides: the first click may hit a mine, and a click on an
open cell ends the game. One difference is left, and it counts against fastsweep: Jumanji opens one
cell a click, with no flood, so its games are longer and it deals less often.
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
PEERS_RULES = {"first_click": "any", "max_wasted_clicks": 1}
ENVPOOLS = {f"EnvPool, threads={n}": n for n in sorted({1, os.cpu_count() or 1})}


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
    """Time `actions` in the next-step environments that `start()` gives, the same each time.

    `start()` returns a function that makes a step, and returns which episodes it ended.
    """

    def replay(step):
        return [step(each) for each in actions]

    ends = np.array(replay(start()))
    moves = ends.size - int(ends[:-1].sum())  # the step after an end only restarts
    assert np.array_equal(race(work, who, replay, fresh=start, units=moves, **options), ends)
    return ends


def restarter(envs, seed=0):
    def step(actions):
        _, _, terminated, truncated, _ = envs.step(actions)
        return terminated | truncated

    def start():
        envs.reset(seed=seed)
        return step

    return start


def safe_clicks():
    """A 10x10 layout, and clicks that clear it."""
    layout = fs.deal(LEVELS["10x10/10"], (0, 0), seed=0)
    game = fs.Game.from_layout(layout)
    for cell in np.argwhere(~layout):
        if game.status == "playing" and len(game.reveal(cell)):
            yield layout, cell, game.view


@pytest.mark.parametrize("name", LEVELS)
def test_random_play(race, name):
    start = restarter(make(name, GAMES, **PEERS_RULES))
    race_replay(race, f"{name}, random play", "fastsweep", start, random_actions(name, 100, GAMES))


@pytest.mark.parametrize("name", LEVELS)
def test_random_play_jumanji(race, name):
    """Its compiled step of 1,024 games, plus one compiled deal of as many games as ended.

    Its own auto-reset deals every board at every step under `vmap`, which is many times the work.
    Here that only records the positions, once the games are of mixed ages. Compiling is not timed,
    and nor is putting the new games in the place of the old.
    """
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

    env = Minesweeper(UniformSamplingGenerator(*LEVELS[name]))
    step, deal = jax.jit(jax.vmap(env.step)), jax.jit(jax.vmap(env.reset))
    step_and_restart = jax.jit(jax.vmap(AutoResetWrapper(env).step))
    state, _ = deal(jax.random.split(jax.random.PRNGKey(0), GAMES))
    positions = []
    for action in jax.device_put(as_cells(name, random_actions(name, 16, GAMES))):
        positions.append((state, action))
        state, _ = step_and_restart(state, action)
    positions = positions[-6:]
    ended = sum(int(step(*position)[1].last().sum()) for position in positions)
    keys = jax.random.split(jax.random.PRNGKey(1), ended)

    def play():
        return jax.block_until_ready([deal(keys), *(step(*position) for position in positions)])

    play()
    race(f"{name}, random play", "Jumanji", play, rounds=10, units=len(positions) * GAMES)
    assert 0.1 < ended / (len(positions) * GAMES) < 0.3


@pytest.mark.parametrize("who", ENVPOOLS)
def test_random_play_envpool(race, who):
    """EnvPool has this one level. It must first show the views that `Game` does.

    This is its dm_env interface. The Gymnasium one keeps every game's state for rendering, in
    Python, and that takes most of its time.
    """
    envpool = pytest.importorskip("envpool")
    clicks = list(safe_clicks())
    mines = ",".join(map(str, np.flatnonzero(clicks[0][0])))
    pool = envpool.make_dm("Minesweeper-v0", minesweeper_mine_locations=mines)
    pool.reset()
    for _, cell, view in clicks:
        assert np.array_equal(pool.step(cell[None].astype(np.int32)).observation.board[0], view)

    def start():
        pool = envpool.make_dm("Minesweeper-v0", num_envs=GAMES, num_threads=ENVPOOLS[who], seed=0)
        pool.reset()
        return lambda cells: pool.step(cells).last()

    actions = as_cells("10x10/10", random_actions("10x10/10", 40, GAMES))
    race_replay(race, "10x10/10, random play", who, start, actions, rounds=5)


@pytest.mark.parametrize("who", ["fastsweep", "views, and numpy"])
def test_planes(race, who):
    """Steps that give planes, beside steps that give views and a comparison that broadcasts."""
    ours, values = who == "fastsweep", np.array([*range(9), fs.HIDDEN], np.int8)[:, None]
    envs = make("expert", GAMES, observation="planes" if ours else "view", **PEERS_RULES)
    actions = random_actions("expert", 20, GAMES)

    def planes_of(views):
        planes, cells = np.empty((GAMES, 11, 480), bool), views.reshape(GAMES, 1, 480)
        np.equal(cells, values, out=planes[:, :10])
        np.less(cells, fs.HIDDEN, out=planes[:, 10:])
        return planes.view(np.uint8).reshape(GAMES, 11, 16, 30)

    def play(envs, convert):
        envs.reset(seed=0)
        for each in actions:
            planes = convert(envs.step(each)[0])
        return planes

    run = functools.partial(play, envs, np.asarray if ours else planes_of)
    planes = race("expert, a step with planes", who, run, units=actions.size)
    assert np.array_equal(planes, play(make("expert", GAMES, **PEERS_RULES), planes_of))


@pytest.mark.parametrize("who", ["fastsweep", "CartPole"])
def test_the_single_environment(race, who):
    """Random actions, and a reset at each end, with no wrappers. CartPole is a cheap step."""
    if who == "fastsweep":
        env = gymnasium.make("fastsweep.env:fastsweep/Minesweeper-v0", level="expert").unwrapped
    else:
        env = gymnasium.make("CartPole-v1").unwrapped
    actions = np.random.default_rng(0).integers(env.action_space.n, size=2000).tolist()

    def start():
        env.reset(seed=0)
        return env

    def play(env):
        episodes = 0
        for action in actions:
            _, _, terminated, truncated, _ = env.step(action)
            if terminated or truncated:
                env.reset()
                episodes += 1
        return episodes

    work = "expert, a step of the single environment"
    assert race(work, who, play, fresh=start, units=len(actions)) > 50


@functools.cache
def recorded_wins(games):
    """Actions that open the safe cells of expert games in a random order, and so win them all.

    Environment j has seed j. Return the actions, and which episodes each step ends.
    """
    envs = make("expert", games)
    envs.reset(seed=list(range(games)))
    order = np.random.default_rng(0).integers(1, 30_000, envs.action_masks().shape, np.int16)
    order[:, 0] = 30_000  # so that every game starts at cell 0
    liking, actions, ends = np.zeros_like(order), [], [np.zeros(games, bool)]
    indices, new = np.zeros(games, int), np.ones(games, bool)
    for _ in range(400):
        for j in np.flatnonzero(new):
            layout = fs.deal("expert", (0, 0), seed=j, index=indices[j])
            liking[j], indices[j] = order[j] * ~layout.ravel(), indices[j] + 1
        actions.append((liking * envs.action_masks()).argmax(axis=1))
        _, rewards, terminated, _, _ = envs.step(actions[-1])
        assert (rewards[~ends[-1]] > 0).all()
        new = ends[-1]
        ends.append(terminated)
    return np.array(actions), np.array(ends[1:])


@pytest.mark.parametrize("who", ["fastsweep", "SyncVectorEnv"])
@pytest.mark.parametrize("games", [16, 256])
def test_won_games(race, games, who):
    """What the native vector environment gains over Gymnasium's loop round our single one.

    Both play the same games, by recorded moves that each open something.
    """
    actions, ends = recorded_wins(games)
    envs = make("expert", games, vectorization_mode=None if who == "fastsweep" else "sync")
    start = restarter(envs, list(range(games)))
    work = f"expert, won games, {games} at a time"
    assert np.array_equal(race_replay(race, work, who, start, actions, rounds=3), ends)


@pytest.mark.parametrize(("who", "threads"), [("fastsweep", 2), ("one thread", 1)])
@pytest.mark.parametrize("name", LEVELS)
def test_two_threads(race, name, who, threads):
    """Random play by fastsweep's own rules, with `copy=False`."""
    games = 65536
    start = restarter(make(name, games, threads=threads, copy=False))
    actions = random_actions(name, 20, games)
    race_replay(race, f"{name}, {games:,} games, two threads", who, start, actions, rounds=4)


@pytest.mark.parametrize("name", LEVELS)
def test_memory_a_game(name, capsys):
    """What tracemalloc sees an environment keep after some play, without returned observations."""
    games = 16384
    actions = random_actions(name, 10, games)
    make(name, 1)  # imports
    tracemalloc.start()
    envs = make(name, games)
    envs.reset(seed=0)
    for step in actions:
        envs.step(step)
    kept, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    cells = envs.single_action_space.n
    assert kept >= games * cells, "tracemalloc missed the views"
    with capsys.disabled():
        print(f"\n{name}: {kept / games:.0f} bytes a game, {kept / games / cells:.1f}x its view")
