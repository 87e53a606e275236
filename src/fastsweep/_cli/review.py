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
from fastsweep._cli.played import Lesson, Played
from fastsweep._cli.summary import (
    clock,
    efficiency,
    guessing_moves,
    proof_within_budget,
    speed,
    survival,
)
from fastsweep._cli.tables import print_columns, print_table, showable, size_text
from fastsweep._cli.terminal import (
    ALARM,
    BLUE,
    BOLD,
    DIM,
    GREEN,
    PLAIN,
    describe_error,
    note,
    paint,
    print_json,
)
from fastsweep._cli.wording import describe_verdict
from fastsweep._draw.text import SYMBOLS, wrapped
from fastsweep._files.names import printable
from fastsweep._model.errors import BudgetExceeded
from fastsweep._model.plural import several
from fastsweep._model.types import Cell, View
from fastsweep._review.review import Judged
from fastsweep._solver.proof import Proof
from fastsweep.formats._read import read_game_or_replay
from fastsweep.formats._table import readable

EXAMPLES = (
    "fastsweep review game.avf",
    "fastsweep review game.rmv --plot guesses.png",
    "fastsweep review monday.avf tuesday.evf saved.json --json",
)

MOST_SHOWN = 30  # rows or columns; of a larger board, only the part that matters is printed
MARGIN = 4
TEXT_WIDTH = 78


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
    found = read_game_or_replay(options.source(Namespace(file=file)), format=format)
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
    for lesson in played.lessons():
        _print_lesson(lesson, played)


def _review_many(files: Sequence[str], args: Namespace) -> None:
    from tqdm import tqdm  # slow to import

    documents: list[dict[str, object]] = []
    rows, failures = [], []
    quiet = not (sys.stderr and sys.stderr.isatty())
    for file in tqdm(files, unit=" files", leave=False, disable=quiet):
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
            f"{len(failures)} of the {several(len(files), 'file')} could not be reviewed"
        )


def _print_lesson(lesson: Lesson, played: Played) -> None:
    seconds, loss = played.seconds_at(lesson.number), played.review.loss
    heading = f"Move {lesson.number}" + ("" if seconds is None else f", at {clock(seconds)}")
    if lesson.kind == "chord":
        heading += f", a chord on {lesson.cell}"
    if loss and loss[0] == lesson.number:
        heading += ", lost the game"
    print()
    print(paint(heading, BOLD))
    for _, cell, verdict in lesson.risky:
        print(f"{cell} is {describe_verdict(verdict)}.")
    marks = {cell: ("?", ALARM) for _, cell, _ in lesson.risky}
    if lesson.proof:
        numbers = (cell for step in lesson.proof.steps for cell in step.numbers)
        marks |= {cell: (SYMBOLS[int(lesson.view[cell])], f"{BOLD};{GREEN}") for cell in numbers}
        marks[lesson.proof.cell] = "ok", GREEN
    _print_view(lesson.view, marks)
    mines = played.game.level.mines
    for _, cell, verdict in lesson.risky:
        if verdict.risk == 1 and (proof := proof_within_budget(lesson.view, mines, cell)):
            _print_proof(proof)
    if lesson.proof:
        _print_proof(lesson.proof)


def _print_proof(proof: Proof) -> None:
    print(f"Why {proof.cell} was {'a mine' if proof.is_mine else 'safe'} ({proof.difficulty}):")
    for step in str(proof).splitlines():
        print(*(f"  {line}" for line in wrapped(step, TEXT_WIDTH)), sep="\n")


def _print_view(view: View, marks: dict[Cell, tuple[str, str]]) -> None:
    rows, cols = (
        range(length)
        if length <= MOST_SHOWN
        else range(max(min(marked) - MARGIN, 0), min(max(marked) + MARGIN + 1, length))
        for length, marked in zip(view.shape, zip(*marks, strict=True), strict=True)
    )
    cells = [[marks.get((row, col)) or _entry(int(view[row, col])) for col in cols] for row in rows]
    print_table(cells, rows, cols)


def _entry(shown: int) -> tuple[str, str]:
    return SYMBOLS[shown], PLAIN if shown < 0 else BLUE if shown else DIM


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
    proofs = {lesson.number: lesson.proof for lesson in played.lessons()}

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
