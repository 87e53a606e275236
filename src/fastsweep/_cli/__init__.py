"""The command line.

Each command is a module in commands/, with a docstring for `--help`, some EXAMPLES,
`configure(parser)` and `run(args)`. A command reports bad input by raising; `main` turns that
into one line and an exit status. Only the command that is named is imported.
"""

import argparse
import os
import sys
import warnings
from collections.abc import Container, Sequence
from importlib import import_module
from typing import NoReturn

from fastsweep._cli.terminal import allow_colour, describe_error, note
from fastsweep._core import VERSION
from fastsweep._core.extras import MissingExtra
from fastsweep._model.errors import BudgetExceeded

# What `fastsweep --help` says of each: the job, and the arguments of an example.
COMMANDS = {
    "play": ("Play in the terminal, by mouse or keyboard.", "expert --no-guess"),
    "hint": (
        "Show the mine probabilities of a position, the best move, and why it is safe.",
        "position.txt",
    ),
    "review": (
        "Review played games: the score, each needless guess, and the move that lost.",
        "game.avf",
    ),
    "deal": ("Deal random layouts.", "expert --seed 7"),
    "reveal": ("Click a cell, and print the board that results.", "board.txt 3 0"),
    "counts": ("Print a layout with its numbers.", "field.txt"),
    "odds": ("Print the exact chance that the first click is an opening.", "expert"),
    "simulate": ("Play many games, and print how many were won.", "expert --games 10000"),
    "puzzles": (
        "Write puzzles for a language model, as JSON Lines.",
        "beginner -n 1000 -o train.jsonl",
    ),
}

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
    parser = _parser(sys.argv[1:] if argv is None else argv)
    try:
        args = parser.parse_args(argv)
    except SystemExit:  # after --help
        return 0
    if args.version:
        print(f"fastsweep {VERSION}")
    elif args.command is None:
        parser.print_help()
    else:
        allow_colour()
        with warnings.catch_warnings():
            warnings.showwarning = lambda message, *_, **__: note(f"fastsweep: warning: {message}")
            args.run(args)
    return 0


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise ValueError(f"{message} (see '{self.prog} --help')")


def _parser(wanted: Container[str] = COMMANDS) -> argparse.ArgumentParser:
    """Every command is listed, but only those that are wanted get their arguments."""
    # Abbreviations are off, since any new option could break a script that used one.
    parser = _Parser(
        prog="fastsweep",
        description="A fast, exact Minesweeper engine. A cell is ROW COL, counted from 0.",
        epilog=_examples([f"fastsweep {name} {it}" for name, (_, it) in COMMANDS.items()])
        + "\n\n'fastsweep COMMAND --help' describes a command.",
        formatter_class=argparse.RawDescriptionHelpFormatter,
        allow_abbrev=False,
    )
    parser.add_argument("--version", action="store_true", help="show the version and exit")
    commands = parser.add_subparsers(dest="command", title="commands", metavar="COMMAND")
    for name, (summary, _) in COMMANDS.items():
        subparser = commands.add_parser(
            name,
            help=summary,
            formatter_class=argparse.RawDescriptionHelpFormatter,
            allow_abbrev=False,
        )
        if name in wanted:
            command = import_module(f"{__name__}.commands.{name}")
            subparser.description, subparser.epilog = command.__doc__, _examples(command.EXAMPLES)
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
