"""Play many games, and print how many were won.

The result depends on the seed and the options, never on where the games ran.
"""

import contextlib
import itertools
import logging
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator, Sequence
from concurrent.futures import CancelledError, Executor

import numpy as np

from fastsweep._cli import options, players
from fastsweep._cli.tables import print_chances, setting
from fastsweep._cli.terminal import print_json, progress_bar
from fastsweep._core.extras import require
from fastsweep._deal.kernel import Dealer
from fastsweep._files.names import printable
from fastsweep._model.first_click import RULES
from fastsweep._model.integers import checked_integer
from fastsweep._model.kernel import first_symmetric_cells
from fastsweep._model.level import Level
from fastsweep._model.types import Cell
from fastsweep._model.view import HIDDEN
from fastsweep._model.wording import plural
from fastsweep._player.tuning import PLAYERS
from fastsweep._simulation.result import Result
from fastsweep._simulation.simulate import simulate

EXAMPLES = (
    "fastsweep simulate expert --games 10000",
    "fastsweep simulate expert --player bot:play --guesses-only --versus best",
    "fastsweep simulate beginner --by-first-click --plot wins.png",
    "fastsweep simulate expert --games 2000000 --scheduler tcp://HOST:8786 --json",
)
MOST_STARTS = 10_000


def configure(parser: ArgumentParser) -> None:
    options.add_level(parser)
    parser.add_argument(
        "-n", "--games", type=int, default=10_000, metavar="N", help="how many (default: 10000)"
    )
    parser.add_argument(
        "--player",
        type=players.name_of,
        default="best",
        metavar="NAME",
        help=f"{', '.join(PLAYERS)} (default: best), or your own as module:function or "
        "file.py:function",
    )
    parser.add_argument(
        "--versus",
        type=players.name_of,
        metavar="NAME",
        help="play the same games with this player too, and print the difference",
    )
    parser.add_argument(
        "--guesses-only",
        action="store_true",
        help="call your own player only where no cell is safe",
    )
    parser.add_argument(
        "--batched", action="store_true", help="give your own player a stack of views at a time"
    )
    start = parser.add_mutually_exclusive_group()
    options.add_cell(start, "--click", "the first click (default: the best known for the rule)")
    start.add_argument(
        "--by-first-click",
        action="store_true",
        help="play that many games from each cell, and map the win rate",
    )
    options.add_dealing(parser)
    options.add_difficulty(parser)
    parser.add_argument(
        "--scheduler", metavar="ADDRESS", help="play on this Dask cluster, not on the local cores"
    )
    options.add_plot(parser, "the map of --by-first-click")
    options.add_json(parser)


def run(args: Namespace) -> None:
    level = options.level(args, most_cells=MOST_STARTS if args.by_first_click else None)
    checked_integer("--games", args.games, 1)
    if args.plot is not None and not args.by_first_click:
        raise ValueError("--plot draws the map of --by-first-click; give both")
    if args.versus is not None and args.by_first_click:
        raise ValueError("--versus compares two players from one first click, not --by-first-click")
    options.check_plot(args)
    seed = options.seed(args)
    about = options.level_document(level, args) | {
        **options.dealing_document(args),
        "player": args.player,
        "guesses_only": args.guesses_only,
        "seed": seed,
        "games": args.games,
    }
    rules = setting(level, args.first_click, args.no_guess, args.difficulty)
    heading = f"{rules}, {printable(args.player)} player"
    if args.by_first_click:
        _map_starts(args, level, seed, about, heading)
        return
    result, *rivals = _play(args, level, seed, [args.click])
    document, lines = about | _document(result), [f"{heading}, seed {seed}", _summary(result)]
    for rival in rivals:
        difference, low, high = result.compare(rival)
        document["versus"] = {
            "player": args.versus,
            **_document(rival),
            "difference": difference,
            "difference_interval": (low, high),
        }
        leader = args.player if low > 0 else args.versus if high < 0 else None
        lines += [
            f"On the same games, {args.versus} {rival}",
            f"Difference: {100 * difference:+.2f} points (95% interval {100 * low:+.2f} to "
            f"{100 * high:+.2f}); {leader or 'neither'} is clearly ahead",
        ]
    if args.json:
        print_json(document)
    else:
        print(*map(printable, lines), sep="\n")


