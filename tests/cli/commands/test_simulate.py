import logging
import socket
import sys
from concurrent.futures import CancelledError
from pathlib import Path

import numpy as np
import pytest

import fastsweep as fs

SMALL = "simulate --rows 3 --cols 4 --mines 3 --games 60"


@pytest.mark.parametrize(
    ("options", "keywords"),
    [
        ("", {}),
        ("--player SAFEST --click 1 2", {"player": "safest", "click": (1, 2)}),
        ("--first-click any", {"first_click": "any"}),
        ("--no-guess", {"no_guess": True}),
    ],
)
def test_the_result_is_the_librarys(cli, options, keywords):
    document = cli(f"{SMALL} --json {options}").json
    result = fs.simulate((3, 4, 3), 60, seed=document["seed"], **keywords)
    assert (document["games"], document["wins"]) == (60, result.wins)
    assert (*document["click"], *document["interval"]) == (*result.click, *result.interval)


def test_the_text_tells_the_seed(cli):
    heading, summary = cli(SMALL).lines
    result = fs.simulate((3, 4, 3), 60, seed=int(heading.split()[-1]))
    assert summary == f"From {result.click}, {result}"


def test_the_progress_bar_is_for_terminals(cli, terminal, monkeypatch):
    assert cli(SMALL).err == ""
    terminal()
    assert " games/s" in cli(SMALL).err
    monkeypatch.setattr("sys.stderr", None)
    assert len(cli(SMALL).lines) == 2


@pytest.mark.parametrize(
    ("options", "played"), [("", 4), ("--rows 4", 3), ("--rows 1", 2), ("--rule windows", 12)]
)
def test_the_map_plays_one_cell_of_each_kind(cli, options, played):
    document = cli(f"{SMALL} --by-first-click --seed 5 --json {options}").json
    rates, rule = np.array(document["win_rates"]), document["first_click"]
    assert rates.shape == (document["rows"], 4)
    assert len(document["clicks"]) == played
    for entry in document["clicks"]:
        result = fs.simulate((*rates.shape, 3), 60, click=entry["click"], first_click=rule, seed=5)
        assert rates[tuple(entry["click"])] == entry["win_rate"] == result.win_rate
    if rule != "windows":
        assert (rates == rates[::-1]).all() and (rates == rates[:, ::-1]).all()


def test_the_map_as_text_and_picture(cli):
    pytest.importorskip("matplotlib")
    command = f"{SMALL} --by-first-click --seed 5"
    rates = np.array(cli(command + " --json").json["win_rates"])
    lines = cli(command + " --plot wins.pdf").lines
    printed = [line.split()[1:] for line in lines[5:-2]]
    assert printed == [[f"{100 * rate:.1f}" for rate in row] for row in rates[:2, :2]]
    assert f"{rates.max():.2%}" in lines[-1]
    assert Path("wins.pdf").read_bytes().startswith(b"%PDF")


def test_a_best_cell_is_named_only_if_it_stands_clear(cli):
    # A first click at an end always wins, and one in the middle leaves a toss-up.
    row = "simulate --rows 1 --cols 3 --mines 1 --by-first-click --seed 1 --games"
    assert cli(f"{row} 3").lines[-1].startswith("No cell is clearly best")
    verdict = cli(f"{row} 200").lines[-1]
    assert verdict.startswith("From (0, 0), won 200 of") and verdict.endswith("clearly the most")


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("--games 0", "--games must be at least 1"),
        ("--plot a.png", "--by-first-click"),
        ("--by-first-click --click 0 0", "not allowed with"),
        ("--by-first-click --games 9999999999 --plot a.gif", "ends in .png"),
        ("--by-first-click --games 9999999999 --rule opening --mines 4", "an opening at (1, 2)"),
        ("--click 3 0", "(3, 0)"),
        ("--scheduler=", "needs an address"),
        ("--versus safest --by-first-click", "from one first click"),
    ],
)
def test_refusals(cli, options, message):
    assert message in cli(f"{SMALL} {options}").error


BOT = """\
import numpy as np
import fastsweep as fs

def First(view, mines):
    return np.argwhere(view == fs.HIDDEN)[0]

def stacked(views, mines):
    print("thinking")
    return [First(view, mines) for view in views]

def broken(view, mines):
    return np.ones(3).reshape({}["shape"])

def stuck(view, mines):
    return 0, 0

def quits(view, mines):
    raise SystemExit
"""


@pytest.fixture
def bot(cli):
    """A module in the current directory. The command must leave the imports as they were."""
    Path("my_bot.py").write_text(BOT)
    path = sys.path.copy()
    yield lambda view, mines: np.argwhere(view == fs.HIDDEN)[0]
    assert sys.path == path and "my_bot" not in sys.modules


