"""Review played games: the score, each needless guess, and the move that lost.

FILE is a replay (.avf, .evf, .mvf, .rmv or .rawvf) or a saved game. On a
board, ? marks the cells that the move opened at a risk, and ok one that was
certainly safe. Several files give a table.
"""

from __future__ import annotations

import glob
import os
import re
import sys
import textwrap
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from fastsweep._cli import options
from fastsweep._cli.summary import clock, efficiency, guessing_moves, speed, summary, survival
from fastsweep._cli.tables import print_columns, print_table, showable, size_text
from fastsweep._cli.terminal import ALARM, BLUE, BOLD, DIM, GREEN, PLAIN, note, paint, print_json
from fastsweep._cli.wording import describe_verdict
from fastsweep._draw.text import SYMBOLS
from fastsweep._game.game import Game
from fastsweep._model.errors import BudgetExceeded
from fastsweep._model.plural import several
from fastsweep._model.types import Cell, View
from fastsweep._review.replay import Replay
from fastsweep._review.review import Judged, Review, review, steps
from fastsweep._solver.proof import Proof, explain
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


class Played(NamedTuple):
    """A file with its review. A saved game has no name, times or wasted clicks."""

    file: str
    game: Game
    replay: Replay | None
    review: Review

    @property
    def player(self) -> str:
        return self.replay.player if self.replay else ""

    @property
    def seconds(self) -> float | None:
        return self.replay.seconds if self.replay else None

    @property
    def clicks(self) -> dict[str, int]:
        if self.replay:
            counts = [self.replay.left, self.replay.right, self.replay.chords]
        else:
            kinds = [kind for kind, _ in self.game.moves]
            counts = [kinds.count(kind) for kind in ("reveal", "flag", "chord")]
        return dict(zip(("left", "right", "chords"), counts, strict=True))

    @property
    def result(self) -> str:
        return self.game.status.replace("playing", "unfinished")

    def seconds_at(self, number: int) -> float | None:
        return self.replay.moves[number - 1][0] if self.replay else None

    def summary(self) -> list[str]:
        return summary(self.review, self.seconds, sum(self.clicks.values()))


class Lesson(NamedTuple):
    """A needless guess or the losing move, with the view before it and a proof of a safe cell."""

    number: int
    kind: str
    cell: Cell
    risky: list[Judged]
    view: View
    proof: Proof | None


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
        if isinstance(found, Replay):
            return Played(file, found.game(), found, review(found))
        return Played(file, found, None, review(found))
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
    for lesson in _lessons(played):
        _print_lesson(lesson, played)


def _review_many(files: Sequence[str], args: Namespace) -> None:
    from tqdm import tqdm  # slow to import

    documents: list[dict[str, object]] = []
    rows, failures = [], []
    quiet = not (sys.stderr and sys.stderr.isatty())
    for file in tqdm(files, unit=" files", leave=False, disable=quiet):
        try:
            played = _played(file, args.format)
        except (ValueError, OSError) as error:
            reason = getattr(error, "strerror", None)
            failures.append(f"{file}: {reason}" if reason else str(error))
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


def _lessons(played: Played) -> Iterator[Lesson]:
    loss = played.review.loss
    numbers = guessing_moves(played.review)[1] | ({loss[0]} if loss else set())
    risky: dict[int, list[Judged]] = {number: [] for number in numbers}
    for judged in played.review.verdicts:
        if judged[0] in risky and judged[2].risk:
            risky[judged[0]].append(judged)
    for number, kind, cell, game in steps(played.game):
        if number in risky:
            view = game.view
            yield Lesson(number, kind, cell, risky[number], view, _proof(view, game.level.mines))


def _proof(view: View, mines: int, cell: Cell | None = None) -> Proof | None:
    """The verdicts stand without a proof that is too hard to find."""
    try:
        return explain(view, mines, cell)
    except BudgetExceeded:
        return None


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
    for _, cell, verdict in lesson.risky:
        if verdict.risk == 1 and (proof := _proof(lesson.view, played.game.level.mines, cell)):
            _print_proof(proof)
    if lesson.proof:
        _print_proof(lesson.proof)


def _print_proof(proof: Proof) -> None:
    print(f"Why {proof.cell} was {'a mine' if proof.is_mine else 'safe'} ({proof.difficulty}):")
    for step in str(proof).splitlines():
        # A cell is kept on one line.
        lines = textwrap.wrap(re.sub(r"(?<=\d,) (?=\d)", "_", step), TEXT_WIDTH)
        print(*(f"  {line}".replace("_", " ") for line in lines), sep="\n")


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
    found, clicks = played.review, sum(played.clicks.values())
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
    proofs = {lesson.number: lesson.proof for lesson in _lessons(played)}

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
        **clicks,
        "clicks": sum(clicks.values()),
        **found.measures._asdict(),
        "solved_bbbv": found.solved_bbbv,
        "bbbv_per_second": speed(found, played.seconds),
        "ioe": efficiency(found, sum(clicks.values())),
        "survival": found.survival,
        "guesses": [guess(judged) for judged in found.verdicts if judged[2].risk],
        "loss": found.loss and guess(found.loss),
    }
