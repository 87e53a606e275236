"""The arguments that several commands share, and what they stand for."""

import errno
import os
import secrets
import sys
from argparse import ArgumentParser, Namespace, _ActionsContainer

from fastsweep._core.extras import require
from fastsweep._files.names import suffix_of
from fastsweep._files.streams import File
from fastsweep._model.first_click import DEFAULT_RULE, RULES
from fastsweep._model.integers import checked_seed
from fastsweep._model.level import GRADES, LEVELS, Level, checked_level
from fastsweep._model.wording import joined
from fastsweep.formats._format import Kind
from fastsweep.formats._table import readable

PICTURE_SUFFIXES = (".png", ".svg", ".pdf")
# A drawn seed is short enough to type, and to pass through a JSON reader that has only doubles.
DRAWN_SEEDS = 10**12


def add_source(parser: ArgumentParser, kind: Kind, *, optional: bool = False) -> None:
    nargs = "?" if optional else None
    parser.add_argument(
        "file", metavar="FILE", nargs=nargs, help=f"a {kind}, or - for standard input"
    )
    parser.add_argument(
        "--format",
        help=f"the format of FILE, where its suffix and contents do not tell: "
        f"{', '.join(readable(kind))}",
    )


def add_encoding(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--encoding", metavar="NAME", help="that of a text file, if it is not detected rightly"
    )


def source(name: str) -> File:
    if name != "-":
        return name
    if sys.stdin is None:
        raise OSError("standard input is closed")
    return sys.stdin.buffer


def add_cell(
    parser: _ActionsContainer, option: str, help: str, default: list[int] | None = None
) -> None:
    parser.add_argument(
        option, type=int, nargs=2, default=default, metavar=("ROW", "COL"), help=help
    )


def add_size(parser: ArgumentParser) -> None:
    group = parser.add_argument_group("level", "Name a preset, give the three numbers, or both.")
    group.add_argument("level", nargs="?", metavar="LEVEL", help=", ".join(LEVELS))
    for field in Level._fields:
        group.add_argument(f"--{field}", type=int, metavar="N", help=f"the number of {field}")


def add_level(parser: ArgumentParser) -> None:
    add_size(parser)
    parser.add_argument(
        "--first-click",
        "--rule",
        type=str.lower,
        choices=RULES,
        default=DEFAULT_RULE,
        metavar="RULE",
        help="what the first click is promised: "
        + joined((f"{name} ({rule.promise})" for name, rule in RULES.items()), "or")
        + f"; the default is {DEFAULT_RULE}",
    )


def add_difficulty(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--difficulty",
        type=str.lower,
        choices=GRADES,
        metavar="GRADE",
        help="deal only boards that logic clears, and at exactly this grade: easy (one number at "
        "a time), medium (two) or hard (more)",
    )


def level(args: Namespace, *, most_cells: int | None = None) -> Level:
    """Return the preset, with any of --rows, --cols and --mines in place of its own."""
    numbers = {} if args.level is None else checked_level(args.level)._asdict()
    numbers |= {name: number for name in Level._fields if (number := vars(args)[name]) is not None}
    missing = [f"--{name}" for name in Level._fields if name not in numbers]
    if missing:
        raise ValueError(f"name a level ({', '.join(LEVELS)}), or give {' and '.join(missing)}")
    chosen = Level(**numbers)
    return chosen if most_cells is None else checked_size(chosen, args.command, most_cells)


def checked_size(chosen: Level, command: str, most_cells: int) -> Level:
    rows, cols, _ = chosen
    if rows * cols > most_cells:
        raise ValueError(
            f"{command} takes at most {most_cells:,} cells, and {rows}x{cols} has {rows * cols:,}"
        )
    return chosen


def level_document(chosen: Level, args: Namespace) -> dict[str, object]:
    """Return the keys with which a JSON document about a level starts."""
    return {**chosen._asdict(), "first_click": args.first_click}


def dealing_document(args: Namespace) -> dict[str, object]:
    return {
        "no_guess": args.no_guess or args.difficulty is not None,
        **({} if args.difficulty is None else {"difficulty": args.difficulty}),
    }


def add_dealing(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--no-guess", action="store_true", help="deal only boards that logic alone clears"
    )
    add_seed(parser)


def add_seed(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--seed", type=int, metavar="N", help="0 to 2^64 - 1; by default one is drawn and shown"
    )


def add_index(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--index", type=int, default=0, metavar="N", help="start at this game of the seed, not 0"
    )


def seed(args: Namespace) -> int:
    return secrets.randbelow(DRAWN_SEEDS) if args.seed is None else checked_seed(args.seed)


def add_json(parser: ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="write one JSON object, for scripts")


def add_plot(parser: ArgumentParser, subject: str) -> None:
    parser.add_argument(
        "--plot", metavar="FILE", help=f"also draw {subject}, as {', '.join(PICTURE_SUFFIXES)}"
    )


def check_plot(args: Namespace, extra: str = "plot") -> None:
    """Refuse, before any long work, a picture that could not be saved."""
    if args.plot is None:
        return
    if suffix_of(args.plot) not in PICTURE_SUFFIXES:
        raise ValueError(f"{args.plot}: a picture's name ends in {', '.join(PICTURE_SUFFIXES)}")
    check_target(args.plot)
    require(extra, "--plot")


def check_target(path: str) -> None:
    """Refuse, before any long work, a path where no file can be."""
    if not path:
        raise ValueError("the name of the file to write is empty")
    if os.path.isdir(path):
        raise IsADirectoryError(errno.EISDIR, os.strerror(errno.EISDIR), path)
    folder = os.path.dirname(path)
    if folder and not os.path.isdir(folder):
        raise FileNotFoundError(errno.ENOENT, "No such directory", folder)
    needed = [path] if os.path.exists(path) else []
    if not needed or (os.path.isfile(path) and not os.path.islink(path)):
        needed.append(folder or ".")  # Even a replacement is first written beside the old file.
    if not all(os.access(it, os.W_OK) for it in needed):
        raise PermissionError(errno.EACCES, os.strerror(errno.EACCES), path)