@pytest.mark.parametrize(
    "options",
    [
        "my_bot:First",
        "my_bot:First --guesses-only",
        "my_bot:stacked --batched",
        "./my_bot.py:stacked --batched --guesses-only",
    ],
)
def test_a_users_player_against_ours(cli, bot, options):
    document = cli(f"{SMALL} --seed 5 --json --versus Safest --player {options}").json
    settings = {"seed": 5, "keep": True, "guesses_only": "--guesses-only" in options}
    theirs, ours = (fs.simulate((3, 4, 3), 60, player=it, **settings) for it in (bot, "safest"))
    versus = document["versus"]
    assert (document["wins"], versus["wins"], versus["player"]) == (
        theirs.wins,
        ours.wins,
        "safest",
    )
    assert (versus["difference"], *versus["difference_interval"]) == theirs.compare(ours)


@pytest.mark.parametrize("file", ["rival.py", "my-rival.py"])
def test_two_versions_of_a_bot_each_get_their_own_modules(cli, bot, file):
    """One module is imported at once, and the other only as the bot plays."""
    rival = "import parts.eyes\ndef play(*it):\n    import hands\n    return hands.play(*it)"
    for folder, move in ("old", "np.argwhere(view == -1)[0]"), ("new", "fs.best_move(view, mines)"):
        Path(folder, "parts").mkdir(parents=True)
        Path(folder, file).write_text(rival)
        Path(folder, "hands.py").write_text("from parts.eyes import play")
        Path(folder, "parts/eyes.py").write_text(f"{BOT}play = lambda view, mines: {move}")
    document = cli(
        f"{SMALL} --seed 5 --json --player old/{file}:play --versus new/{file}:play"
    ).json
    old, new = (fs.simulate((3, 4, 3), 60, player=it, seed=5).wins for it in (bot, fs.best_move))
    assert document["wins"] == old < new == document["versus"]["wins"]


def test_two_players_of_one_module_import_it_once(cli):
    Path("twins.py").write_text("from fastsweep import best_move as play\nprint('loading')")
    assert cli(f"{SMALL} --player twins:play --versus ./twins.py:play").lines.count("loading") == 1


def test_a_player_is_named_as_ahead_only_if_it_stands_clear(cli, bot):
    for options in "--player my_bot:First --versus best", "--versus my_bot:First":
        assert cli(f"{SMALL} --seed 5 {options}").lines[-1].endswith("; best is clearly ahead")
    assert cli(f"{SMALL} --seed 5 --versus best").lines[-1] == (
        "Difference: +0.00 points (95% interval -4.47 to +4.47); neither is clearly ahead"
    )


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("--player my_bot", "or module:function, not 'my_bot'"),
        ("--games 999999999999 --versus absent:play", "No module named 'absent'"),
        ("--player absent.py:play", "there is no file absent.py"),
        ("--player my_bot:first", "my_bot.py has no function first"),
        ("--player my_bot:fs.HIDDEN", "is no function, but -1"),
        ("--player my_bot:broken", "KeyError: 'shape"),
        ("--player my_bot:broken", " (my_bot.py, line 12)"),
        ("--player my_bot:broken", "game 0 of seed 5"),
        ("--player my_bot:stuck", "game 0 of seed 5: cell (0, 0) is already open"),
        ("--player my_bot:quits", "my_bot:quits: SystemExit (my_bot.py, line 18)"),
        ("--player bots/first:play", "a path ends in .py, as in bots/first.py:play"),
        ("--player bot.v2.py:play", "cannot import bot.v2, for its dot; rename the file"),
        ("--player script:play", "cannot import script: SystemExit: 3 (script.py, line 1)"),
        ("--player json.py:loads", "the name json is taken"),
    ],
)
def test_a_player_that_is_missing_or_fails(cli, bot, options, message):
    Path("script.py").write_text("raise SystemExit(3)")
    Path("json.py").touch()
    Path("bot.v2.py").touch()
    assert message in cli(f"{SMALL} --seed 5 {options}").error


@pytest.fixture
def cluster():
    distributed = pytest.importorskip("distributed")
    with distributed.LocalCluster(
        n_workers=1,
        threads_per_worker=1,
        processes=False,
        protocol="tcp",
        host="127.0.0.1",
        dashboard_address="127.0.0.1:0",
    ) as cluster:
        yield cluster


def test_a_dask_cluster_gives_the_same_result(cli, cluster):
    logging.disable(logging.DEBUG)
    try:
        there = cli(f"{SMALL} --seed 5 --json --scheduler {cluster.scheduler_address}").json
        assert logging.root.manager.disable == logging.DEBUG
    finally:
        logging.disable(logging.NOTSET)
    assert cluster.scheduler.n_tasks > 0
    assert there == cli(f"{SMALL} --seed 5 --json").json


def test_a_cluster_that_drops_the_work(cli, cluster, monkeypatch):
    def dropped(*args, **keywords):
        raise CancelledError

    monkeypatch.setattr("fastsweep._cli.commands.simulate.simulate", dropped)
    assert "did not finish" in cli(f"{SMALL} --scheduler {cluster.scheduler_address}").error


def test_a_scheduler_that_does_not_answer(cli):
    pytest.importorskip("distributed")
    dask = pytest.importorskip("dask")
    with socket.socket() as deaf, dask.config.set({"distributed.comm.timeouts.connect": "0.2s"}):
        deaf.bind(("127.0.0.1", 0))
        address = "tcp://{}:{}".format(*deaf.getsockname())
        assert address in cli(f"{SMALL} --scheduler {address}").error
