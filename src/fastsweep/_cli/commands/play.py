"""Play in the terminal, by mouse or keyboard.

Click to open a cell, or the cells round a number; right-click to flag. The
keys are listed under the board. With no level, the game is a beginner's. In
place of LEVEL, name a saved game or a replay to go on from it, or give a
?b=...&m=... link to play its board.
"""

import os
import sys
from argparse import ArgumentParser, Namespace

from fastsweep._cli import options
from fastsweep._cli.terminal import note
from fastsweep._cli.tui.attempt import Attempt
from fastsweep._cli.tui.settings import MOST_CELLS, Settings
from fastsweep._core.extras import require
from fastsweep._game.saved import record_of
from fastsweep._model.guesses import CHANCE, GUESSES
from fastsweep._model.integers import checked_index
from fastsweep._model.level import LEVELS
from fastsweep._model.wording import joined
from fastsweep.formats._tools.link import stands_for_a_file

EXAMPLES = (
    "fastsweep play expert --no-guess",
    "fastsweep play expert --guesses strict",
    "fastsweep play intermediate --difficulty hard",
    "fastsweep play --rows 12 --cols 20 --mines 45 --first-click opening",
    "fastsweep play game.json",
)


def configure(parser: ArgumentParser) -> None:
    options.add_level(parser)
    options.add_dealing(parser)
    options.add_difficulty(parser)
    parser.add_argument(
        "--guesses",
        type=str.lower,
        choices=GUESSES,
        default=CHANCE,
        metavar="RULE",
        help="what a click does on a cell that may or may not be a mine: "
        + joined((f"{name} ({effect})" for name, effect in GUESSES.items()), "or")
        + f"; the default is {CHANCE}",
    )
    options.add_index(parser)


def run(args: Namespace) -> None:
    is_file = _names_a_file(args.level)
    settings, attempt = _from_file(args) if is_file else _from_options(args)
    require("play", "play")
    if not (sys.stdin and sys.stdin.isatty() and sys.stdout.isatty()):
        raise ValueError("play needs a terminal, not a file or a pipe")
    from fastsweep._cli.tui.app import Minesweeper

    app = Minesweeper(settings, attempt)
    app.run()
    record = record_of(app.game)
    was_given = record.layout is not None and record.dealt_for is None
    if record.seed is not None and not was_given:
        last = app.settings
        was_typed = not is_file and last.arguments == settings.arguments
        level = "" if was_typed else f"{last.arguments} "
        note(f"The last game was {level}--seed {last.seed} --index {last.game_index}")
    if app.return_code:
        sys.exit(app.return_code)


def _names_a_file(name: str | None) -> bool:
    """A mistyped level is a bare word, and a mistyped file is not."""
    if not name or name.lower() in LEVELS:
        return False
    return os.path.exists(name) or "." in name or stands_for_a_file(name)


def _from_options(args: Namespace) -> tuple[Settings, Attempt]:
    if args.level is args.rows is args.cols is args.mines is None:
        args.level = "beginner"
    dealing = args.first_click, args.no_guess, args.difficulty
    level, seed = options.level(args, most_cells=MOST_CELLS), options.seed(args)
    settings = Settings(level, *dealing, seed, checked_index(args.index), args.guesses)
    return settings, Attempt(settings.new_game())


def _from_file(args: Namespace) -> tuple[Settings, Attempt]:
    parser = ArgumentParser()
    configure(parser)
    for name, default in vars(parser.parse_args([])).items():
        if name != "level" and vars(args)[name] != default:
            option = "--" + name.replace("_", "-")
            raise ValueError(f"{args.level} has its own level and settings; leave out {option}")
    attempt = Attempt.load(args.level)
    return Settings(LEVELS["beginner"], seed=options.seed(args)).after(attempt.game), attempt
