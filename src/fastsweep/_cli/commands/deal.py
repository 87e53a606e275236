"""Deal random layouts.

One layout is written as a star grid, and several in the form of UVa problem
10189. The same seed and options always give the same layouts.
"""

import json
import sys
from argparse import ArgumentParser, Namespace
from bisect import bisect

from fastsweep._cli import options
from fastsweep._cli.tables import star_rows
from fastsweep._cli.terminal import note
from fastsweep._deal.layouts import deal
from fastsweep._files.streams import MAX_BYTES, File, write_all
from fastsweep._model.integers import checked_integer
from fastsweep._model.level import Level
from fastsweep.formats._table import writable
from fastsweep.formats._write import output_format, write_layouts

EXAMPLES = (
    "fastsweep deal expert --seed 7",
    "fastsweep deal expert --no-guess --click 8 15 --format tatham",
    "fastsweep deal intermediate --difficulty hard --count 10",
    "fastsweep deal --rows 8 --cols 8 --mines 10 --count 1000 -o layouts.npy",
)


def configure(parser: ArgumentParser) -> None:
    options.add_level(parser)
    options.add_cell(parser, "--click", "the first click (default: 0 0)", default=[0, 0])
    options.add_dealing(parser)
    options.add_difficulty(parser)
    options.add_index(parser)
    parser.add_argument(
        "-n", "--count", type=int, default=1, metavar="N", help="how many layouts (default: 1)"
    )
    parser.add_argument(
        "-o", "--output", default="-", metavar="FILE", help="write here, not to standard output"
    )
    parser.add_argument(
        "--format", help=f"{', '.join(writable('layout'))}; by default the suffix of FILE decides"
    )
    options.add_json(parser)


def run(args: Namespace) -> None:
    level = options.level(args, most_cells=MAX_BYTES)
    count = checked_integer("--count", args.count, 1, MAX_BYTES // (level.rows * level.cols))
    target: File = sys.stdout.buffer if args.output == "-" else args.output
    seed = options.seed(args)
    about = options.level_document(level, args) | {
        **options.dealing_document(args),
        "seed": seed,
        "index": args.index,
        "click": args.click,
    }
    _check_output(args, target, level, about)
    layouts = deal(
        level,
        args.click,
        first_click=args.first_click,
        no_guess=args.no_guess,
        difficulty=args.difficulty,
        seed=seed,
        index=args.index,
        count=count,
    )
    if args.json:
        write_all(target, _json(about, [star_rows(layout) for layout in layouts]), binary=False)
        return
    if args.seed is None:
        note(f"seed {seed}")
    write_layouts(target, layouts, click=args.click, format=args.format)


def _json(about: dict[str, object], layouts: list[list[str]]) -> bytes:
    return json.dumps(about | {"layouts": layouts}).encode() + b"\n"


def _json_size(about: dict[str, object], count: int, rows: int, cols: int) -> int:
    """A list is as long as its items with a ", " each, since its brackets replace the last."""
    row = cols + len('""')
    layout = rows * (row + len(", "))
    return len(_json(about, [])) - len("[]") + count * (layout + len(", "))


def _check_output(args: Namespace, target: File, level: Level, about: dict[str, object]) -> None:
    """Refuse what could not be written, since the deal may take long."""
    if isinstance(target, str):
        options.check_target(target)
    if args.json and args.format is not None:
        raise ValueError("give --json or --format, not both")
    format = None if args.json else output_format(target, "layout", args.format)
    if format and format.binary and args.output == "-" and sys.stdout.isatty():
        raise ValueError(f"the format {format.name} is binary; send it to a file or a pipe")

    def size(count: int) -> int:
        if format is None:
            return _json_size(about, count, level.rows, level.cols)
        return format.size(count, level.rows, level.cols, tuple(args.click))

    if size(args.count) > MAX_BYTES:
        most = bisect(range(1, args.count), MAX_BYTES, key=size)
        raise ValueError(
            f"as {format.name if format else 'JSON'}, the output would take {size(args.count):,} "
            "bytes, and the limit is 1 GiB; "
            + (f"--count {most} fits" if most else "choose a smaller board or another format")
        )
