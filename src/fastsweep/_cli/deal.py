"""Deal random layouts.

One layout is written as a star grid, and several in the form of UVa problem
10189. The same seed and options always give the same layouts.
"""

import json
import sys
from argparse import ArgumentParser, Namespace

from fastsweep._cli import options
from fastsweep._cli.tables import star_rows
from fastsweep._cli.terminal import note
from fastsweep._deal.layouts import deal
from fastsweep._files.streams import MAX_BYTES, File, write_all
from fastsweep._model.level import checked_integer
from fastsweep.formats._names import BINARY, WRITABLE
from fastsweep.formats._write import output_format, write_layouts

EXAMPLES = (
    "fastsweep deal expert --seed 7",
    "fastsweep deal expert --no-guess --click 8 15 --format tatham",
    "fastsweep deal --rows 8 --cols 8 --mines 10 --count 1000 -o layouts.npy",
)


def configure(parser: ArgumentParser) -> None:
    options.add_level(parser)
    parser.add_argument(
        "--click",
        type=int,
        nargs=2,
        default=[0, 0],
        metavar=("ROW", "COL"),
        help="the first click (default: 0 0)",
    )
    options.add_dealing(parser)
    options.add_index(parser)
    parser.add_argument(
        "-n", "--count", type=int, default=1, metavar="N", help="how many layouts (default: 1)"
    )
    parser.add_argument(
        "-o", "--output", default="-", metavar="FILE", help="write here, not to standard output"
    )
    parser.add_argument(
        "--format", help=f"{', '.join(WRITABLE['layout'])}; by default the suffix of FILE decides"
    )
    options.add_json(parser)


def run(args: Namespace) -> None:
    level = options.level(args, most_cells=MAX_BYTES)
    count = checked_integer("--count", args.count, 1, MAX_BYTES // (level.rows * level.cols))
    target: File = sys.stdout.buffer if args.output == "-" else args.output
    _check_output(args, target)
    seed = options.seed(args)
    layouts = deal(
        level,
        args.click,
        first_click=args.first_click,
        no_guess=args.no_guess,
        seed=seed,
        index=args.index,
        count=count,
    )
    if args.json:
        document = options.level_document(level, args) | {
            "no_guess": args.no_guess,
            "seed": seed,
            "index": args.index,
            "click": args.click,
            "layouts": [star_rows(layout) for layout in layouts],
        }
        write_all(target, json.dumps(document).encode() + b"\n", binary=False)
        return
    if args.seed is None:
        note(f"seed {seed}")
    write_layouts(target, layouts, click=args.click, format=args.format)


def _check_output(args: Namespace, target: File) -> None:
    """Refuse what could not be written, since a no-guess deal may take long."""
    if isinstance(target, str):
        options.check_target(target)
    if args.json:
        if args.format is not None:
            raise ValueError("give --json or --format, not both")
        return
    format = output_format(target, "layout", args.format)
    if format in BINARY and args.output == "-" and sys.stdout.isatty():
        raise ValueError(f"the format {format} is binary; send it to a file or a pipe")
    if format == "mbf" and args.count > 1:
        raise ValueError(f"an .mbf file holds one layout, not {args.count}")
