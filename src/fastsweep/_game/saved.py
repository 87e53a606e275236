"""The JSON document of a saved game. docs/game.md describes it."""

from __future__ import annotations

import json
from typing import Any, NamedTuple, TypeAlias, cast

import numpy as np
from numpy.typing import NDArray

from fastsweep._files.streams import File, read_all, write_all
from fastsweep._game.kernel import GameCore
from fastsweep._model.guesses import CHANCE
from fastsweep._model.level import Level
from fastsweep._model.types import Cell, Layout, View
from fastsweep._model.view import HIDDEN
from fastsweep._model.wording import plural

FORMAT = "fastsweep-game"
# A game is written as version 2 only if it has a rule for guesses, which 1.1 would not keep.
PLAIN_VERSION, VERSION = 1, 2
KINDS = ("reveal", "flag", "chord")
GRIDS = ("layout", "start", "layout_before")
LAYOUT_LETTERS = ".*"
VIEW_LETTERS = "012345678X*F#"  # by value; the negative ones count from the end

Earlier: TypeAlias = tuple[tuple[int, bytes], ...]
"""For each move that moved mines: its number from 1, and the layout before it, a byte a cell."""


class Record(NamedTuple):
    level: Level
    first_click: str
    no_guess: bool
    difficulty: str | None
    guesses: str
    seed: int | None
    game_index: int
    layout: Layout | None
    dealt_for: Cell | None
    start: View | None
    moves: list[tuple[str, int, int]]
    earlier: Earlier


def record_of(game: GameCore) -> Record:
    """The game as it stands, whatever a subclass has replaced."""
    return Record(*game._record())


def encode(record: Record) -> dict[str, Any]:
    layout, start = record.layout, record.start
    untouched = start is None or bool((start == HIDDEN).all())
    is_implied = record.dealt_for == _implied_deal(record.seed, record.moves)
    has_rule = record.guesses != CHANCE
    earlier = {
        str(number): _rows(np.frombuffer(it, np.uint8).reshape(record.level[:2]), LAYOUT_LETTERS)
        for number, it in record.earlier
    }
    return {
        "format": FORMAT,
        "version": VERSION if has_rule else PLAIN_VERSION,
        "level": record.level._asdict(),
        "first_click": record.first_click,
        "no_guess": record.no_guess,
        **({} if record.difficulty is None else {"difficulty": record.difficulty}),
        **({"guesses": record.guesses} if has_rule else {}),
        # As text, since many JSON tools round integers above 2^53.
        "seed": None if record.seed is None else str(record.seed),
        "index": str(record.game_index),
        "layout": None if layout is None else _rows(layout.view(np.uint8), LAYOUT_LETTERS),
        **({} if is_implied else {"dealt_for": record.dealt_for and list(record.dealt_for)}),
        "start": None if start is None or untouched else _rows(start, VIEW_LETTERS),
        "moves": [list(move) for move in record.moves],
        **({"layout_before": earlier} if has_rule else {}),
    }


def decode(document: Any) -> Record:
    if not isinstance(document, dict) or document.get("format") != FORMAT:
        raise ValueError(f'this is no saved game: it lacks "format": "{FORMAT}"')
    version = _number(document, "version")
    if version not in (PLAIN_VERSION, VERSION):
        advice = "a newer fastsweep wrote it; upgrade" if version > VERSION else "it is damaged"
        raise ValueError(
            f"the game has format version {version}, and we read up to {VERSION}: {advice}"
        )
    size = _field(document, "level", dict)
    level = Level(*(_number(size, name) for name in Level._fields))
    moves = [_move(n, move, level) for n, move in enumerate(_field(document, "moves", list), 1)]
    layout = start = seed = None
    if _field(document, "layout", list, type(None)) is not None:
        layout = _layout(document["layout"], "layout", level)
    if _field(document, "start", list, type(None)) is not None:
        start = _cells(document["start"], "start", level, VIEW_LETTERS)
        start[start > 8] -= len(VIEW_LETTERS)
    if layout is None and (start is not None or any(move[0] != "flag" for move in moves)):
        raise ValueError("cells have been opened, but there is no layout")
    guesses, earlier = CHANCE, cast(Earlier, ())
    if version > PLAIN_VERSION:
        guesses = _field(document, "guesses", str).strip().lower()
        earlier = _earlier(_field(document, "layout_before", dict), level, moves)
    if layout is None or document.get("seed") is not None:
        seed = _number(document, "seed")
    rule = _field(document, "first_click", str).strip().lower()
    no_guess = _field(document, "no_guess", bool)
    grade = None
    if document.get("difficulty") is not None:
        grade = _field(document, "difficulty", str).strip().lower()
    index = _number(document, "index")
    dealt_for = _implied_deal(seed, moves)
    if "dealt_for" in document:
        dealt_for = _cell(document, "dealt_for", level)
    return Record(
        level, rule, no_guess, grade, guesses, seed, index, layout, dealt_for, start, moves, earlier
    )


