"""A played game, or a way to play one, as a RAWVF replay."""

from collections.abc import Iterator, Sequence
from datetime import timezone

import numpy as np

from fastsweep._core import VERSION
from fastsweep._files.names import printable
from fastsweep._game.game import Game
from fastsweep._game.saved import record_of
from fastsweep._measures.clearing import Clearing
from fastsweep._model.guesses import CHANCE
from fastsweep._model.kernel import checked_layout
from fastsweep._model.types import Cell, Layout
from fastsweep._model.view import HIDDEN
from fastsweep._review.modes import CLASSIC, NO_GUESS, UPK
from fastsweep._review.replay import Click, Replay
from fastsweep._review.review import safe_start
from fastsweep.formats._contents import Contents
from fastsweep.formats._replays import rawvf
from fastsweep.formats._replays.mouse import replay_of
from fastsweep.formats._replays.recording import check_size

PACE = 0.5  # seconds from one move to the next, where no times are known
_PIXELS = 16
_BUTTONS = {"reveal": "l", "flag": "r", "chord": "m"}
_LEVELS = {(8, 8, 10): "Beginner", (16, 16, 40): "Intermediate", (16, 30, 99): "Expert"}
_MODES = {CLASSIC: "Classic", NO_GUESS: "NG", UPK: "UPK"}
_RESULTS = {"won": "won", "lost": "boom", "playing": "nonstandard"}
_LEAST_BYTES_A_CLICK = 36


def encode(played: Replay | Game | Clearing) -> bytes:
    replay = _as_replay(played)
    check_size(np.size(replay.layout) + _LEAST_BYTES_A_CLICK * len(replay.clicks))
    game = replay.game()
    # The clicks alone may not say by which program's rules they give these moves.
    for clicks in replay.clicks, [(*move, True) for move in replay.moves]:
        text = "\n".join([*_header(replay, game), *_events(replay, game, clicks), ""])
        check_size(len(data := text.encode()))
        if _reads_back(text, game):
            return data
    raise ValueError(
        "the moves of this replay would not read back; each must change the board, and their "
        "times must be numbers of seconds that do not go back before the first reveal"
    )


def _as_replay(played: Replay | Game | Clearing) -> Replay:
    if isinstance(played, Replay):
        return played
    if isinstance(played, Clearing):
        return _paced(played.layout, played.moves, UPK)
    if not isinstance(played, Game):
        raise TypeError(f"expected a Replay, a Game or a Clearing, not {type(played).__name__}")
    record = record_of(played)
    if record.layout is None:
        raise ValueError("the game has had no first click, so it has no mines to write")
    if np.any(record.start != HIDDEN):
        raise ValueError("the game began from a view, and a replay begins with every cell hidden")
    mode = UPK if safe_start(record) is None else NO_GUESS if record.no_guess else CLASSIC
    moves = [(kind, (row, col)) for kind, row, col in record.moves]
    return _paced(record.layout, moves, mode if record.guesses == CHANCE else record.guesses)


def _paced(layout: Layout, moves: Sequence[tuple[str, Cell]], mode: str) -> Replay:
    kinds = [kind for kind, _ in moves]
    first = kinds.index("reveal") if "reveal" in kinds else len(moves) - 1
    timed = tuple((PACE * (i - first), *move) for i, move in enumerate(moves))
    counts = map(kinds.count, _BUTTONS)
    return Replay(layout, "", timed[-1][0] if timed else 0, timed, *counts, mode=mode)


def _header(replay: Replay, game: Game) -> Iterator[str]:
    (rows, cols, mines), date = game.level, replay.date
    if date and date.tzinfo:
        date = date.astimezone(timezone.utc)
    options = {
        "RawVF_Version": "Rev6.2",
        "Program": "fastsweep",
        "Version": VERSION,
        "Player": replay.player,
        "Timestamp": date.isoformat(timespec="seconds") if date else "",
        "Level": _LEVELS.get((rows, cols, mines), "Custom"),
        "Width": cols,
        "Height": rows,
        "Mines": mines,
        "Marks": "Off",
        "Time": f"{replay.seconds:.3f}",
        "Status": game.status.replace("playing", ""),
        "Mode": _MODES.get(replay.mode, replay.mode) if replay.mode else "",
    }
    yield from (f"{key}: {printable(str(value))}" for key, value in options.items() if value != "")
    yield "Board:"
    letters = np.where(checked_layout(replay.layout), np.uint8(ord("*")), np.uint8(ord("0")))
    yield from (row.tobytes().decode() for row in letters)


def _events(replay: Replay, game: Game, clicks: Sequence[Click]) -> Iterator[str]:
    yield "Events:"
    marks, has_marks = _marks_needed(replay.layout, clicks), False
    for i, (seconds, kind, cell, _) in enumerate(clicks):
        row, col = cell or game.level[:2]  # just outside the board
        x, y = _PIXELS * col + _PIXELS // 2, _PIXELS * row + _PIXELS // 2
        words = [_BUTTONS[kind] + "c", _BUTTONS[kind] + "r"]
        if marks.get(i, has_marks) != has_marks:
            words, has_marks = ["mt", *words], not has_marks
        yield from (f"{seconds:.3f} {word} {col + 1} {row + 1} ({x} {y})" for word in words)
    yield f"{replay.seconds:.3f} {_RESULTS[game.status]}"


def _marks_needed(layout: Layout, clicks: Sequence[Click]) -> dict[int, bool]:
    """Say, by its index, for which clicks question marks must be on, and for which off.

    A right click on a hidden cell that changed nothing took a question mark off. The right click
    before it on that cell had turned a flag into the mark.
    """
    game, needed = Game.from_layout(layout), {}
    latest: dict[Cell, int] = {}
    for i, (_, kind, cell, changed) in enumerate(clicks):
        if cell is None or game.status != "playing":
            continue
        if kind == "flag" and game[cell] < 0:
            needed[i] = not changed
            if not changed and cell in latest:
                needed[latest[cell]] = True
            latest[cell] = i
        if changed:
            getattr(game, kind)(cell)
    return needed


def _reads_back(text: str, game: Game) -> bool:
    try:
        [read] = rawvf.readers(Contents(text))
        return _from_the_start(replay_of(read()).game()) == _from_the_start(game)
    except ValueError:
        return False


def _from_the_start(game: Game) -> tuple[tuple[str, Cell], ...]:
    """Leave out flags that were all taken off before the first reveal, as a reader does."""
    flags: set[Cell] = set()
    moves, start = game.moves, 0
    for number, (kind, cell) in enumerate(moves, 1):
        if kind != "flag":
            break
        flags ^= {cell}
        start = start if flags else number
    return moves[start:]
