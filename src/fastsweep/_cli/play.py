"""Play in the terminal, by mouse or keyboard.

Click to open a cell, or the cells round a number; right-click to flag. The
keys are listed under the board. With no level, the game is a beginner's.
"""

import sys
from argparse import ArgumentParser, Namespace

from fastsweep._cli import options
from fastsweep._cli.extras import require
from fastsweep._cli.terminal import note
from fastsweep._deal.dealer import Dealer
from fastsweep._model.seeds import checked_index

EXAMPLES = (
    "fastsweep play expert --no-guess",
    "fastsweep play --rows 12 --cols 20 --mines 45 --first-click opening",
)
MOST_CELLS = 10**6


def configure(parser: ArgumentParser) -> None:
    options.add_level(parser)
    options.add_dealing(parser)
    options.add_index(parser)


def run(args: Namespace) -> None:
    if args.level is args.rows is args.cols is args.mines is None:
        args.level = "beginner"
    level = options.level(args, most_cells=MOST_CELLS)
    Dealer(level, args.first_click, args.no_guess).check((0, 0))  # if not there, then nowhere
    seed, index = options.seed(args), checked_index(args.index)
    require("play", "play")
    if not (sys.stdin and sys.stdin.isatty() and sys.stdout.isatty()):
        raise ValueError("play needs a terminal, not a file or a pipe")
    from fastsweep._cli.tui.app import Minesweeper

    app = Minesweeper(
        level, first_click=args.first_click, no_guess=args.no_guess, seed=seed, index=index
    )
    app.run()
    note(f"The last game was --seed {seed} --index {app.index}")
    if app.return_code:
        sys.exit(app.return_code)
