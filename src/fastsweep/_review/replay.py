"""A game as another program recorded it."""

from dataclasses import dataclass

from fastsweep._game.game import Game
from fastsweep._model.types import Cell, Layout
from fastsweep._model.wording import plural
from fastsweep._moved import public


@public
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

    def game(self) -> Game:
        r"""Return a new game on the layout, with all the moves made.

        Returns
        -------
        Game
            It ends as the recording did, and `undo` steps back through it.

        Examples
        --------
        >>> from io import StringIO
        >>> text = "Width: 3\nHeight: 1\nBoard:\n00*\nEvents:\n0.00 lc (8 8)\n0.00 lr (8 8)\n"
        >>> fs.formats.read_replay(StringIO(text)).game()
        <Game 1x3, 1 mine, won>
        """
        game = Game.from_layout(self.layout)
        for _, kind, cell in self.moves:
            getattr(game, kind)(cell)
        return game

    def __repr__(self) -> str:
        rows, cols = self.layout.shape
        mines = plural(int(self.layout.sum()), "mine")
        return f"<Replay {rows}x{cols}, {mines}, {self.seconds} s, by {self.player!r}>"