def first_reveal(moves: list[tuple[str, int, int]]) -> Cell | None:
    return next(((row, col) for kind, row, col in moves if kind == "reveal"), None)


def _implied_deal(seed: int | None, moves: list[tuple[str, int, int]]) -> Cell | None:
    """Unless a document says otherwise, a game with a seed was dealt for its first reveal."""
    return None if seed is None else first_reveal(moves)


def write(target: File, document: dict[str, Any]) -> None:
    """Write one field a line, and one row of a grid a line, for people to read."""
    lines = [
        f"{json.dumps(key)}: {json.dumps(value, indent=1 if key in GRIDS else None)}"
        for key, value in document.items()
    ]
    write_all(target, ("{\n" + ",\n".join(lines) + "\n}\n").encode(), binary=False)


def read(source: File) -> Any:
    data = read_all(source)
    if isinstance(data, str):
        data = data.removeprefix("\N{BYTE ORDER MARK}")
    try:
        return json.loads(data, parse_float=_decimal)  # it detects UTF-16 and a BOM itself
    except (ValueError, RecursionError) as error:
        raise ValueError(f"this is no saved game, or it is cut short: {error}") from None


def _decimal(text: str) -> int | float:
    """Some tools write 9 as 9.0. From 2^53 on they may have rounded it, so it stays a float."""
    number = float(text)
    return int(number) if number.is_integer() and abs(number) < 2**53 else number


def _field(document: dict[str, Any], key: str, *types: type) -> Any:
    if key not in document:
        raise ValueError(f'"{key}" is missing')
    if type(document[key]) not in types:
        raise ValueError(f'"{key}" cannot be {document[key]!r:.40}')
    return document[key]


def _number(document: dict[str, Any], key: str) -> int:
    digits = str(_field(document, key, str, int))
    if not digits.isdecimal() or len(digits) > 20:
        raise ValueError(f'"{key}" cannot be {digits!r:.40}')
    return int(digits)


def _cell(document: dict[str, Any], key: str, level: Level) -> Cell | None:
    match document[key]:
        case None:
            return None
        case [int(row), int(col)] if 0 <= row < level.rows and 0 <= col < level.cols:
            return int(row), int(col)
    raise ValueError(f'"{key}" is {document[key]!r:.40}, which is no cell of the board')


def _move(number: int, move: object, level: Level) -> tuple[str, int, int]:
    match move:
        case [str(name), row, col] if name.lower() in KINDS and type(row) is type(col) is int:
            kind = name.lower()
            if not (0 <= row < level.rows and 0 <= col < level.cols):
                raise ValueError(f"move {number}, {kind} at ({row}, {col}), is off the board")
            return kind, row, col
    raise ValueError(f'move {number} is {move!r:.40}, not like ["reveal", 0, 0]')


def _rows(cells: NDArray[np.integer[Any]], letters: str) -> list[str]:
    return [row.tobytes().decode() for row in np.frombuffer(letters.encode(), np.uint8)[cells]]


def _earlier(layouts: dict[str, Any], level: Level, moves: list[tuple[str, int, int]]) -> Earlier:
    numbers = {str(n): n for n, move in enumerate(moves, 1) if move[0] != "flag"}
    earlier = []
    for key in layouts:
        if key not in numbers:
            raise ValueError(f'"layout_before" has {key!r:.40}, the number of no reveal or chord')
        layout = _layout(_field(layouts, key, list), f"layout_before move {key}", level)
        earlier.append((numbers[key], layout.tobytes()))
    return tuple(sorted(earlier))


def _layout(rows: list[Any], key: str, level: Level) -> Layout:
    layout = _cells(rows, key, level, LAYOUT_LETTERS).astype(np.bool_)
    if layout.sum() != level.mines:
        found = plural(int(layout.sum()), "mine")
        raise ValueError(f"the {key} has {found} and the level {level.mines}")
    return layout


def _cells(rows: list[Any], key: str, level: Level, letters: str) -> NDArray[np.int8]:
    if len(rows) != level.rows:
        raise ValueError(f'"{key}" has {plural(len(rows), "row")} and the level {level.rows}')
    for r, row in enumerate(rows):
        if not isinstance(row, str) or len(row) != level.cols or row.strip(letters):
            raise ValueError(f'row {r} of "{key}" is not {level.cols} of the letters {letters}')
    values = bytes.maketrans(letters.encode(), bytes(range(len(letters))))
    cells = bytearray("".join(rows).encode().translate(values))
    return np.frombuffer(cells, np.int8).reshape(level.rows, level.cols)