def _map_starts(
    args: Namespace, level: Level, seed: int, about: dict[str, object], heading: str
) -> None:
    symmetric = RULES[args.first_click].is_symmetric
    hidden = np.full(level[:2], HIDDEN, np.int8)
    places = (
        first_symmetric_cells(hidden) if symmetric else np.arange(hidden.size).reshape(hidden.shape)
    )
    firsts = [[divmod(place, level.cols) for place in row] for row in places.tolist()]
    starts = sorted({cell for row in firsts for cell in row})
    Dealer(level, args.first_click, args.no_guess, args.difficulty).check_all()
    results = dict(zip(starts, _play(args, level, seed, starts), strict=True))
    rates = np.array([[results[cell].win_rate for cell in row] for row in firsts])
    title = f"Games won, in %, by first click\n{heading}"
    sample = f"{args.games:,} games from each cell, seed {seed}"
    if args.json:
        clicks = [_document(result) for result in results.values()]
        print_json(about | {"win_rates": rates.tolist(), "clicks": clicks})
    else:
        shown = rates[: (level.rows + 1) // 2, : (level.cols + 1) // 2] if symmetric else rates
        print(title, sample + ("; the rest of the board mirrors this" * symmetric), "", sep="\n")
        print_chances(shown, 1, fold=False, mark_ends=False)
        print(f"\n{_verdict(list(results.values()))}")
    if args.plot:  # Last, so that a full disk does not cost the results.
        from fastsweep._cli import plots

        plots.save(plots.heat_map(rates, f"{title}\n{sample}"), args.plot)


def _verdict(results: list[Result]) -> str:
    """Name a best cell only if it is clearly ahead: of many noisy rates, one is always highest."""
    top = max(results, key=lambda result: result.wins)
    rivals = sum(it is not top and it.interval[1] >= top.interval[0] for it in results)
    if not rivals:
        return _summary(top) + ", clearly the most" * (len(results) > 1)
    return (
        f"No cell is clearly best: the 95% interval of the highest rate, {top.win_rate:.2%}, "
        f"overlaps {plural(rivals, 'other')}; more --games may tell them apart"
    )


def _play(args: Namespace, level: Level, seed: int, clicks: Sequence[Cell | None]) -> list[Result]:
    """The results of --player from each click, and then those of --versus."""
    names = {"--player": args.player} | ({} if args.versus is None else {"--versus": args.versus})
    total = args.games * len(clicks) * len(names)
    results = []
    with contextlib.ExitStack() as stack:
        if args.json:  # What a user's player prints is no part of the document.
            stack.enter_context(contextlib.redirect_stdout(sys.stderr))
        entrants = players.entrants(names)
        executor = stack.enter_context(_executor(args.scheduler))
        bar = stack.enter_context(progress_bar(total=total, unit=" games", unit_scale=True))
        for entrant, click in itertools.product(entrants, clicks):
            with entrant.playing() as player:
                result = simulate(
                    level,
                    args.games,
                    player=player,
                    click=click,
                    first_click=args.first_click,
                    no_guess=args.no_guess,
                    difficulty=args.difficulty,
                    seed=seed,
                    executor=executor,
                    progress=bar.update,
                    guesses_only=args.guesses_only,
                    batched=args.batched,
                    keep=args.versus is not None,
                )
            results.append(result)
    return results


@contextlib.contextmanager
def _executor(address: str | None) -> Iterator[Executor | None]:
    if address is None:
        yield None
        return
    if not address.strip():
        raise ValueError("--scheduler needs an address, such as tcp://HOST:8786")
    require("dask", "--scheduler")
    from distributed import Client, KilledWorker

    before = logging.root.manager.disable
    logging.disable(logging.ERROR)  # Dask's loggers would add whole tracebacks to our one line.
    try:
        with Client(address, set_as_default=False) as client:  # type: ignore[no-untyped-call]
            yield client.get_executor()
    except (CancelledError, KilledWorker, ImportError) as error:
        raise OSError(f"the cluster at {address} did not finish: {error!r}") from None
    finally:
        logging.disable(before)


def _document(result: Result) -> dict[str, object]:
    return {name: getattr(result, name) for name in ("click", "wins", "win_rate", "interval")}


def _summary(result: Result) -> str:
    return f"From {result.click}, {result}"
