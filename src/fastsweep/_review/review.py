"""A verdict on every cell that a player opened, by what could be seen at the time."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import TypeAlias

import numpy as np

from fastsweep._dropin.arrays import neighbour_counts
from fastsweep._game.game import Game
from fastsweep._game.saved import Record
from fastsweep._measures.measures import Measures, measure
from fastsweep._model.errors import BudgetExceeded
from fastsweep._model.first_click import RULES
from fastsweep._model.types import Cell, Layout, View
from fastsweep._model.view import EXPLODED, FLAG, HIDDEN, block_round
from fastsweep._moved import public
from fastsweep._player.verdict import Verdict, judge
from fastsweep._review.replay import Replay
from fastsweep._solver.analysis import mine_probabilities

Judged: TypeAlias = tuple[int, Cell, Verdict]
"""The number of a move, a cell that it opened, and the verdict on that."""

SAFE = Verdict("safe", 0.0, 0.0)


@public
@dataclass(frozen=True, repr=False)
class Review:
    """What a played game shows. `review` returns one.

    Attributes
    ----------
    verdicts : tuple of (move number, cell, Verdict)
        One for each cell that was clicked or chorded open, in the order of play. Moves count from
        1, flags among them, so move n is ``game.moves[n - 1]``.
    solved_bbbv : int
        How much of the 3BV is done. An opening is done when all its blanks are open.
    survival : float
        The chance of living through all the risks that were taken, the one that lost included.
    measures : Measures
        Those of the layout.
    loss : (move number, cell, Verdict) or None
        The one of `verdicts` that hit a mine.

    Examples
    --------
    >>> game = fs.Game.from_layout([[1, 0, 0, 0]], [[-1, 1, -1, -1]])
    >>> _ = game.reveal((0, 0))
    >>> fs.review(game).loss
    (1, (0, 0), Verdict(kind='needless guess', risk=0.5, least_risk=0.0))
    """

    verdicts: tuple[Judged, ...]
    solved_bbbv: int
    survival: float
    measures: Measures
    loss: Judged | None

    def __repr__(self) -> str:
        return (
            f"<Review: {self.solved_bbbv} of {self.measures.bbbv} 3BV, "
            f"survival {self.survival:.3g}{f', lost at move {self.loss[0]}' if self.loss else ''}>"
        )


def review(game_or_replay: Game | Replay) -> Review:
    """Judge every cell that was clicked or chorded open, by what the player could see at that move.

    Flags are not trusted. The first click is safe where the deal promised so, which is in a replay
    and under every rule but "any". A game from `Game.from_layout` promises nothing.

    Parameters
    ----------
    game_or_replay : Game or Replay
        A game may be unfinished, and is left as it is.

    Returns
    -------
    Review

    Raises
    ------
    ValueError
        If the game has had no first click, and so has no mines.
    BudgetExceeded
        If a position is too hard to count.

    Examples
    --------
    >>> game = fs.Game.from_layout([[0, 0, 1, 0]], [[-1, -1, -1, 1]])
    >>> _ = game.reveal((0, 0))
    >>> review = fs.review(game)
    >>> review.verdicts, review.survival
    (((1, (0, 0), Verdict(kind='safe', risk=0.0, least_risk=0.0)),), 1.0)
    """
    if isinstance(game_or_replay, Replay):
        return review_game(game_or_replay.game(), from_replay=True)
    if isinstance(game_or_replay, Game):
        return review_game(Game.copy(game_or_replay), from_replay=False)
    kind = type(game_or_replay).__name__
    raise TypeError(f"expected a Game, or a Replay from formats.read_replay, not {kind}")


def review_game(game: Game, *, from_replay: bool) -> Review:
    """Review a game that no other thread is playing."""
    has_promise = from_replay or (game.seed is not None and RULES[game.first_click].is_safe)
    layout, end = game.layout, game.view
    if layout is None:
        raise ValueError("the game has had no first click, so there is nothing to review")

    reviewer = _Reviewer(layout, has_promise)
    verdicts: list[Judged] = []
    for number, kind, cell, before in steps(game):
        try:
            verdicts += [(number, *judged) for judged in reviewer.judge_move(before, kind, cell)]
        except BudgetExceeded as error:
            raise BudgetExceeded(f"move {number}: {error}") from None
    loss = next((it for it in reversed(verdicts) if end[it[1]] == EXPLODED), None)
    measures = measure(layout)
    solved = measures.bbbv - _unsolved_bbbv(layout, end)
    return Review(tuple(verdicts), solved, reviewer.survival, measures, loss)


def steps(game: Game) -> Iterator[tuple[int, str, Cell, Game]]:
    """Yield the number, kind and cell of each move, with a game that is about to make it."""
    record = Record(*game._record())
    assert record.layout is not None
    before = Game.from_layout(record.layout, record.start)
    for number, (kind, row, col) in enumerate(record.moves, 1):
        yield number, kind, (row, col), before
        getattr(before, kind)((row, col))


class _Reviewer:
    """Judges the moves of one game, in order."""

    def __init__(self, layout: Layout, has_promise: bool) -> None:
        self.layout, self.mines, self.has_promise = layout, int(layout.sum()), has_promise
        self.survival = 1.0
        # A safe cell stays safe, so one count serves until the player leaves the cells it found.
        self.is_safe = np.zeros_like(layout)

    def judge_move(self, game: Game, kind: str, cell: Cell) -> list[tuple[Cell, Verdict]]:
        if kind == "flag":
            return []
        block = block_round(cell, self.layout.shape) if kind == "chord" else [cell]
        cells = [it for it in block if game[it] == HIDDEN]
        if self.has_promise:
            # A mine is no promise kept: the board was played before, or its first click undone.
            self.has_promise, self.is_safe[cell] = False, not self.layout[cell]
        if all(self.is_safe[it] for it in cells):
            return [(it, SAFE) for it in cells]
        view = game.view
        self.is_safe = mine_probabilities(view, self.mines) == 0
        verdicts = [SAFE if self.is_safe[it] else judge(view, self.mines, it) for it in cells]
        risks = [verdict.risk for verdict in verdicts if verdict.risk]
        if len(risks) == 1:
            self.survival *= 1 - risks[0]
        elif risks:
            self.survival *= _all_mines(view, self.mines, [it for it in block if view[it] == FLAG])
        return list(zip(cells, verdicts, strict=True))


def _all_mines(view: View, mines: int, cells: list[Cell]) -> float:
    """Return the chance that some cells are all mines: that of each, given those before it.

    The cells of a chord share their number's mines, so their risks do not multiply. But they are
    all safe just when all the flags round the number are right.
    """
    supposed = np.where(view == FLAG, np.int8(HIDDEN), view)
    chance = 1.0
    for cell in cells:
        chance *= float(mine_probabilities(supposed, mines, trust_flags=True)[cell])
        if not chance:
            break
        supposed[cell] = FLAG
    return chance


def _unsolved_bbbv(layout: Layout, view: View) -> int:
    is_closed = ~layout & (view < 0)
    is_blank = ~layout & (neighbour_counts(layout) == 0)
    unsolved = int(np.count_nonzero(is_closed & ~is_blank & (neighbour_counts(is_blank) == 0)))
    # Flags can cut an opening into pieces. On a fresh game, one click opens them all.
    fresh = Game.from_layout(layout)
    for cell in zip(*np.nonzero(is_closed & is_blank), strict=True):
        if fresh[cell] == HIDDEN:
            fresh.reveal(cell)
            unsolved += 1
    return unsolved
