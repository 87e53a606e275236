"""Reviewed games as a table, as CSV or as JSON.

Each report makes a small record of a game, and later prints all the records. Those wait in a
`Spool`, so the memory does not grow with the number of games.
"""

import csv
import io
import json
import re
import sys
from collections.abc import Callable, Iterable, Iterator
from typing import IO, Any, NamedTuple, TypeAlias

from fastsweep._cli.efficiency import fewest_text
from fastsweep._cli.lessons import lessons
from fastsweep._cli.played import Played
from fastsweep._cli.summary import efficiency, guessing_moves, speed, survival
from fastsweep._cli.tables import print_columns
from fastsweep._files.names import printable
from fastsweep._files.streams import write_all
from fastsweep._model.guesses import CHANCE
from fastsweep._model.level import LEVELS
from fastsweep._review.review import Judged

Record: TypeAlias = dict[str, Any]

_LEVEL_NAMES = {tuple(level): name for name, level in LEVELS.items()} | {(8, 8, 10): "beginner"}
# Where a spreadsheet would see a formula begin. In some languages it splits cells at semicolons.
_FORMULA = re.compile(r'(?:^|(?<=;))(?=[\s"]*[-=+@\uff0d\uff1d\uff0b\uff20])')


class Spool:
    """Records that wait in a file, to be gone through any number of times once all are in."""

    def __init__(self, file: IO[bytes]) -> None:
        self.file, self.count = file, 0

    def append(self, record: Record) -> None:
        self.file.write(json.dumps(record, allow_nan=False).encode() + b"\n")
        self.count += 1

    def __iter__(self) -> Iterator[Record]:
        self.file.seek(0)
        return map(json.loads, self.file)


class Report(NamedTuple):
    record_of: Callable[[Played], Record]
    print_all: Callable[[Iterable[Record]], None]


def _table_row(played: Played) -> Record:
    found, clicks = played.review, played.clicks
    solved, bbbv = found.solved_bbbv, found.measures.bbbv
    risky, needless = guessing_moves(found)
    is_classic = not found.caveat and played.game.guesses == CHANCE
    or_more = "+" * bool(found.unjudged)
    return {
        "file": str(played.place),
        "level": played.size,
        "result": played.result + ("" if is_classic else f" ({played.mode})"),
        "time": _decimal(played.seconds, 3),
        "3BV": f"{solved}" + f"/{bbbv}" * (solved != bbbv),
        "3BV/s": _decimal(speed(found, played.seconds), 2),
        "clicks": str(clicks),
        "IOE": _decimal(efficiency(found, clicks), 2),
        "ZiNi": str(found.measures.zini),
        "fewest": fewest_text(played.fewest, "-"),
        "guesses": f"{len(risky)}{or_more}",
        "needless": f"{len(needless)}{or_more}",
        "survival": "-" if found.unjudged else survival(found),
        "player": played.player,
    }


def _decimal(figure: float | None, places: int) -> str:
    return "-" if figure is None else f"{figure:.{places}f}"


def _print_table(rows: Iterable[Record]) -> None:
    print_columns(rows, to_the_left=("file", "level", "result", "player"))


def _figures(played: Played) -> Record:
    """What CSV and JSON both have."""
    found, clicks = played.review, played.clicks
    return {
        "file": played.place.file,
        "game": played.place.number,
        "date": played.date and str(played.date),
        "player": played.player,
        "level": _LEVEL_NAMES.get(played.game.level, "custom"),
        **played.game.level._asdict(),
        "mode": played.mode,
        "status": played.game.status,
        "seconds": played.seconds,
        **played.clicks_by_kind,
        "clicks": clicks,
        "fewest_clicks": len(played.fewest.moves),
        "fewest_lower_bound": played.fewest.lower_bound,
        **found.measures._asdict(),
        "solved_bbbv": found.solved_bbbv,
        "bbbv_per_second": speed(found, played.seconds),
        "ioe": efficiency(found, clicks),
        "survival": found.survival,
    }


def _csv_row(played: Played) -> Record:
    risky, needless = guessing_moves(played.review)
    return _figures(played) | {
        "guesses": len(risky),
        "needless_guesses": len(needless),
        "wasted": played.wasted,
        "unused_flags": len(played.review.unused_flags),
        "unjudged": len(played.review.unjudged),
    }


def _print_csv(rows: Iterable[Record]) -> None:
    """It is UTF-8 whatever the system's own encoding, which may lack the letters of a name."""
    sys.stdout.flush()
    for number, row in enumerate(rows):
        lines = io.StringIO()
        cells = [_FORMULA.sub("'", printable(it)) if type(it) is str else it for it in row.values()]
        csv.writer(lines, lineterminator="\n").writerows([cells] if number else [row, cells])
        write_all(sys.stdout, lines.getvalue().encode(), binary=hasattr(sys.stdout, "buffer"))


def _document(played: Played) -> Record:
    found = played.review
    proofs = {lesson.number: lesson.proof for lesson in lessons(played)}

    def guess(judged: Judged) -> Record:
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

    wasted = [dict(zip(("seconds", "kind", "cell"), it, strict=True)) for it in found.wasted]
    return _figures(played) | {
        "guesses": [guess(judged) for judged in found.verdicts if judged[2].risk],
        "loss": found.loss and guess(found.loss),
        "wasted": None if played.wasted is None else wasted,
        "unused_flags": [{"move": number, "cell": cell} for number, cell in found.unused_flags],
        "unjudged": found.unjudged,
        "caveat": found.caveat,
    }


def _print_json(documents: Iterable[Record]) -> None:
    print('{"games": [', end="")
    for number, document in enumerate(documents):
        print(", " * bool(number) + json.dumps(document, allow_nan=False), end="")
    print("]}")


TABLE = Report(_table_row, _print_table)
CSV = Report(_csv_row, _print_csv)
JSON = Report(_document, _print_json)
