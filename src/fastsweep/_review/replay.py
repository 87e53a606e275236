"""A game as another program recorded it."""

from collections.abc import Iterable, Sequence
from dataclasses import KW_ONLY, dataclass
from datetime import datetime
from typing import Any, SupportsIndex, TypeAlias

from fastsweep._game.game import Game
from fastsweep._model.integers import checked_integer
from fastsweep._model.types import Cell, Layout
from fastsweep._model.wording import plural
from fastsweep._moved import public
from fastsweep._review.added import Added, plain_hints, store
from fastsweep._review.modes import UPK, guesses_of

Click: TypeAlias = tuple[float, str, Cell | None, bool]


@public
@plain_hints
@dataclass(frozen=True, eq=False, repr=False)
class Replay:
    r"""A recorded game. `formats.read_replay` returns one.

    Attributes
    ----------
    layout : bool array (rows, cols)
    player : str
        The name, or "". Any control character in it is spelt out, as `repr` would.
    seconds : float
        The time that the game took.
    moves : tuple of (seconds, kind, cell)
        The moves that changed the board, oldest first, with the time since the first reveal.
        `kind` is "reveal", "flag" or "chord".
    left, right, chords : int
        The clicks of each kind, wasted ones included.
    date : datetime or None
        When the game began, to the second and without a zone: by the player's clock, or in UTC
        where the file has an absolute time.
    mode : str or None
        Such as "classic", "upk" or "weak guessable", if the file says.
    clicks : tuple of (seconds, kind, cell, changed)
        Every click, with whether it changed the board. Outside the board, `cell` is None. In a
        replay that is made without them, they are the moves.

    Examples
    --------
    >>> from io import StringIO
    >>> text = "Width: 3\nHeight: 1\nBoard:\n00*\nEvents:\n0.00 lc (8 8)\n0.00 lr (8 8)\n"
    >>> fs.formats.read_replay(StringIO(text)).moves
    ((0.0, 'reveal', (0, 0)),)
    """

    layout: Layout
    player: str
    seconds: float
    moves: tuple[tuple[float, str, Cell], ...]
    left: int
    right: int
    chords: int
    _: KW_ONLY
    date: Added[datetime | None] = None
    mode: Added[str | None] = None
    clicks: Added[tuple[Click, ...]] = ()

    def __post_init__(self, *added: Any) -> None:
        date, mode, clicks = added
        clicks = clicks or tuple((*move, True) for move in self.moves)
        store(self, date=date, mode=mode, clicks=clicks)

    def __setstate__(self, state: dict[str, Any]) -> None:
        """A pickle from 1.1 has no clicks."""
        store(self, **state)
        Replay.__post_init__(self, self.date, self.mode, self.clicks)

    def game(self, moves: SupportsIndex | None = None) -> Game:
        r"""Return a new game on the layout, with the moves made.

        Parameters
        ----------
        moves : int, optional
            How many to make, from 0 to all of them, which is the default. With ``n - 1``, the game
            shows what the player saw before move n.

        Returns
        -------
        Game
            `undo` steps back through it.

        Examples
        --------
        >>> from io import StringIO
        >>> text = "Width: 3\nHeight: 1\nBoard:\n00*\nEvents:\n0.00 lc (8 8)\n0.00 lr (8 8)\n"
        >>> replay = fs.formats.read_replay(StringIO(text))
        >>> replay.game(), replay.game(moves=0)
        (<Game 1x3, 1 mine, won>, <Game 1x3, 1 mine, playing>)
        """
        count = len(self.moves) if moves is None else checked_integer("moves", moves, 0)
        if count > len(self.moves):
            raise ValueError(f"moves is {count}, but the replay has only {len(self.moves)}")
        moves_made = (move[1:] for move in self.moves[:count])
        return _after(Game.from_layout(self.layout), moves_made, self.mode)

    def __repr__(self) -> str:
        rows, cols = self.layout.shape
        mines = plural(int(self.layout.sum()), "mine")
        return f"<Replay {rows}x{cols}, {mines}, {self.seconds} s, by {self.player!r}>"


def played_game(replay: Replay) -> Game:
    """Return `replay.game()`, but as a game that knows which click its mines were dealt for."""
    if replay.mode == UPK:
        return replay.game()
    return dealt_game(replay.layout, [move[1:] for move in replay.moves], replay.mode)


def dealt_game(layout: Layout, moves: Sequence[tuple[str, Cell]], mode: str | None = None) -> Game:
    """Return the game after these moves, on mines that were dealt for the first reveal."""
    first = next(((int(row), int(col)) for kind, (row, col) in moves if kind == "reveal"), None)
    game = Game.__new__(Game)
    game._lay(layout, None, None, first)
    return _after(game, moves, mode)


def _after(game: Game, moves: Iterable[tuple[str, Cell]], mode: str | None) -> Game:
    """The layout is the one that the moves led to, so only later moves follow the mode's rule."""
    for kind, cell in moves:
        getattr(game, kind)(cell)
    game._set_rule(guesses_of(mode), ())
    return game
