"""The command line.

Each command is a module of its own name, with a docstring for `--help`, some EXAMPLES,
`configure(parser)` and `run(args)`. A command reports bad input by raising; `main` turns that
into one line and an exit status.
"""

import argparse
import os
import sys
from collections.abc import Sequence
from typing import NoReturn

from fastsweep._cli import counts, deal, hint, odds, play, reveal, review, simulate
from fastsweep._cli.extras import MissingExtra
from fastsweep._cli.terminal import describe_error, note
from fastsweep._core.config import VERSION
from fastsweep._model.errors import BudgetExceeded

COMMANDS = (play, hint, review, deal, reveal, counts, odds, simulate)

FAILED = 2
INTERRUPTED = 130  # as a shell reports SIGINT
PIPE_CLOSED = 141  # and SIGPIPE


def main(argv: Sequence[str] | None = None) -> int:
    """Run one command, and return its exit status."""
    try:
        status = _run(argv)
        sys.stdout.flush()
        return status
    except KeyboardInterrupt:
        return INTERRUPTED
    except BrokenPipeError:
        _settle_output()
        return PIPE_CLOSED
    except (ValueError, IndexError, OSError, MemoryError, BudgetExceeded, MissingExtra) as error:
        _settle_output()
        note("fastsweep: error: " + " ".join(describe_error(error).splitlines()))
        return FAILED


def _run(argv: Sequence[str] | None) -> int:
    if sys.stdout is None:
        raise OSError("standard output is closed")
    parser = _parser()
    try:
        args = parser.parse_args(argv)
    except SystemExit:  # after --help
        return 0
    if args.version:
        print(f"fastsweep {VERSION}")
    elif args.command is None:
        parser.print_help()
    else:
        args.run(args)
    return 0


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise ValueError(f"{message} (see '{self.prog} --help')")


def _parser() -> argparse.ArgumentParser:
    # Abbreviations are off, since any new option could break a script that used one.
    parser = _Parser(
        prog="fastsweep",
        description="A fast, exact Minesweeper engine. A cell is ROW COL, counted from 0.",
        epilog=_examples([command.EXAMPLES[0] for command in COMMANDS])
        + "\n\n'fastsweep COMMAND --help' describes a command.",
        formatter_class=argparse.RawDescriptionHelpFormatter,
        allow_abbrev=False,
    )
    parser.add_argument("--version", action="store_true", help="show the version and exit")
    commands = parser.add_subparsers(dest="command", title="commands", metavar="COMMAND")
    for command in COMMANDS:
        description = command.__doc__ or ""
        subparser = commands.add_parser(
            command.__name__.rpartition(".")[2],
            help=description.partition("\n")[0],
            description=description,
            epilog=_examples(command.EXAMPLES),
            formatter_class=argparse.RawDescriptionHelpFormatter,
            allow_abbrev=False,
        )
        command.configure(subparser)
        subparser.set_defaults(run=command.run)
    return parser


def _examples(lines: Sequence[str]) -> str:
    return "\n  ".join(["examples:", *lines])


def _settle_output() -> None:
    """Drop what cannot be written, or Python would try again at exit and complain."""
    try:
        if sys.stdout is not None:
            sys.stdout.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
