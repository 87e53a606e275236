"""Print the exact chance that the first click is an opening.

An opening is a cell with no mine on it or round it. Rows and columns that are
alike are printed once, under a range such as 1-28.
"""

from argparse import ArgumentParser, Namespace

from fastsweep._cli import options
from fastsweep._cli.tables import print_chances, setting
from fastsweep._cli.terminal import print_json
from fastsweep._deal.odds import opening_map

EXAMPLES = (
    "fastsweep odds expert",
    "fastsweep odds beginner --full",
    "fastsweep odds expert --first-click windows --plot odds.png",
)
MOST_CELLS = 10**7


def configure(parser: ArgumentParser) -> None:
    options.add_level(parser)
    parser.add_argument("--full", action="store_true", help="print every row and column")
    options.add_plot(parser, "the map")
    options.add_json(parser)


def run(args: Namespace) -> None:
    level = options.level(args, most_cells=MOST_CELLS)
    options.check_plot(args)
    chances = opening_map(level, first_click=args.first_click)
    title = f"Chance of an opening, in %: {setting(level, args.first_click)}"
    if args.plot:
        from fastsweep._cli import plots

        plots.save(plots.heat_map(chances, title), args.plot)
    if args.json:
        print_json(options.level_document(level, args) | {"probabilities": chances.tolist()})
    else:
        print(title, end="\n\n")
        print_chances(chances, 3, fold=not args.full)
