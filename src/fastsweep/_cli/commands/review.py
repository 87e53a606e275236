"""Review played games: the score, each needless guess, and the move that lost.

FILE is a replay (.avf, .evf, .mvf, .rmv or .rawvf) or a saved game. On a
board, ? marks the cells that the move opened at a risk, and ok one that was
certainly safe. Several files give a table.
"""

from __future__ import annotations

import glob
import os
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Sequence

from fastsweep._cli import options
from fastsweep._cli.lessons import lessons, print_lesson
from fastsweep._cli.played import Played
from fastsweep._cli.summary import efficiency, guessing_moves, speed, survival
from fastsweep._cli.tables import print_columns, showable, size_text
from fastsweep._cli.terminal import BOLD, describe_error, note, paint, print_json, progress_bar
from fastsweep._files.names import printable
from fastsweep._model.errors import BudgetExceeded
from fastsweep._model.wording import plural
from fastsweep._review.review import Judged
from fastsweep.formats._read import read_game_or_replay
from fastsweep.formats._table import named_format, readable

EXAMPLES = (
    "fastsweep review game.avf",
    "fastsweep review game.rmv --plot guesses.png",
    "fastsweep review monday.avf tuesday.evf saved.json --json",
)


def configure(parser: ArgumentParser) -> None:
    parser.add_argument(
        "files", nargs="+", metavar="FILE", help="a replay or a saved game, or - for standard input"
    )
    parser.add_argument(
        "--format",
        help="the format of every FILE, where suffix and contents do not tell: "
        + ", ".join(readable("played game")),
    )
    options.add_plot(parser, "the last board, with the guesses marked")
    options.add_json(parser)


def run(args: Namespace) -> None:
    if args.format is not None:  # A wrong one is no fault of each file.
        named_format(args.format, "played game", readable("played game"))
    files = [file for name in args.files for file in _matches(name)]
    if len(files) == 1:
        _review_one(files[0], args)
    elif args.plot is not None:
        raise ValueError(f"--plot draws one game, and there are {len(files)} files")
    else:
        _review_many(files, args)


def _matches(name: str) -> list[str]:
    """The shells of Windows leave `*.avf` to the program."""
    return [name] if os.path.exists(name) else sorted(glob.glob(name)) or [name]


def _played(file: str, format: str | None) -> Played:
    found = read_game_or_replay(options.source(file), format=format)
    try:
        return Played.of(file, found)
    except (ValueError, BudgetExceeded) as error:
        raise ValueError(f"{file}: {error}") from None


def _review_one(file: str, args: Namespace) -> None:
    options.check_plot(args)
    played = _played(file, args.format)
    if args.plot:
        from fastsweep._cli import plots

        title = "\n".join(played.summary())
        plots.save(plots.guesses(played.game.view, played.review.verdicts, title), args.plot)
    if args.json:
        print_json({"games": [_document(played)]})
        return
    by = f" by {played.player}" if played.player else ""
    print(paint(showable(f"{file}: {size_text(played.game.level)}, {played.result}{by}"), BOLD))
    print(*played.summary(), sep="\n")
    for lesson in lessons(played):
        print_lesson(lesson, played)


def _review_many(files: Sequence[str], args: Namespace) -> None:
    documents: list[dict[str, object]] = []
    rows, failures = [], []
    for file in progress_bar(files, unit=" files"):
        try:
            played = _played(file, args.format)
        except (ValueError, OSError, MemoryError) as error:
            reason = describe_error(error)
            is_named = reason.startswith((f"{file}: ", f"{printable(file)}: "))
            failures.append(reason if is_named else f"{file}: {reason}")
            documents.append({"file": file, "error": failures[-1]})
            continue
        if args.json:
            documents.append(_document(played))
        else:
            rows.append(_row(played))
    if args.json:
        print_json({"games": documents})
    elif rows:
        print_columns(rows, to_the_left=("file", "level", "result", "player"))
    sys.stdout.flush()
    for failure in failures:
        note(f"fastsweep: {failure}")
    if failures:
        raise ValueError(
            f"{len(failures)} of the {plural(len(files), 'file')} could not be reviewed"
        )


def _row(played: Played) -> dict[str, str]:
    found, clicks = played.review, played.clicks
    rows, cols, mines = played.game.level
    solved, bbbv = found.solved_bbbv, found.measures.bbbv
    risky, needless = guessing_moves(found)
    return {
        "file": played.file,
        "level": f"{rows}x{cols}/{mines}",
        "result": played.result,
        "time": _decimal(played.seconds, 3),
        "3BV": f"{solved}" + f"/{bbbv}" * (solved != bbbv),
        "3BV/s": _decimal(speed(found, played.seconds), 2),
        "clicks": str(clicks),
        "IOE": _decimal(efficiency(found, clicks), 2),
        "ZiNi": str(found.measures.zini),
        "guesses": str(len(risky)),
        "needless": str(len(needless)),
        "survival": survival(found),
        "player": played.player,
    }


def _decimal(figure: float | None, places: int) -> str:
    return "-" if figure is None else f"{figure:.{places}f}"


def _document(played: Played) -> dict[str, object]:
    found, clicks = played.review, played.clicks
    proofs = {lesson.number: lesson.proof for lesson in lessons(played)}

    def guess(judged: Judged) -> dict[str, object]:
        number, cell, verdict = judged
        proof = proofs.get(number)
        return {
            "move": number,
            "seconds": played.seconds_at(number),
            "cell": cell,
            **verdict._asdict(),
            "safe_cell": proof and proof.cell,
            "proof": proof and str(proof),
        }

    return {
        "file": played.file,
        "player": played.player,
        **played.game.level._asdict(),
        "status": played.game.status,
        "seconds": played.seconds,
        **played.clicks_by_kind,
        "clicks": clicks,
        **found.measures._asdict(),
        "solved_bbbv": found.solved_bbbv,
        "bbbv_per_second": speed(found, played.seconds),
        "ioe": efficiency(found, clicks),
        "survival": found.survival,
        "guesses": [guess(judged) for judged in found.verdicts if judged[2].risk],
        "loss": found.loss and guess(found.loss),
    }
